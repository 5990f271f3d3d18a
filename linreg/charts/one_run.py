"""One run's weights against the number of steps, and how far they are from the exact answer."""

import numpy as np

from linreg.charts.cost_curves import POINTS, step_positions, steps_axis
from linreg.charts.curves import Curve, curves_of, run_styles
from linreg.charts.figure import GREEN, Spec, Style, axis, chart, figure, literal, log_axis, padded, rule, series
from linreg.charts.labels import Line, label_trace, place_labels
from linreg.descent import Run
from linreg.descent.closed_form.contraction import spread_steps
from linreg.errors import InputError
from linreg.fit import AGREED_DIGITS, normal_equation, weight_errors
from linreg.words.numbers import number

MOST_WEIGHTS = 9
_FAR = 20  # times the largest exact weight: a diverging run is drawn until it gets there


@chart
def weights(run: Run, *, log_steps: bool = False) -> Spec:
    """b and the nine largest weights, in scaled units so that they share an axis. Dashed lines are the exact values."""
    scaled = _only(run).scaled
    goal = scaled.theta_of(normal_equation(scaled))
    largest = 1 + np.argsort(-abs(goal[1:]))[:MOST_WEIGHTS]
    shown = [0, *sorted(largest)]
    steps = spread_steps(0, run.last_step, POINTS)
    theta = run.theta_at(steps)[:, shown]
    away = abs(theta).max(axis=1) > _FAR * max(abs(goal).max(), abs(run.start).max())
    if run.diverged and away.any():
        steps = spread_steps(0, int(steps[away.argmax()]), POINTS)
        theta = run.theta_at(steps)[:, shown]

    x = step_positions(steps, log_steps)
    xaxis = steps_axis(0, max(int(steps[-1]), 1), log_steps)
    heights = np.append(theta, goal[shown])
    yaxis = axis("Weight, in scaled units", range=padded(heights.min(), heights.max(), 0.1))
    curves = [Curve(run, scaled.parameter_names[j], Style.nth(index)) for index, j in enumerate(shown)]
    labels = place_labels(curves, [Line(x, values, steps) for values in theta.T], xaxis, yaxis)
    needs_legend = len(labels) < len(curves)
    data = []
    for curve, values, exact in zip(curves, theta.T, goal[shown], strict=True):
        name, style = literal(curve.label, 30), curve.style
        hover = f"step %{{customdata:,}}<br>%{{y:,.6~g}}, exactly {number(exact)} at the minimum<extra>{name}</extra>"
        trace = series(x, values, name, "lines+markers", line=style.line(), customdata=steps, hovertemplate=hover)
        data.append(trace | {"marker": style.marker() | {"maxdisplayed": 5}, "showlegend": needs_legend})
    goals = [rule(exact, colour=curve.style.colour) for curve, exact in zip(curves, goal[shown], strict=True)]
    return figure(data if needs_legend else [*data, label_trace(labels)], xaxis, yaxis, shapes=goals)


@chart
def agreement(run: Run, style: Style | None = None) -> Spec:
    """The largest relative difference between any of the run's weights and the exact one, step by step."""
    (curve,) = curves_of(_only(run), styles=[style] if style else run_styles([run]))
    steps = spread_steps(0, run.last_step, 2 * POINTS)
    errors = np.clip(weight_errors(run, normal_equation(run.scaled), steps), 1e-300, 1e300)
    hover = "step %{customdata:,}<br>%{y:.3~g}<extra></extra>"
    trace = series(step_positions(steps, True), errors, line=curve.style.line(), customdata=steps, hovertemplate=hover)
    goal = 10.0**-AGREED_DIGITS
    top = max(min(errors.max(), 1e6 * errors[0]), 1.0) * 3
    yaxis = log_axis("Largest relative difference", min(max(errors.min(), 1e-12), goal) / 10, top)
    shapes = [rule(goal, f"{AGREED_DIGITS} digits agree below this line", colour=GREEN, place="start")]
    return figure([trace], steps_axis(0, max(run.last_step, 1), True), yaxis, shapes=shapes)


def _only(run: Run) -> Run:
    if not isinstance(run, Run):
        raise InputError(f"This chart draws one run, but got a {type(run).__name__}. Pick one, such as runs[0].")
    return run
