"""Known wrong answers: the course's misprints, and what students really do."""

from exercises.td6.elm_mistakes import *  # noqa: F403
from exercises.td6.esn_mistakes import *  # noqa: F403
from exercises.td6.game_mistakes import *  # noqa: F403
from exercises.td6.reservoir_mistakes import *  # noqa: F403
