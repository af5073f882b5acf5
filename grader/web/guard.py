"""What every request must satisfy, and what every response forbids."""

from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Response, abort, request

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # the secret is in the address
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
}


def refuse_forgeries(names: Collection[str], *, is_private: bool) -> None:
    """A name that is not ours means DNS rebinding, and another origin another site's form."""
    host = request.headers.get("Host", "")
    if not _is_ours(_name_in(f"//{host}"), names, is_private=is_private):
        abort(400)
    if request.method not in ("GET", "HEAD"):
        origin = request.headers.get("Origin")
        is_own = origin is None or origin.partition("://")[2] == host or _name_in(origin) in names
        if not is_own or request.headers.get("Sec-Fetch-Site", "none") not in (
            "same-origin",
            "none",
        ):
            abort(403)


def restricted(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def is_loopback(name: str) -> bool:
    try:
        return name == "localhost" or ip_address(name).is_loopback
    except ValueError:
        return False


def _is_ours(name: str, names: Collection[str], *, is_private: bool) -> bool:
    try:
        return is_loopback(name) or name in names or (not is_private and bool(ip_address(name)))
    except ValueError:
        return False


def _name_in(address: str) -> str:
    try:
        parts = urlsplit(address)
        return "" if "@" in parts.netloc or parts.path else parts.hostname or ""
    except ValueError:
        return ""
