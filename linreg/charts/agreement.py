"""How closely a run's weights match the exact ones, step by step."""

import numpy as np

from linreg.charts.cost_curves import POINTS, step_positions, steps_axis
from linreg.charts.figure import HAND, Spec, Style, axis, chart, figure, series
from linreg.charts.one_run import one_run
from linreg.descent import Run
from linreg.descent.closed_form.contraction import spread_steps
from linreg.fit import MOST_DIGITS, normal_equation, weight_errors


@chart
def agreement(run: Run, style: Style | None = None) -> Spec:
    """The largest relative difference from the exact weights, up to 1, on an axis that counts the digits that match."""
    hover = "step %{customdata:,}<extra></extra>"
    trace = series([], [], line=(style or Style(HAND)).line(3), hovertemplate=hover) | agreement_curve(one_run(run))
    digits = np.arange(0, MOST_DIGITS + 1, 2)
    ticks = {"tickvals": 10.0**-digits, "ticktext": [str(count) for count in digits]}
    yaxis = axis("Digits that match", type="log", range=[0.6, -MOST_DIGITS - 0.6], **ticks)
    return figure([trace], steps_axis(0, max(run.num_iters, 1), True), yaxis)


def agreement_curve(run: Run) -> Spec:
    steps = spread_steps(0, run.last_step, POINTS)
    differences = np.clip(weight_errors(run, normal_equation(run.scaled), steps), 10.0**-MOST_DIGITS, 1)
    return {"x": step_positions(steps, True), "y": differences, "customdata": steps}
