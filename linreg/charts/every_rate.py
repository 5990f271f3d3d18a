"""Every rate at once: the steps that each needs."""

import math
from collections.abc import Sequence

import numpy as np

from linreg.charts.curves import curves_of
from linreg.charts.figure import GREY, WARNING, Spec, Style, chart, figure, font, log_axis, rule, series, tint
from linreg.descent import Run, rates
from linreg.errors import InputError
from linreg.limits import MAX_ITERATIONS
from linreg.words.numbers import in_steps
from linreg.words.rates import limit_text


@chart
def valley(runs: Sequence[Run] | Run, styles: Sequence[Style] | None = None) -> Spec:
    """The steps that plain descent needs at every rate up to the limit, with these runs marked."""
    curves = sorted(curves_of(runs, styles=styles), key=lambda curve: curve.run.alpha)
    setup = curves[0].run.setup
    if any(curve.run.scaled != setup.scaled or not curve.run.setup.is_plain for curve in curves):
        raise InputError("The valley is that of plain descent on one problem. Give the runs of one plain sweep.")
    alphas, limit = [curve.run.alpha for curve in curves], setup.scaled.alpha_limit
    found = rates.valley(setup.scaled, setup.start, alphas[0])
    finite = np.isfinite(found.steps)
    steps = np.maximum(found.steps[finite], 1)

    needed = [math.inf if curve.run.steps_needed is None else max(curve.run.steps_needed, 1) for curve in curves]
    reachable = [count for count in [*steps, *needed] if count < math.inf] or [MAX_ITERATIONS]
    top, right = max(reachable) * 20, max(*alphas, limit) * 4
    outcomes = ["diverges" if curve.run.diverged else in_steps(curve.run.steps_needed) for curve in curves]
    colours = [curve.style.colour for curve in curves]
    marks = series(
        alphas,
        np.minimum(needed, top / 8),
        mode="markers+text",
        marker={"color": colours, "symbol": [curve.style.symbol for curve in curves], "size": 12},
        text=[curve.label for curve in curves],
        textposition=[_side(curve.run.alpha / limit) for curve in curves],
        textfont=font(colours),
        customdata=outcomes,
        hovertemplate="α = %{text}<br>%{customdata}<extra></extra>",
    )
    hover = "α = %{x:.3~g}<br>%{y:,} steps<extra></extra>"
    every_rate = series(found.alphas[finite], steps, line={"color": GREY, "width": 2.5}, hovertemplate=hover)
    cliff = {"type": "rect", "x0": limit, "x1": right, "yref": "paper", "y0": 0, "y1": 1, "line": {"width": 0}}
    cliff |= {"fillcolor": tint(WARNING, 0.1), "layer": "below"}
    edge = rule(limit, f"limit {limit_text(limit, alphas)}", vertical=True, colour=WARNING)
    edge["label"]["xanchor"] = "right"
    xaxis = log_axis("Learning rate α (log scale)", min(*alphas, found.alphas[0]) / 2.5, right)
    yaxis = log_axis("Steps to converge", min(reachable) / 3, top)
    return figure([every_rate, marks], xaxis, yaxis, shapes=[cliff, edge])


def _side(share_of_limit: float) -> str:
    """For a rate's name: clear of the curve, of the cliff at the limit, and of the chart's left edge."""
    return "bottom right" if share_of_limit >= 1 else "bottom left" if share_of_limit > 0.02 else "top right"
