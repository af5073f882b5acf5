"""A matplotlib backend with no window: `show` and `pause` return at once."""

from typing import Any

from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

from grader.core.sandbox.inside import figures


class Manager(FigureManagerBase):
    def show(self) -> None:
        figures.shown[:] = [self.canvas.figure]  # it counts even if it is then closed


class FigureCanvas(FigureCanvasAgg):
    manager_class = Manager

    def draw_idle(self, *args: Any, **kwargs: Any) -> None:
        """Nobody is looking."""

    def start_event_loop(self, timeout: float = 0) -> None:
        """Nobody is looking."""
