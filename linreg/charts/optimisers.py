"""The race between optimisers, and the noise of mini-batches."""

import math
from collections.abc import Sequence

import numpy as np

from linreg.charts.answers import answer
from linreg.charts.cost_curves import CostView, cost_figure, steps_axis
from linreg.charts.curves import OUTCOME, TIMELINE, Curve, curves_of
from linreg.charts.figure import GREY, Spec, Style, axis, chart, figure, font, log_axis, rule, series
from linreg.charts.labels import Line
from linreg.descent import BatchComparison, Race, Run
from linreg.descent.history import last_tenth
from linreg.descent.ranking import known_steps
from linreg.words.names import counted
from linreg.words.numbers import number

_GAPS = CostView(gap=True, log_steps=True)
_MOST_NOISY_POINTS = 500
_LABEL_HEIGHT = 0.07  # of the axis


def race_styles(result: Race) -> list[Style]:
    return [Style.nth(index) for index in range(len(result.runs))]


@chart
def race(result: Race) -> Spec:
    """Each runner's cost above the minimum, against its steps or, after `by_passes()`, its passes over the rows."""
    curves = curves_of(result.runs, result.labels, race_styles(result))
    if result.in_passes:
        drawing = _costs_by_passes(curves)
    else:
        drawing = cost_figure(curves, _GAPS, _comparisons(result, curves[0]), beside=False)
    for index, curve in enumerate(curves):
        plain = drawing["data"][index] | {"mode": "lines"}
        stress = {"line": curve.style.line(3.5)} if curve.run in result.leading else {"opacity": 0.25}
        drawing["data"][index] = answer(plain | stress, plain)
    drawing["layout"]["shapes"] = [_tolerance_line(result.winner, "finish line")]
    return drawing


def _comparisons(result: Race, plain: Curve) -> list[Spec]:
    """What the finding sets beside the winner: plain descent's finish, and its run with z-scores."""
    traces = []
    if plain.run != result.winner and plain.run.verdict == "converged":
        is_far_right = plain.run.num_iters > result.num_iters
        traces.append(_name_at(plain, known_steps(plain.run), "top left" if is_far_right else "top right"))
    if result.with_zscores:
        scaled = Curve(result.with_zscores, "with z-scores", Style(GREY, dash="dash"))
        traces += [_trace(scaled, _GAPS.line(scaled.run, math.inf), "step %{customdata:,}")]
        traces += [_name_at(scaled, known_steps(scaled.run) * 2 // 3, "middle right")]
    return [answer(trace) for trace in traces]


def _name_at(curve: Curve, step: float, side: str) -> Spec:
    look: Spec = {"marker": Style(curve.style.colour).marker(9), "textfont": font(curve.style.colour) | {"weight": 600}}
    look |= {"text": [curve.label], "textposition": side, "meta": OUTCOME, "hoverinfo": "skip", "cliponaxis": False}
    height = max(curve.run.gaps_at(step)[0], curve.run.scaled.tolerance / 20)  # a last step can fall off the chart
    return series([max(step, 1)], [height], mode="markers+text", **look)


def _costs_by_passes(curves: Sequence[Curve]) -> Spec:
    runs = [curve.run for curve in curves]
    yaxis, top = _gap_axis(runs)
    start = min(float(run.setup.passes_at(1)) for run in runs) / 2  # where pass 0 is drawn on the log axis
    end = max(float(run.setup.passes_at(run.num_iters)) for run in runs)
    data = []
    for curve in curves:
        line = _GAPS.line(curve.run, top)
        passes = curve.run.setup.passes_at(line.steps)
        x, y = np.maximum(passes, start), line.y
        if not curve.run.setup.batch_size and len(x) > 1:  # nothing moves until the first pass is over
            x, y, passes = np.insert(x, 1, 1), np.insert(y, 1, y[0]), np.insert(passes, 1, 1)
        data.append(_trace(curve, Line(x, y, passes), "pass %{customdata:,.3~r}"))
    return figure(data, log_axis("Passes over the data (log scale)", start / 1.1, end * 1.1), yaxis)


def standings(result: Race) -> Spec:
    """A bar for each runner that converges, as long as the steps or passes that it needs, with the winner on top."""

    def needed(curve: Curve) -> float:
        steps = known_steps(curve.run)
        return float(curve.run.setup.passes_at(steps)) if result.in_passes and steps < math.inf else steps

    curves = curves_of(result.runs, result.labels, race_styles(result))
    curves.sort(key=lambda curve: (needed(curve), curve.run != result.winner))
    lengths = [math.log1p(needed(curve)) if needed(curve) < math.inf else 0 for curve in curves]
    words = [number(round(needed(each), 2), 12) if needed(each) < math.inf else each.run.verdict for each in curves]
    names = [f'{curve.label} <span style="color:{curve.style.colour}">●</span>' for curve in curves]
    bars: Spec = {"type": "bar", "orientation": "h", "x": lengths, "y": names}
    bars |= {"marker": {"color": [curve.style.colour for curve in curves]}, "hoverinfo": "skip"}
    bars |= {"text": words, "textposition": "outside", "constraintext": "none"}
    xaxis = {"range": [0, 1.7 * max(lengths) or 1], "visible": False}  # with room for the words
    drawing = figure([bars], xaxis, axis("", autorange="reversed", showgrid=False))
    drawing["layout"]["margin"] |= {"l": 155, "r": 0}
    return drawing


def noise_styles(result: BatchComparison) -> list[Style]:
    batched = len(result.runs) - 1
    return [*(Style.ranked(rank, batched) for rank in range(batched)), Style(GREY, "star")]


@chart
def noise(result: BatchComparison) -> Spec:
    """Each batch size's cost above the minimum. Of each few steps, the highest cost is drawn, so no peak is lost."""
    names = [counted(size, "row") if (size := run.setup.batch_size) else "all rows" for run in result.runs]
    curves = curves_of(result.runs, names, noise_styles(result))
    yaxis, top = _gap_axis(result.runs)
    data = []
    for curve in curves:
        steps = _peaks(curve.run)
        line = Line(steps.astype(float), np.minimum(_GAPS.heights(curve.run, steps), 10 * top), steps)
        look = {"line": curve.style.line(3 if curve.run == result.followed else 1.2), "showlegend": False}
        data.append(_trace(curve, line, "step %{customdata:,}") | look)
    # Only the last to converge is named where it does so, as others would be too near it.
    converged = [curve for curve in curves if curve.run.verdict == "converged"][-1:]
    for curve in converged:
        step = known_steps(curve.run)
        data.append(_name_at(curve, step, "bottom left" if step > curve.run.num_iters / 3 else "bottom right"))
    data.append(_names_at_the_end([curve for curve in curves if curve not in converged], yaxis))
    xaxis, floor = steps_axis(0, result.followed.num_iters, False), _tolerance_line(result.followed, "converged")
    drawing = figure(data, xaxis, yaxis, shapes=[floor])
    drawing["layout"]["margin"]["r"] = 76
    return drawing


def _peaks(run: Run) -> np.ndarray:
    steps = np.arange(1, run.num_iters + 1)
    size = math.ceil(len(steps) / _MOST_NOISY_POINTS)
    groups = np.pad(steps, (0, -len(steps) % size), mode="edge").reshape(-1, size)
    highest = run.gaps_at(groups.ravel()).reshape(groups.shape).argmax(axis=1)
    return np.append(0, groups[np.arange(len(groups)), highest])


def _names_at_the_end(curves: Sequence[Curve], yaxis: Spec) -> Spec:
    """Each at its curve's usual height near the end. Names that would overlap are moved apart."""
    low, high = yaxis["range"]
    usual = {each.label: np.median(_GAPS.heights(each.run, last_tenth(each.run.num_iters))) for each in curves}
    curves, room = sorted(curves, key=lambda curve: -usual[curve.label]), _LABEL_HEIGHT * (high - low)
    heights: list[float] = []
    for place, curve in enumerate(curves, 1):
        own = max(math.log10(usual[curve.label]), low + (len(curves) - place) * room)
        heights.append(min(own, heights[-1] - room if heights else high))
    words: Spec = {"text": [f"  {curve.label}" for curve in curves], "textposition": "middle right"}
    words |= {"textfont": font([curve.style.colour for curve in curves]) | {"weight": 600}, "cliponaxis": False}
    ends = [curve.run.num_iters for curve in curves]
    return series(ends, 10 ** np.array(heights), mode="text", meta=OUTCOME, hoverinfo="skip", **words)


def _gap_axis(runs: Sequence[Run]) -> tuple[Spec, float]:
    """From below the tolerance to above the start and every late gap; and its top."""
    tolerance = runs[0].scaled.tolerance
    late_gaps = [run.late_gap for run in runs if not run.diverged]
    top = 8 * max(float(runs[0].gaps_at(0)[0]), tolerance, *late_gaps)
    return log_axis("Cost above the minimum", tolerance / 100, top), top


def _trace(curve: Curve, line: Line, when: str) -> Spec:
    hover = f"{when}<br>%{{y:,.6~g}}<extra>{curve.label}</extra>"
    look: Spec = {"line": curve.style.line(), "hovertemplate": hover}
    return series(line.x, line.y, curve.label, customdata=line.steps, meta=TIMELINE, **look)


def _tolerance_line(run: Run, label: str) -> Spec:
    line = rule(run.scaled.tolerance, label, place="start")
    line["label"]["yanchor"] = "bottom"
    return line
