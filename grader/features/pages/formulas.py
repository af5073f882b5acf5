"""LaTeX as MathML, which browsers draw with no script and no download."""

import re
from functools import lru_cache

import nh3
from markupsafe import Markup, escape

_TAGS = "math mrow mi mn mo ms mtext mspace msub msup msubsup mfrac msqrt mroot mover munder "
_TAGS += "munderover mtable mtr mtd mstyle mpadded mphantom menclose"
_ATTRIBUTES = "display displaystyle mathvariant stretchy fence form accent linethickness "
_ATTRIBUTES += "columnalign width minsize maxsize"
TAGS = set(_TAGS.split())
ATTRIBUTES = {tag: set(_ATTRIBUTES.split()) for tag in TAGS}
SET_ASIDE = "\ue000"  # stands for a formula while the Markdown is read
BARE_FONT = re.compile(r"(\\math(?:bb|cal|bf|frak|scr)) +(\w)")  # only with braces is it a letter
# As Pandoc has it, so that "$5 or $6" is no formula.
FORMULA = re.compile(
    r"\$\$(?P<block>.+?)\$\$|\\\[(?P<bracketed>.+?)\\\]|\\\((?P<inline>.+?)\\\)"
    r"|(?<!\\)\$(?P<dollars>[^\s$][^$\n]*?)(?<![\s\\])\$(?!\d)",
    re.DOTALL,
)


def mathml(latex: str, display: str) -> str:
    """It has yet to be cleaned."""
    from latex2mathml.converter import convert  # slow

    try:
        latex = BARE_FONT.sub(r"\1{\2}", latex.replace("{aligned}", "{align*}"))
        drawn = convert(latex, display=display)
        return drawn.replace("<mo>&#x02016;", '<mo stretchy="false">&#x02016;')  # \lVert
    except Exception:  # it has an exception for each way of mistyping LaTeX
        return f"<code>{escape(latex)}</code>"


@lru_cache(4096)
def markdown(text: str, breaks: bool = True) -> Markup:
    """A comment of the bank, or an erratum. HTML in it stays text, and it fetches no picture."""
    from markdown_it import MarkdownIt

    formulas: list[Markup] = []

    def set_aside(found: re.Match[str]) -> str:
        formulas.append(typeset(found[0]))
        return SET_ASIDE

    reader = MarkdownIt("js-default", {"breaks": breaks}).disable("image")
    html = reader.render(FORMULA.sub(set_aside, text.replace(SET_ASIDE, "")))
    # The cleaning is for a formula that lands in an attribute.
    drawn = re.sub(SET_ASIDE, lambda _: formulas.pop(0), html)
    allowed = nh3.ALLOWED_ATTRIBUTES | ATTRIBUTES
    return Markup(nh3.clean(drawn, nh3.ALLOWED_TAGS - {"img"} | TAGS, attributes=allowed))


def typeset(text: str) -> Markup:
    """What a marker typed. All but its formulas stays text."""
    parts, end = [], 0
    for found in FORMULA.finditer(text):
        display = "block" if found.lastgroup in ("block", "bracketed") else "inline"
        drawn = mathml(found[found.lastgroup or 0], display)
        cleaned = nh3.clean(drawn, TAGS | {"code"}, attributes=ATTRIBUTES)
        parts += [text[end : found.start()], Markup(cleaned)]
        end = found.end()
    return Markup().join([*parts, text[end:]])
