"""How closely a run's weights match the exact ones at each step, and a slider over its learning rate."""

from collections.abc import Sequence

import numpy as np

from linreg.arrays import Floats
from linreg.charts.cost_curves import POINTS, step_positions, steps_axis
from linreg.charts.figure import DRAGGED_COLOUR, Spec, Style, axis, chart, figure, series
from linreg.charts.motion.frames import Change, Frame
from linreg.charts.one_run import one_run
from linreg.descent import Run, Setup, at_each_rate
from linreg.descent.closed_form.contraction import spread_steps
from linreg.fit.agreement import MOST_DIGITS, digits_by_weight, parameter_texts, weight_errors
from linreg.fit.exact import ExactModel, normal_equation
from linreg.words.agreement import match_headline
from linreg.words.numbers import in_full

AGREEMENT = "distance-from-exact"


@chart
def agreement(run: Run, style: Style | None = None) -> Spec:
    """The largest relative difference from the exact weights, up to 1, on an axis that counts the digits that match."""
    run = one_run(run)
    steps = spread_steps(0, run.num_iters, POINTS)
    heights = _heights(run, normal_equation(run.scaled), steps)
    hover: Spec = {"customdata": steps, "hovertemplate": "step %{customdata:,}<extra></extra>"}
    trace = series(step_positions(steps, True), heights, line=(style or Style(DRAGGED_COLOUR)).line(3), **hover)
    digits = np.arange(0, MOST_DIGITS + 1, 2)
    ticks = {"tickvals": 10.0**-digits, "ticktext": [str(count) for count in digits]}
    yaxis = axis("Digits that match", type="log", range=[0.6, -MOST_DIGITS - 0.6], **ticks)
    return figure([trace], steps_axis(0, max(run.num_iters, 1), True), yaxis)


def _heights(run: Run, exact: ExactModel, steps: np.ndarray) -> Floats:
    """A run that has overflowed matches no digits."""
    return np.fmax(np.fmin(weight_errors(run, exact, steps), 1), 10.0**-MOST_DIGITS)


def agreement_frames(setup: Setup, alphas: Sequence[float], parameters: int) -> list[Frame]:
    """For b and the first weights, up to `parameters`, the cells hold the run's value and then its matching digits."""
    exact, steps, frames = normal_equation(setup.scaled), spread_steps(0, setup.num_iters, POINTS), []
    for run in at_each_rate(setup, alphas):
        cells, least = ["–"] * 2 * parameters, None
        if not run.diverged:
            digits, values = digits_by_weight(run.model, exact), parameter_texts(run.model, exact, first=parameters)
            cells, least = [str(cell) for pair in zip(values, digits, strict=False) for cell in pair], min(digits)
        change = Change(AGREEMENT, 0, {"y": _heights(run, exact, steps)})
        headline = match_headline(run.num_iters, least)
        frames.append(Frame(run.alpha, f"α = {in_full(run.alpha)}", [change], headline=headline, cells=cells))
    return frames
