"""Our templates, which escape whatever they are given."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from grader.core.feedback.plots import svg
from grader.core.feedback.text import out_of, plain, shown_points
from grader.core.language import about, tr
from grader.features.pages.formulas import markdown, typeset


def page(template: str, /, **values: object) -> bytes:
    text = environment("grader.features.pages").get_template(f"{template}.html").render(values)
    return plain(text).encode(errors="replace")


def ticks(text: str) -> Markup:
    """What stands between backticks is code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


@cache
def environment(package: str) -> Environment:
    made = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    made.filters.update(
        points=shown_points, out_of=out_of, typeset=typeset, markdown=markdown, ticks=ticks, svg=svg
    )
    made.globals.update(tr=tr, about=about)
    return made
