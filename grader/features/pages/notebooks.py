"""A student's notebooks and scripts as HTML that can only be looked at."""

import base64
import json
import mimetypes
import posixpath
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
import nh3
import pygments
from nbconvert.exporters import TemplateExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments.formatters import HtmlFormatter
from pygments.lexers.matlab import MatlabLexer

from grader.core.loading.cells import decoded, is_notebook
from grader.core.matlab.reading import code_of, is_matlab
from grader.features.answers.documents import LARGEST_IMAGE, as_text
from grader.features.pages import formulas, lexing

LONGEST_TEXT = 20_000  # characters of one output
INEQUALITY = re.compile(r"<[a-zA-Z]\w*( [^=<>/]*\w[^=<>/]*)?>")
TAGS = nh3.ALLOWED_TAGS | formulas.TAGS
ATTRIBUTES = formulas.ATTRIBUTES | nh3.ALLOWED_ATTRIBUTES
SHOWN = ["image/png", "image/jpeg", "image/svg+xml", "text/latex", "text/html", "text/markdown"]


def as_html(name: str, files: Mapping[str, bytes]) -> str:
    if is_matlab(name):
        return _code(code_of(name, files[name]), in_matlab=True)
    text = decoded(files[name])
    if not is_notebook(name, text):
        return _code(text)
    stored = json.loads(text, strict=False)
    version = nbformat.versions[3 if "worksheets" in stored else 4]
    stored = {"metadata": {}, "nbformat": 4} | stored
    for cell in stored.get("cells", ()):
        cell.setdefault("metadata", {})
    return _exported(nbformat.convert(version.to_notebook_json(stored), 4), name, files)


def cells_as_html(cells: Sequence[Any], name: str = "", files: Mapping[str, bytes] = {}) -> str:
    """Of the notebook `name`, beside which its pictures are looked for."""
    try:
        return _exported(nbformat.from_dict({"cells": cells, "metadata": {}}), name, files)
    except Exception:  # an odd cell is shown as text, and spoils no other
        if len(cells) > 1:
            return "".join(cells_as_html([cell], name, files) for cell in cells)
        return f"<pre>{_text(chr(10).join(as_text(cells[0])))}</pre>"


def _exported(notebook: Any, name: str, files: Mapping[str, bytes]) -> str:
    exporter = _exporter()
    exporter.files = {posixpath.relpath(n, posixpath.dirname(name) or "."): files[n] for n in files}
    return exporter.from_notebook_node(notebook)[0]


class Exporter(TemplateExporter):
    files: Mapping[str, bytes]

    def default_filters(self) -> Any:
        yield from super().default_filters()  # type: ignore[no-untyped-call]
        yield from {"text": _text, "code": _code, "image": _image}.items()
        yield "filter_data_type", _best_form
        yield "cleaned", self._cleaned
        yield "markdown", lambda source, attached: self._cleaned(_markdown(source), attached)

    def _preprocess(self, nb: Any, resources: Any) -> Any:
        """There is nothing to do, and a notebook need not be valid to be read."""
        return nb, resources

    def _cleaned(self, html: str, attached: Mapping[str, Mapping[str, str]]) -> str:
        def embedded(value: str) -> str | None:
            if value.startswith("data:image/"):
                return value
            name = unquote(value).removeprefix("attachment:")
            if bundle := attached.get(name):
                kind = min(bundle)
                return f"data:{kind};base64,{bundle[kind]}"
            kind, content = (
                mimetypes.guess_type(name)[0] or "",
                self.files.get(posixpath.normpath(name)),
            )
            if content and kind.startswith("image/") and len(content) <= LARGEST_IMAGE:
                return f"data:{kind};base64,{base64.b64encode(content).decode()}"
            return None

        is_text = len(html) < LONGEST_TEXT and "src" not in html.lower()
        return _without_images(html) if is_text else _sanitised(html, embedded)


class Typesetter(IPythonRenderer):
    """Browsers draw MathML with no script and no download."""

    def inline_math(self, body: str) -> str:
        return formulas.mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return formulas.mathml(body, "block")

    def inline_html(self, html: str) -> str:
        """In `x<a and z>0`, there is no tag."""
        found = INEQUALITY.fullmatch(html)
        is_text = found and (found[1] or html[1:-1].lower() not in TAGS | {"script", "style"})
        return escape(html) if is_text else super().inline_html(html)

    def latex_environment(self, name: str, body: str) -> str:
        if name.rstrip("*") in ("equation", "displaymath"):
            return self.block_math(body)
        return self.block_math(f"\\begin{{{name}}}{body}\\end{{{name}}}")

    def _embed_image_or_attachment(self, src: str) -> str:
        return src  # as in raw HTML, it is embedded while being cleaned


@cache
def _exporter() -> Exporter:
    template = (Path(__file__).with_name("templates") / "notebook.j2").read_text("utf-8")
    return Exporter(raw_template=template, template_name="base")


def _sanitised(html: str, embedded: Callable[[str], str | None]) -> str:
    def kept(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "href":
            return value if value.startswith(("https://", "http://")) else None
        return embedded(value) if attribute == "src" else value

    schemes = {"http", "https", "data", "attachment"}
    return nh3.clean(html, TAGS, None, ATTRIBUTES, kept, url_schemes=schemes)


@lru_cache(512)
def _without_images(html: str) -> str:
    return _sanitised(html, lambda source: None)


def _best_form(data: Mapping[str, str]) -> list[str]:
    return [kind for kind in (*SHOWN, "text/plain") if kind in data][:1]


@lru_cache(4096)  # the statement's cells come back in every notebook
def _markdown(source: str) -> str:
    return _markdown_reader().render(source)


@cache
def _markdown_reader() -> MarkdownWithMath:
    return MarkdownWithMath(Typesetter(escape=False, exclude_anchor_links=True))


@lru_cache(1024)
def _code(source: str, in_matlab: bool = False) -> str:
    tokens = MatlabLexer().get_tokens(source) if in_matlab else lexing.tokens(source)
    coloured = pygments.format(tokens, _formatter()).rstrip()
    return f"<pre>{coloured}</pre>" if source.strip() else ""


@cache
def _formatter() -> "HtmlFormatter[str]":
    return HtmlFormatter(nowrap=True)


def _text(value: object) -> str:
    text, half = str(value), LONGEST_TEXT // 2
    return escape(text if len(text) <= LONGEST_TEXT else f"{text[:half]}\n[…]\n{text[-half:]}")


def _image(data: Mapping[str, str], kind: str) -> str:
    """In an <img>, an SVG's scripts do not run."""
    encoded = base64.b64encode(data[kind].encode()).decode() if "svg" in kind else data[kind]
    return f'<img alt="" src="data:{kind};base64,{escape("".join(encoded.split()))}">'
