"""What was got beside what was expected, as SVG. It needs no library, and no script."""

from collections.abc import Iterator
from html import escape

from grader.core.language import tr
from grader.core.results import Arrays

WIDTH, HEIGHT, MARGIN = 640, 210, 24
GOT, EXPECTED = "#d9480f", "#1f5fbf"

Grid = list[list[float | None]]


def svg(arrays: Arrays) -> str:
    marks = _curves(arrays) if len(arrays.shape) == 1 else _heat_maps(arrays)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" '
        'role="img" font-family="sans-serif" font-size="12" style="max-width: 100%">'
        f"<title>{escape(tr('Your result, and the expected one'))}</title>"
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>{"".join(marks)}</svg>'
    )


def _curves(arrays: Arrays) -> Iterator[str]:
    values = _values(arrays.got, arrays.expected)
    low, high, left = min(values), max(values), 3 * MARGIN
    for row, colour, width in ((arrays.expected[0], EXPECTED, 4), (arrays.got[0], GOT, 1.5)):
        points = " ".join(
            f"{left + (WIDTH - left - 8) * n / (len(row) - 1):.1f},"
            f"{HEIGHT - MARGIN - (HEIGHT - 2 * MARGIN) * (value - low) / (high - low or 1):.1f}"
            for n, value in enumerate(row)
            if value is not None
        )
        opacity = 0.4 if colour == EXPECTED else 1
        yield (
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width}" '
            f'stroke-linejoin="round" opacity="{opacity}"/>'
        )
    yield _text(left, 14, tr("yours"), GOT) + _text(left + 90, 14, tr("expected"), EXPECTED)
    yield _text(left - 8, MARGIN + 4, f"{high:.4g}", anchor="end")
    yield _text(left - 8, HEIGHT - MARGIN + 4, f"{low:.4g}", anchor="end")
    yield _text(left, HEIGHT - 4, "0") + _text(
        WIDTH - 8, HEIGHT - 4, str(arrays.shape[0] - 1), anchor="end"
    )


def _heat_maps(arrays: Arrays) -> Iterator[str]:
    gaps: Grid = [
        [None if a is None or b is None else a - b for a, b in zip(*rows, strict=True)]
        for rows in zip(arrays.got, arrays.expected, strict=True)
    ]
    shared, own = (
        max(map(abs, _values(*grids))) for grids in ((arrays.got, arrays.expected), (gaps,))
    )
    panels = [(tr("yours"), arrays.got, shared), (tr("expected"), arrays.expected, shared)]
    width, height = WIDTH / 3 - 12, HEIGHT - 2 * MARGIN
    across, down = width / len(gaps[0]), height / len(gaps)
    for number, (title, grid, scale) in enumerate([*panels, (tr("difference"), gaps, own)]):
        left = number * WIDTH / 3 + 1
        yield _text(left, 16, title)
        place = f"translate({left:.0f} {MARGIN}) scale({across:.2f} {down:.2f})"
        yield f'<g transform="{place}" shape-rendering="crispEdges">'
        for y, row in enumerate(grid):
            for x, value in enumerate(row):
                yield f'<path d="M{x} {y}h1v1h-1" fill="{_colour(value, scale)}"/>'
        frame = f'x="{left:.0f}" y="{MARGIN}" width="{width:.0f}" height="{height}"'
        yield f'</g><rect {frame} fill="none" stroke="#ccc"/>'
        yield _text(left, HEIGHT - 6, tr("blue −{scale:.3g}, red +{scale:.3g}", scale))


def _colour(value: float | None, scale: float) -> str:
    if value is None:
        return "#000"
    pale = f"{round(15 - 13 * abs(value) / (scale or 1)):x}"
    return f"#f{pale}{pale}" if value > 0 else f"#{pale}{pale}f"


def _values(*grids: Grid) -> list[float]:
    return [value for grid in grids for row in grid for value in row if value is not None] or [0]


def _text(x: float, y: float, text: str, colour: str = "#59636e", anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y}" fill="{colour}" text-anchor="{anchor}">{escape(text)}</text>'
