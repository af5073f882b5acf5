"""A matplotlib figure, as the points and the curves that it shows."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

OVERHANG = 0.1  # of the view: a marker just past its edge still counts

shown: list[Any] = []

Points = np.ndarray[Any, Any]


@contextmanager
def fresh_figures() -> Iterator[None]:
    """Close the figures that a call opens, so that the next call does not draw on them."""
    before = _open_numbers()
    try:
        yield
    finally:
        shown.clear()
        for number in _open_numbers() - before:
            sys.modules["matplotlib.pyplot"].close(number)


def describe(result: Any) -> list[tuple[Points, list[Points]]]:
    """For each axes of the figure returned or left current, its markers and its curves."""
    figures = _figures_in(result)
    if not figures and _open_numbers():
        figures = [sys.modules["matplotlib.pyplot"].gcf()]
    drawn = [axes for figure in figures for axes in figure.axes if axes.has_data()]
    return [_panel(axes) for axes in drawn or [axes for figure in shown for axes in figure.axes]]


def _open_numbers() -> set[int]:
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()


def _figures_in(result: Any) -> list[Any]:
    from matplotlib.artist import Artist

    if isinstance(result, Artist):
        return [result.figure] if result.figure else []
    if isinstance(result, tuple | list) or getattr(result, "dtype", None) == np.dtype(object):
        return list(dict.fromkeys(figure for item in result for figure in _figures_in(item)))
    return []


def _panel(axes: Any) -> tuple[Points, list[Points]]:
    from matplotlib.collections import PathCollection

    view = np.sort([axes.get_xlim(), axes.get_ylim()])  # asking settles it, as an `axline` needs
    markers, curves = [np.empty((0, 2))], []
    for line in filter(_is_visible, axes.lines):
        xy = (line.get_transform() - axes.transData).transform(line.get_xydata())
        has_markers = str(line.get_marker()).strip().lower() not in ("none", "")
        if has_markers:
            markers.append(xy)
        if has_markers or line.get_linestyle() != "None":
            curves.append(xy)
    for collection in filter(_is_visible, axes.collections):
        if isinstance(collection, PathCollection):
            markers.append(np.ma.asarray(collection.get_offsets(), float).filled(np.nan))
        elif type(collection).__name__ != "QuadMesh":  # a background of 10⁵ tiles is no curve
            to_data = collection.get_transform() - axes.transData
            curves += [to_data.transform(xy) for p in collection.get_paths() for xy in _pieces(p)]
    points = _finite(np.vstack(markers))
    is_in_view = abs(points - view.mean(axis=1)) <= (0.5 + OVERHANG) * np.ptp(view, axis=1)
    return points[is_in_view.all(axis=1)], list(map(_finite, curves))


def _pieces(path: Any) -> list[Points]:
    starts: Any = [] if path.codes is None else np.flatnonzero(path.codes == path.MOVETO)[1:]
    return np.split(path.vertices, starts)


def _is_visible(artist: Any) -> bool:
    return bool(artist.get_visible())


def _finite(points: Points) -> Points:
    kept: Points = points[np.isfinite(points).all(axis=1)]
    return kept
