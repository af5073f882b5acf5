"""Who gets in, and what students' work can do there."""

import io
import os
import re

import pytest
from PIL import Image

from grader.web.app import application
from grader.web.links import Links


def routes(site, key):
    values = {"name": "lab", "slug": "proof", "key": key, "file": "term.csv"}
    for rule in application(site).url_map.iter_rules():
        path = re.sub(r"<(?:int:)?(\w+)>", lambda m: values.get(m[1], "1"), rule.rule[10:])
        yield from ((method, path, rule.endpoint) for method in rule.methods & {"GET", "POST"})


def test_every_address_needs_a_secret(me, site, lab):
    every = list(routes(site, lab.key("ann")))
    assert len(every) > 25
    for method, path, _ in every:
        for root in ("/", "/wrong/", f"{me.root[:-2]}/", "/é/"):
            refusal = me.client.open(root + path, method=method)
            assert refusal.status_code == 403 and me.root[1:-1] not in refusal.text


def test_a_marker_only_marks(other, site, lab):
    for method, path, endpoint in routes(site, lab.key("ann")):
        is_barred = endpoint.startswith(("students", "settings", "downloads", "questions.levels"))
        assert (other.client.open(other.root + path, method=method).status_code == 403) == is_barred


def test_a_link_lasts_until_it_is_revoked(me, other, lab):
    assert Links(lab.out).secrets == me.site.links.secrets
    assert os.name != "posix" or (lab.out / ".links.json").stat().st_mode & 0o077 == 0
    assert "already has a link" in me.go("markers").click("Make a link", name="sample marker").text
    assert other.go().status == 200
    me.go("markers").click("Revoke")
    assert other.go().status == 403


@pytest.mark.parametrize(
    ("host", "names", "is_private", "status"),
    [
        ("127.0.0.1:9000", (), True, 200),  # the near end of a tunnel
        ("[::1]:8765", (), True, 200),
        ("rebound.example", (), True, 400),
        ("localhost.rebound.example", (), True, 400),
        ("rebound.example@localhost", (), True, 400),
        ("192.0.2.1", (), True, 400),
        ("192.0.2.1:8765", (), False, 200),
        ("rebound.example", (), False, 400),
        ("Marks.example:443", ("marks.example",), True, 200),
    ],
)
def test_only_our_own_host_is_answered(me, site, host, names, is_private, status):
    client = application(site, names, is_private=is_private).test_client()
    assert client.get(me.root, headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://localhost:9999"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_cannot_post(me, site, headers):
    assert me.post("markers", {"name": "Sample"}, headers=headers).status == 403
    assert list(site.links.secrets) == [""]
    assert (
        me.post("markers", {"name": "Sample"}, headers={"Origin": "http://localhost"}).status == 200
    )


def test_what_people_write_stays_text(me, lab):
    typed = '<script>1</script><img src="/x" onerror="1"><form id="marks"><a data-key="1" href="/">'
    lab.hand_in("eve", f"{typed} ![](/y) [z](javascript:1) $\\href{{/w}}{{w}}$", "Jam.")
    (lab.folder / "class/sample-eve/drawing.svg").write_text("<svg><script>1</script></svg>")
    lab.grade()
    me.open("proof", "eve").press("c", text=f"{typed} ![](/y) [z](javascript:1) [a](/$x$)")
    me.press("f", note=typed)
    for tab in (lambda: me.open("proof", "eve"), lambda: me.press("w"), lambda: me.press("l")):
        body = tab().page.body
        assert not body.select("script, img[src], [onerror], article :is(form, [href], [data-key])")
        assert not body.select('[href^="javascript"]')
        assert "script-src 'self'" in me.response.headers["Content-Security-Policy"]
    link = me.open("proof", "eve").page.select_one(".warning a[download]")
    headers = me.go(link["href"]).response.headers
    assert headers["Content-Type"] == "application/octet-stream"
    assert headers["Content-Disposition"].startswith("attachment")


def test_a_photo_is_drawn_again_upright(me, lab):
    (exif := Image.Exif())[0x0112] = 6  # the phone was turned
    Image.new("RGB", (40, 20)).save(photo := io.BytesIO(), "jpeg", exif=exif, comment="<script>")
    lab.hand_in("eve", "See the photo.", "Jam.", **{"photo.JPG": photo.getvalue()})
    lab.grade()
    shown = me.go(me.open("proof", "eve").page.select_one(".sheet img")["src"]).response.data
    assert Image.open(io.BytesIO(shown)).size == (20, 40)


def test_a_broken_policy_is_told_and_mended_in_the_page(me, lab):
    (lab.out / "lab/policy.toml").write_text("scale = twenty")
    assert "policy.toml" in me.go().text
    assert me.go("a/lab/").status == 422
    assert me.click("policy.toml").click("Save", text="scale = -1").status == 422
    assert (lab.out / "lab/policy.toml").read_text() == "scale = twenty"
    me.go("a/lab/policy").click("Save", text="scale = 10")
    assert me.go("a/lab/").status == 200 and lab.mark("ann").scale == 10
