"""The costs that a student's loop printed, over those of correct code."""

import numpy as np

from linreg.arrays import Floats
from linreg.charts.answers import answer
from linreg.charts.cost_curves import steps_axis
from linreg.charts.figure import (
    BLUE,
    GREY,
    ORANGE,
    WARNING,
    Spec,
    Style,
    axis,
    chart,
    figure,
    log_axis,
    padded,
    rule,
    series,
)
from linreg.checking import CostsDiagnosis
from linreg.checking.printed_diagnosis import PossibleLoop
from linreg.descent.closed_form.contraction import spread_steps
from linreg.words.printed_costs import loop_name

_MOST_DOTS = 200
_WIDE = 300  # a ratio of costs that needs a log axis
_TINY, _HUGE = 1e-290, 1e290
_HOVER = "step %{x:,}<br>%{y:,.6~g}<extra></extra>"


@chart
def pasted_costs(diagnosis: CostsDiagnosis) -> Spec:
    """Dots for the costs, and a curve for correct code. If another loop fits in its place, that is dashed."""
    match = diagnosis.likeliest if diagnosis.likeliest.departures else None
    steps, values = diagnosis.likeliest.steps, diagnosis.printed.values
    first, last = int(steps[0]), int(max(steps[-1], steps[0] + 1, diagnosis.correct.steps[-1]))
    yaxis, bottom, top = _cost_axis(diagnosis)

    def curve(loop: PossibleLoop, name: str, style: Style) -> Spec:
        drawn = np.union1d(spread_steps(first, last, 150), steps[:_MOST_DOTS])
        costs = np.clip(loop.costs_at(drawn), _TINY, 1e10 * top)
        return series(drawn, costs, name, line=style.line(), hovertemplate=_HOVER)

    data = [curve(diagnosis.correct, "Correct code", Style(BLUE))]
    if match:
        data.append(answer(curve(match, f"Code with {loop_name(match.departures)}", Style(GREY, dash="dash"))))

    shown = _shown(len(values), diagnosis.parts_at)
    x, y = steps[shown], values[shown]
    on_chart = y <= top
    dots = {"marker": Style(ORANGE).marker(10 if len(x) <= 40 else 6), "hovertemplate": _HOVER, "cliponaxis": False}
    name = "Your costs" if len(shown) == len(values) else f"{len(shown)} of your costs"
    data.append(series(x[on_chart], np.maximum(y[on_chart], bottom), name, "markers", **dots))
    if not on_chart.all():
        arrows = {"marker": Style(WARNING, "triangle-up").marker(12), "hoverinfo": "x", "cliponaxis": False}
        label = "Yours: inf or NaN" if not np.isfinite(y[~on_chart]).any() else "Yours: off the chart"
        data.append(series(x[~on_chart], np.full((~on_chart).sum(), top), label, "markers", **arrows))

    shapes = []
    if diagnosis.parts_at is not None and not match:
        shapes.append(answer(rule(float(steps[diagnosis.parts_at]), " differs", vertical=True)))
    return figure(data, steps_axis(first, last, log_steps=False), yaxis, shapes=shapes)


def _shown(count: int, parts_at: int | None) -> np.ndarray:
    spread = np.linspace(0, count - 1, min(count, _MOST_DOTS)).round().astype(int)
    return np.union1d(spread, [parts_at or 0])


def _cost_axis(diagnosis: CostsDiagnosis) -> tuple[Spec, float, float]:
    """The axis and its ends. It holds the printed costs, and the correct ones unless those run away."""
    printed, correct = diagnosis.printed, np.minimum(diagnosis.correct_costs, _HUGE)
    theirs: Floats = np.clip(printed.values[np.isfinite(printed.values)], -_HUGE, _HUGE)
    high = float(np.max(theirs, initial=correct[0]))
    low = float(np.min(theirs, initial=correct.min()))
    least_printable = float(np.min(printed.margins[printed.margins > 0], initial=high))
    smallest = max(low, least_printable, _TINY)
    if low >= 0 and high > _WIDE * smallest:
        room = min((high**0.05 / smallest**0.05), 1e7)
        return log_axis("Cost (log scale)", smallest / room, high * room), smallest / room, high * room
    bottom, top = padded(low, high, 0.08)
    return axis("Cost", range=[bottom, top]), bottom, top
