"""TEMPORARY, until the Optimisers page uses RateCharts."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from linreg.charts.bowl import Window, path_figure, path_trace
from linreg.charts.cost_curves import COST_HOVER, CostView, cost_figure, step_positions
from linreg.charts.curves import TIMELINE, curves_of
from linreg.charts.figure import HAND, Spec, Style, series
from linreg.charts.labels import Line
from linreg.charts.motion.frames import Change, Frame
from linreg.descent import Run
from linreg.descent.landscape import watched_steps

COSTS, PATHS = "cost-curves", "descent-paths"  # the charts' names on the page
HAND_NAME = "the slider"
HAND_STYLE = Style(HAND)
_ZIGZAG = "#c08a00"
_FAR_ABOVE = 30  # times the first cost: off the top of any chart


def costs_with_slider(runs: Sequence[Run], view: CostView) -> Spec:
    """The cost curves, and last of all an empty trace for the slider's."""
    steps = view.steps(runs[0].num_iters)
    hover = f"{COST_HOVER}<extra>{HAND_NAME}</extra>"
    hand = series(step_positions(steps, view.log_steps), [np.nan], line=HAND_STYLE.line(4), hovertemplate=hover)
    return cost_figure(curves_of(runs), view, [hand | {"customdata": steps, "meta": TIMELINE}])


def paths_with_slider(runs: Sequence[Run]) -> Spec:
    nowhere = np.array([np.nan])
    hand = path_trace(Line(nowhere, nowhere, watched_steps(runs[0].num_iters)), HAND_NAME, HAND_STYLE, width=3)
    hand |= {"name": "", "showlegend": False}
    return path_figure(curves_of(runs), Window.for_runs(runs), legend=False, extra=[hand])


def run_frames(
    like: Run, runs: Iterable[Run], view: CostView, with_path: bool, describe: Callable[[Run], str]
) -> list[Frame]:
    """A frame for each of these runs of any optimiser, which have the start and the length of `like`."""
    usual_steps = view.steps(like.num_iters)
    top = _FAR_ABOVE * max(like.initial_cost, like.scaled.tolerance)
    window = Window.for_runs([like]) if with_path else None
    frames = []
    for run in runs:
        dash = {"line.dash": "dot"} if run.diverged else {}
        curve = view.clipped(view.line(run, top), top)
        own_steps = {} if curve.steps is usual_steps else {"x": curve.x, "customdata": curve.steps}
        changes = [Change(COSTS, -1, {"y": curve.y, **own_steps, **dash})]
        if window:
            path = window.line(run)
            changes.append(Change(PATHS, -1, {"x": path.x, "y": path.y, **dash}))
        frames.append(Frame(run.alpha, describe(run), changes))
    return frames
