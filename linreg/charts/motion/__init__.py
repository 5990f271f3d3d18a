"""The frames of the app's sliders and players, and whatever else only they use."""

from linreg.charts.answers import answer, without_answers
from linreg.charts.columns import MOST_CORRELATED, MOST_HISTOGRAMS
from linreg.charts.cost_curves import CostView
from linreg.charts.figure import DRAGGED_COLOUR
from linreg.charts.line import CONTOURS, ERRORS, SLICE, LineCharts
from linreg.charts.motion.agreement import AGREEMENT, agreement_frames
from linreg.charts.motion.frames import Change, DraggableLine, Frame, Mark, SliderView, Zone, step_frames
from linreg.charts.motion.line import descent_frames, draggable_line, line_rate_frames
from linreg.charts.motion.penalties import PENALTY_ERRORS, PENALTY_FIT, PENALTY_WEIGHTS, penalty_frames, penalty_view
from linreg.charts.motion.polynomials import (
    DEGREE_ERRORS,
    POLYNOMIAL,
    CurveOptions,
    degree_frames,
    degree_view,
    polynomial_frames,
    polynomial_rate_frames,
    resting_on,
)
from linreg.charts.motion.race import race_frames
from linreg.charts.motion.rate_slider import COSTS, MODEL, PATHS, RateCharts, rate_marks, rate_zones, verdict_cells
from linreg.charts.one_run import MOST_WEIGHTS
from linreg.charts.optimisers import noise_styles, race_styles, standings
from linreg.charts.pair_map import PAIR_STYLES
from linreg.charts.penalties.path import MOST_MOVING_ROWS, MOST_PENALISED_WEIGHTS
from linreg.charts.scaled import MOST_COMPARED, MOST_RANGES, SCALING_STYLES

__all__ = [
    "AGREEMENT",
    "CONTOURS",
    "COSTS",
    "DEGREE_ERRORS",
    "DRAGGED_COLOUR",
    "ERRORS",
    "MODEL",
    "MOST_COMPARED",
    "MOST_CORRELATED",
    "MOST_HISTOGRAMS",
    "MOST_MOVING_ROWS",
    "MOST_PENALISED_WEIGHTS",
    "MOST_RANGES",
    "MOST_WEIGHTS",
    "PAIR_STYLES",
    "PATHS",
    "PENALTY_ERRORS",
    "PENALTY_FIT",
    "PENALTY_WEIGHTS",
    "POLYNOMIAL",
    "SCALING_STYLES",
    "SLICE",
    "Change",
    "CostView",
    "CurveOptions",
    "DraggableLine",
    "Frame",
    "LineCharts",
    "Mark",
    "RateCharts",
    "SliderView",
    "Zone",
    "agreement_frames",
    "answer",
    "degree_frames",
    "degree_view",
    "descent_frames",
    "draggable_line",
    "line_rate_frames",
    "noise_styles",
    "penalty_frames",
    "penalty_view",
    "polynomial_frames",
    "polynomial_rate_frames",
    "race_frames",
    "race_styles",
    "rate_marks",
    "rate_zones",
    "resting_on",
    "standings",
    "step_frames",
    "verdict_cells",
    "without_answers",
]
