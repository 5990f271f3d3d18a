"""Charts of the plain loop itself: where it would go on to, its costs beside the closed form, and its time."""

from collections.abc import Sequence

import numpy as np

from linreg.charts.cost_curves import costs, steps_axis
from linreg.charts.figure import ORANGE, Spec, Style, axis, chart, figure, font, log_axis, padded, series
from linreg.course.timing import RACE_STEPS, Timing
from linreg.descent import Run
from linreg.descent.closed_form.contraction import spread_steps
from linreg.errors import InputError
from linreg.limits import MAX_ITERATIONS
from linreg.words.numbers import about_steps, number

_FIRST = 10  # the first few steps fall so far that they would flatten the rest


@chart
def continued(run: Run) -> Spec:
    """From step 10: the run as it was stopped, and dashed, how it would have gone on until it converges."""
    if run.steps_needed is None or not _FIRST < run.num_iters < run.steps_needed <= MAX_ITERATIONS:
        raise InputError("This chart continues a run of over ten steps that is unfinished, but would converge.")
    end = 3 * int(run.steps_needed)
    taken, to_come = spread_steps(_FIRST, run.num_iters, 40), spread_steps(run.num_iters, end, 200)
    style, hover = Style.nth(0), "step %{x:,}<br>%{y:,.6~g}<extra></extra>"
    ends = [run.num_iters, run.steps_needed]
    words = [f"cost {number(run.final_cost, 3)} at step {run.num_iters:,}", about_steps(run.steps_needed)]
    labels: Spec = {"text": words, "textposition": ["top right", "bottom left"], "textfont": font()}
    data = [
        series(taken, run.costs_at(taken), line=style.line(3), hovertemplate=hover),
        series(to_come, run.costs_at(to_come), line=style.line(2) | {"dash": "dash"}, hovertemplate=hover),
        series(ends, run.costs_at(ends), mode="markers+text", marker=style.marker(10), hovertemplate=hover, **labels),
    ]
    yaxis = axis("Cost", range=padded(run.scaled.min_cost, run.costs_at(_FIRST)[0], 0.3), nticks=4)
    return figure(data, steps_axis(_FIRST, end, log_steps=True), yaxis)


@chart
def loop_and_formula(run: Run, J_history: Sequence[float]) -> Spec:
    """The closed form's curve, with rings for the costs that `gradient_descent` recorded."""
    steps = np.unique(np.geomspace(1, len(J_history), 30).round().astype(int))
    rings = {"symbol": "circle-open", "size": 11, "color": ORANGE, "line": {"width": 2}}
    drawing = costs.spec(run, ["formula"], log_steps=True, first=1)
    drawing["data"].append(series(steps, np.asarray(J_history)[steps - 1], "real loop", "markers", marker=rings))
    drawing["layout"]["showlegend"] = True
    drawing["layout"]["margin"]["t"] = 44
    return drawing


@chart
def timings(measured: Sequence[Timing]) -> Spec:
    """Seconds against the number of features."""
    features = [each.features for each in measured]
    times = {
        f"descent, {RACE_STEPS:,} steps (extrapolated)": [each.descent for each in measured],
        "normal equation": [each.exact for each in measured],
    }
    data = []
    for index, (name, seconds) in enumerate(times.items()):
        style, hover = Style.nth(index), "%{x} features: %{y:.2~g} s<extra></extra>"
        data.append(
            series(
                features, seconds, name, "lines+markers", marker=style.marker(), line=style.line(), hovertemplate=hover
            )
        )
    every = np.ravel(list(times.values()))
    xaxis = axis("Features (log scale)", type="log", tickvals=features)
    return figure(data, xaxis, log_axis("Seconds (log scale)", every.min() / 2, every.max() * 2))
