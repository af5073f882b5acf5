"""The socket, the background work, and what is done when the server stops."""

import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from waitress.server import create_server

from grader.api import Term
from grader.api.marking.books import Books
from grader.core.course import Course
from grader.core.errors import UsageError, why
from grader.core.language import Language, tr
from grader.web.app import LARGEST_REQUEST, application
from grader.web.guard import is_loopback
from grader.web.links import LECTURER, Links
from grader.web.site import Site

PORTS = range(8765, 8785)
THREADS = 8


class Server:
    def __init__(
        self,
        out: Path,
        course: Path | None,
        language: Language | None,
        host: str,
        port: int | None,
        allowed: Sequence[str],
    ) -> None:
        books = Books(out, course and Course(course).root)
        if not books.all():
            raise UsageError("There is no gradebook in {folder}: grade first, or give --out.", out)
        self.language = Term(course, out, language=language).language
        self.is_private = is_loopback(host)
        self.site = Site(books, Links(out), self.language)
        listening = _listen(host, PORTS if port is None else [port])
        names = {name.lower() for name in allowed} | (set() if self.is_private else {host.lower()})
        self._server = create_server(
            application(self.site, names, is_private=self.is_private),
            sockets=[listening],
            threads=THREADS,
            max_request_body_size=2 * LARGEST_REQUEST,
        )
        shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(
            host, f"[{host}]" if ":" in host else host
        )
        secret = self.site.links.secrets[LECTURER]
        self.address = f"http://{shown}:{listening.getsockname()[1]}/{secret}/"

    def run(self, say: Callable[[str], object], *, opens_a_browser: bool) -> None:
        """Until it is interrupted."""
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        for stop in (signal.SIGINT, signal.SIGTERM):  # a background job begins deaf to the first
            signal.signal(stop, signal.default_int_handler)
        books = self.site.books
        threading.Thread(target=books.keep_ready, args=[self.language], daemon=True).start()
        if opens_a_browser and sys.stdout.isatty() and _has_a_screen():
            threading.Thread(target=webbrowser.open, args=[self.address], daemon=True).start()
        with suppress(KeyboardInterrupt):
            self._server.run()
        self._server.close()
        say(tr("Every mark is saved."))
        for line in books.close():
            say(line)


def _listen(host: str, ports: Sequence[int]) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            return socket.create_server((host, port), family=family)
        except OSError as error:
            cause = why(error)
    raise UsageError("Cannot listen on {host}, port {port}: {cause}.", host, ports[-1], cause)


def _has_a_screen() -> bool:
    """Without one, Python would start a browser in this terminal."""
    return sys.platform != "linux" or bool({"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ))
