"""How closely a run's weights match the exact ones, step by step."""

import numpy as np

from linreg.arrays import Floats
from linreg.charts.cost_curves import POINTS, step_positions, steps_axis
from linreg.charts.figure import HAND, Spec, Style, axis, chart, figure, series
from linreg.charts.one_run import one_run
from linreg.descent import Run
from linreg.descent.closed_form.contraction import spread_steps
from linreg.fit.agreement import MOST_DIGITS, weight_errors
from linreg.fit.exact import ExactModel, normal_equation


@chart
def agreement(run: Run, style: Style | None = None) -> Spec:
    """The largest relative difference from the exact weights, up to 1, on an axis that counts the digits that match."""
    run = one_run(run)
    steps = spread_steps(0, run.num_iters, POINTS)
    heights = agreement_curve(run, normal_equation(run.scaled), steps)
    hover: Spec = {"customdata": steps, "hovertemplate": "step %{customdata:,}<extra></extra>"}
    trace = series(step_positions(steps, True), heights, line=(style or Style(HAND)).line(3), **hover)
    digits = np.arange(0, MOST_DIGITS + 1, 2)
    ticks = {"tickvals": 10.0**-digits, "ticktext": [str(count) for count in digits]}
    yaxis = axis("Digits that match", type="log", range=[0.6, -MOST_DIGITS - 0.6], **ticks)
    return figure([trace], steps_axis(0, max(run.num_iters, 1), True), yaxis)


def agreement_curve(run: Run, exact: ExactModel, steps: np.ndarray) -> Floats:
    """A run that has overflowed matches no digits."""
    return np.fmax(np.fmin(weight_errors(run, exact, steps), 1), 10.0**-MOST_DIGITS)
