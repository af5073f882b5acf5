"""Our templates, which escape whatever they are given."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from grader.reports.text import out_of, plain, shown_points


def page(template: str, /, **values: object) -> bytes:
    text = _environment().get_template(f"{template}.html").render(values)
    return plain(text).encode(errors="replace")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("grader.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(points=shown_points, out_of=out_of)
    return environment
