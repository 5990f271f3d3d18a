"""Cost against the number of steps."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from linreg.arrays import Floats, as_count
from linreg.charts.answers import answer
from linreg.charts.curves import OUTCOME, TIMELINE, Curve, curves_of
from linreg.charts.figure import Spec, Style, axis, chart, figure, font, literal, log_axis, padded, rule, series
from linreg.charts.labels import Line, label_trace, place_labels, share_along, through_text
from linreg.descent import Run, Verdict, best_run
from linreg.descent.closed_form.contraction import spread_steps
from linreg.descent.landscape import watched_steps
from linreg.words.numbers import in_full, in_steps, number

POINTS = 100  # along a curve
COST_HOVER = "step %{customdata:,}<br>%{y:,.6~g}"
_STEP_ZERO = 0.5  # where step 0 is drawn on a log axis
_EARLY = 0.35  # of the way across: on a log axis, a star before this has its words on its right
_ROOM_FOR_COST, _ROOM_FOR_WORD = 0.45, 0.25  # of the way across a small chart, for the lowest cost's two labels
_FEW = 4  # curves; with no more than this, there is room to say what is wrong with a rate
_TINY, _HUGE = 1e-300, 1e300


@dataclass(frozen=True)
class CostView:
    """What the axes measure."""

    gap: bool = False
    log_steps: bool = False
    first: int = 0

    def heights(self, run: Run, steps: np.ndarray) -> Floats:
        values = run.gaps_at(steps) if self.gap else run.costs_at(steps)
        return np.fmin(np.maximum(values, _TINY if self.gap else 0), _HUGE)

    def line(self, run: Run, top: float = math.inf) -> Line:
        """The run's curve. One that leaves the chart for good ends where it crosses the `top`."""
        steps = drawn_steps(self.first, run.num_iters)
        heights = self.heights(run, steps)
        if heights[-1] <= top:
            return Line(step_positions(steps, self.log_steps), heights, steps)
        last = int(steps[_count_before_leaving(heights, top)])
        if last - self.first > len(steps[steps < last]):  # it leaves between two drawn steps, so look closer
            steps = np.union1d(steps[steps <= last], spread_steps(self.first, last, POINTS // 2))
            heights = self.heights(run, steps)
        kept = _count_before_leaving(heights, top) + 1
        x, y = step_positions(steps[:kept], self.log_steps), heights[:kept]
        if kept > 1:
            before, after, edge = np.log([*y[-2:], top]) if self.gap else (*y[-2:], top)
            share, (left, right) = (edge - before) / (after - before), x[-2:]
            x[-1] = left * (right / left) ** share if self.log_steps else left + (right - left) * share
        y[-1] = top
        return Line(x, y, steps[:kept])


@chart
def costs(
    runs: Sequence[Run] | Run,
    labels: Sequence[str] | None = None,
    styles: Sequence[Style] | None = None,
    *,
    gap: bool = False,
    log_steps: bool = False,
    first: int = 0,
) -> Spec:
    """Each run's cost from step `first` on, or with `gap` its cost above the minimum, on a log axis.

    The runs that work set the scale, and one that diverges leaves through the top. A star marks the first to converge.
    """
    curves = curves_of(runs, labels, styles)
    last = max(curve.run.num_iters for curve in curves)
    view = CostView(gap, log_steps, as_count(first, "The first step", last - 1, least=0))
    return cost_figure(curves, view)


def cost_figure(curves: Sequence[Curve], view: CostView, extra: Sequence[Spec] = (), beside: bool = True) -> Spec:
    """The first traces are the curves, in order, and the last are the `extra` ones.

    Each is named `beside` it where there is room, and otherwise in a legend.
    """
    runs = [curve.run for curve in curves]
    bottom, top = _gap_range(runs, view) if view.gap else _cost_range(runs, view)
    last = max(run.num_iters for run in runs)
    xaxis = steps_axis(view.first, last, view.log_steps)
    yaxis = log_axis("Cost above the minimum", bottom, top) if view.gap else axis("Cost", range=[bottom, top])

    lines = [view.line(run, top) for run in runs]
    winner = first_to_converge(curves, view)
    stars, taken = [], []
    floor_label_at, room = "start" if view.gap else "end", 1.0
    if winner:  # it is named at its star
        line = lines[curves.index(winner)]
        stars = [_star(winner, line, view, xaxis)]
        taken = [line, through_text(stars[0], xaxis, yaxis)]
        left, right = share_along(taken[-1].x, xaxis)
        if view.gap:  # the line's label is above it, where the words of an early star are too
            floor_label_at = "end" if "top" in stars[0]["textposition"] else "start"
        else:
            floor_label_at, room = ("start", left) if left > 1 - right else ("end", 1 - right)
    if not view.gap:  # the minimum's label is somewhere under its line
        under = np.full(2, runs[0].scaled.min_cost - 0.04 * (top - bottom))
        taken.append(Line(step_positions(np.array([view.first, last]), view.log_steps), under, np.zeros(2)))
    others = [at for at, curve in enumerate(curves) if beside and curve is not winner]
    judged = {_with_verdict(curves[at]) if len(curves) <= _FEW else curves[at]: at for at in others}
    labels = place_labels(list(judged), [lines[at] for at in judged.values()], xaxis, yaxis, taken) if judged else []
    names_alone = [replace(label, curve=curves[judged[label.curve]]) for label in labels]
    named = [winner, *(label.curve for label in names_alone)] if beside else []
    data = [_curve_trace(curve, line, top, curve not in named) for curve, line in zip(curves, lines, strict=True)]
    if any(line.y[-1] == top for line in lines):
        data.append(_exits(curves, lines, top))
    if labels:
        # The dots are invisible, because one could be taken for the end of a run.
        look = {"marker": {"size": 8, "color": "rgba(0,0,0,0)"}, "cliponaxis": False}
        data.append(answer(label_trace(labels) | look, label_trace(names_alone) | look))
    shapes = _floor(runs, view, bottom, top, floor_label_at, room)
    return figure([*data, *stars, *extra], xaxis, yaxis, shapes=shapes)


@lru_cache(maxsize=32)  # every stop of a slider needs the same ones
def drawn_steps(first: int, last: int) -> np.ndarray:
    """Enough for a smooth curve, and every step that the player stops at."""
    first, watched = min(first, last), watched_steps(last)
    return np.union1d(spread_steps(first, last, POINTS), watched[watched >= first])


def steps_axis(first: int, last: int, log_steps: bool) -> Spec:
    if not log_steps:
        spec = axis("Steps taken", range=padded(first, last, 0.02))
        return spec | {"dtick": 1} if last - first < 8 else spec
    spec = log_axis("Steps taken (log scale)", max(first, _STEP_ZERO) / 1.1, last * 1.1)
    if last / max(first, 1) >= 1e6:  # so many figures would not fit on a phone
        return spec | {"tickvals": [1, 1e3, 1e6, 1e9, 1e12], "ticktext": ["1", "1,000", "1 million", "1e9", "1e12"]}
    if first == 0:
        ticks = spec.get("tickvals", [1, 2, 5, 10])
        spec |= {"tickvals": [_STEP_ZERO, *ticks], "ticktext": ["0", *map(number, ticks)]}
    return spec


def step_positions(steps: np.ndarray, log_steps: bool) -> Floats:
    return np.maximum(steps, _STEP_ZERO) if log_steps else steps.astype(float)


def _count_before_leaving(heights: Floats, top: float) -> int:
    on_chart = np.flatnonzero(heights <= top)
    return int(on_chart[-1]) + 1 if len(on_chart) else 0


def _extremes(runs: Sequence[Run], view: CostView) -> tuple[float, float]:
    """The lowest and highest values worth showing. With nothing but diverging runs, that is room to see one rise."""
    working = [run for run in runs if not run.diverged]
    heights = [view.line(run).y for run in working or runs]
    if not working:
        return 0.0, 3 * min(float(each[0]) for each in heights)
    start = max(float(each[0]) for each in heights)
    peak = max(float(each.max()) for each in heights)  # momentum and mini-batches can rise before they fall
    return min(float(each.min()) for each in heights), min(peak, 3 * start)


def _gap_range(runs: Sequence[Run], view: CostView) -> tuple[float, float]:
    low, high = _extremes(runs, view)
    tolerance = min(run.scaled.tolerance for run in runs)
    return float(np.clip(low, tolerance / 100, tolerance / 5)) / 5, max(high, tolerance) * 8


def _cost_range(runs: Sequence[Run], view: CostView) -> tuple[float, float]:
    low, high = _extremes(runs, view)
    minimum = min(run.scaled.min_cost for run in runs)
    high = max(high, minimum + runs[0].scaled.tolerance)
    is_far_tail = view.first > 0 and low - minimum > 2 * (high - low) > 0
    bottom, top = padded(low if is_far_tail else minimum, high)
    room_for_labels = 0.1 * (top - bottom)
    room_to_leave = 0.1 * (top - bottom) if any(run.diverged for run in runs) else 0
    return bottom - room_for_labels, top + room_to_leave


def _floor(runs: Sequence[Run], view: CostView, bottom: float, top: float, place: str, room: float) -> list[Spec]:
    """The line that the runs are heading for, if they share one. Its label is as long as the `room` allows."""
    scaled = runs[0].scaled
    if any(abs(run.scaled.min_cost - scaled.min_cost) > 1e-3 * scaled.tolerance for run in runs):
        return []
    if view.gap:
        line = rule(scaled.tolerance, "converged", place=place)
        line["label"]["yanchor"] = "bottom"
        return [line]
    label = f"lowest cost {number(scaled.min_cost, 4)}"
    if scaled.min_cost >= bottom:
        label = label if room > _ROOM_FOR_COST else "lowest" if room > _ROOM_FOR_WORD else ""
        return [rule(scaled.min_cost, answer(f"\N{EM SPACE}{label}"), place=place)]
    return [rule(bottom + (top - bottom) * 0.1, answer(f"the {label} is further down ↓")) | {"line": {"width": 0}}]


def _with_verdict(curve: Curve) -> Curve:
    """Adds to a label that is only a rate, if that rate fails."""
    run = curve.run
    fault = "too large" if run.diverged else "too slow" if run.verdict is Verdict.UNFINISHED else ""
    return replace(curve, label=f"{curve.label}: {fault}") if fault and curve.label == in_full(run.alpha) else curve


def _curve_trace(curve: Curve, line: Line, top: float, in_legend: bool) -> Spec:
    name = literal(curve.label)
    trace = series(line.x, line.y, name, line=curve.style.line(), customdata=line.steps, meta=TIMELINE)
    trace |= {"hovertemplate": f"{COST_HOVER}<extra>{name}</extra>", "showlegend": in_legend}
    if line.y[-1] == top:  # the last point is where it crosses the top, which is no step's cost
        earlier = [trace["hovertemplate"]] * (len(line.x) - 1)
        trace["hovertemplate"] = [*earlier, f"leaves the chart<extra>{name}</extra>"]
    if in_legend:
        trace |= {"mode": "lines+markers", "marker": curve.style.marker() | {"maxdisplayed": 4}}
    return trace


def _exits(curves: Sequence[Curve], lines: Sequence[Line], top: float) -> Spec:
    """An arrowhead where each curve leaves through the top."""
    leaving = [(curve, line) for curve, line in zip(curves, lines, strict=True) if line.y[-1] == top]
    x = [line.x[-1] for _, line in leaving]
    arrows = {"symbol": "triangle-up", "size": 13, "color": [curve.style.colour for curve, _ in leaving]}
    more: Spec = {"meta": OUTCOME, "cliponaxis": False, "hoverinfo": "skip"}
    return series(x, [top] * len(x), mode="markers", marker=arrows, **more)


def first_to_converge(curves: Sequence[Curve], view: CostView) -> Curve | None:
    """The curve of the best run, if that converges within the steps that are shown."""
    best = best_run([curve.run for curve in curves])
    if best is None or best.verdict is not Verdict.CONVERGED or (best.steps_needed or 0) < view.first:
        return None
    return next(curve for curve in curves if curve.run is best)


def finish_point(run: Run, view: CostView) -> tuple[Floats, Floats]:
    """Where a run that converges does so."""
    step = np.array([int(run.steps_needed or 0)])
    # On a log axis, a run can fall right through the floor in its last step.
    lowest = run.scaled.tolerance / 20 if view.gap else 0
    return step_positions(step, view.log_steps), np.maximum(view.heights(run, step), lowest)


def _star(winner: Curve, line: Line, view: CostView, xaxis: Spec) -> Spec:
    """It names the first run to converge. While that is withheld, the name stands at the end of the curve."""
    step, (x, y) = np.array([int(winner.run.steps_needed or 0)]), finish_point(winner.run, view)
    look: Spec = {"textfont": font(winner.style.colour) | {"weight": 600}, "meta": OUTCOME, "cliponaxis": False}
    name = series(line.x[-1:], line.y[-1:], mode="text", text=[literal(winner.label, 28)], hoverinfo="skip", **look)
    space = "<br>" if view.gap and winner.label != in_full(winner.run.alpha) else " "  # a name is longer than a rate
    star = series(
        x,
        y,
        mode="markers+text",
        marker={"symbol": "star", "size": 15, "color": winner.style.colour},
        text=[f"{literal(winner.label, 28)}{space}takes {in_steps(step[0])}"],
        textposition=_side_of_star(float(share_along(x, xaxis)[0]), view.gap),
        customdata=step,
        hovertemplate=f"converged at step %{{customdata:,}}<extra>{literal(winner.label)}</extra>",
        **look,
    )
    return answer(star, name | {"textposition": "bottom left"})


def _side_of_star(share: float, gap: bool) -> str:
    """For a star this far across the chart. A curve goes on falling past it on a log axis, and otherwise lies flat."""
    if gap:
        return "bottom left" if share > _EARLY else "top right"
    if share < 0.25:
        return "bottom right"
    return "bottom left" if share > 0.85 else "bottom center"
