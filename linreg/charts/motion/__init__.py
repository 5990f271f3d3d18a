"""The frames of the app's sliders and players, and whatever else only they use."""

from linreg.charts.answers import answer, without_answers
from linreg.charts.cost_curves import CostView
from linreg.charts.figure import HAND
from linreg.charts.motion.frames import Change, DraggableLine, Frame, Mark, SliderView, Zone, step_frames
from linreg.charts.motion.rate_slider import COSTS, MODEL, PATHS, RateCharts, rate_marks, rate_zones, verdict_cells
from linreg.charts.one_run import MOST_WEIGHTS

__all__ = [
    "COSTS",
    "HAND",
    "MODEL",
    "MOST_WEIGHTS",
    "PATHS",
    "Change",
    "CostView",
    "DraggableLine",
    "Frame",
    "Mark",
    "RateCharts",
    "SliderView",
    "Zone",
    "answer",
    "rate_marks",
    "rate_zones",
    "step_frames",
    "verdict_cells",
    "without_answers",
]
