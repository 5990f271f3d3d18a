"""The race between optimisers, and the noise of mini-batches."""

import math
from collections.abc import Sequence

import numpy as np

from linreg.charts.answers import answer
from linreg.charts.cost_curves import CostView, cost_figure, steps_axis
from linreg.charts.curves import OUTCOME, TIMELINE, Curve, curves_of
from linreg.charts.figure import GREY, Spec, Style, chart, figure, font, log_axis, rule, series
from linreg.charts.labels import Line
from linreg.charts.motion.frames import Frame, step_frames
from linreg.descent import BatchComparison, Race, Run
from linreg.descent.landscape import watched_steps
from linreg.words.names import counted
from linreg.words.optimisers import in_passes

_GAPS = CostView(gap=True, log_steps=True)
_MOST_NOISY_POINTS = 500
_LABEL_HEIGHT = 0.08  # of the axis


def race_styles(result: Race) -> list[Style]:
    return [Style.nth(index) for index in range(len(result.runs))]


@chart
def race(result: Race) -> Spec:
    """Each runner's cost above the minimum, against its steps or, after `by_passes()`, its passes over the rows."""
    curves = curves_of(result.runs, result.names, race_styles(result))
    drawing = _costs_by_passes(curves) if result.in_passes else cost_figure(curves, _GAPS, _with_zscores(result))
    for curve, trace in zip(curves, drawing["data"], strict=False):
        trace["line"] = answer(curve.style.line(3.5 if curve.label in result.leading else 1.5), curve.style.line())
        trace["legendgroup"] = curve.label  # in groups of one, no name takes the room of the longest
    drawing["layout"]["legend"] |= {"traceorder": "grouped", "tracegroupgap": 0}
    drawing["layout"]["shapes"] = [_tolerance_line(result.winner, "finish line")]
    return drawing


def _with_zscores(result: Race) -> list[Spec]:
    if result.with_zscores is None:
        return []
    curve = Curve(result.with_zscores, "with z-scores", Style(GREY, "star", "dash"))
    return [answer(_trace(curve, _GAPS.line(curve.run, math.inf), "step %{customdata:,}"))]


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


def race_frames(result: Race) -> list[Frame]:
    if not result.in_passes:
        return step_frames(max(run.num_iters for run in result.runs))
    whole = watched_steps(max(math.ceil(run.setup.passes_at(run.num_iters)) for run in result.runs))
    batched = max(result.runs, key=lambda run: run.setup.steps_per_pass).setup
    within_the_first = batched.passes_at(watched_steps(min(batched.steps_per_pass, batched.num_iters), 30))
    return [Frame(passes, f"After {in_passes(passes)}") for passes in np.union1d(whole, within_the_first).tolist()]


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
    xaxis, floor = steps_axis(0, result.followed.num_iters, False), _tolerance_line(result.followed, "converged")
    drawing = figure([*data, _names_at_the_end(curves, yaxis)], xaxis, yaxis, shapes=[floor])
    drawing["layout"]["margin"]["r"] = 76
    return drawing


def _peaks(run: Run) -> np.ndarray:
    steps = np.arange(1, run.num_iters + 1)
    size = math.ceil(len(steps) / _MOST_NOISY_POINTS)
    groups = np.pad(steps, (0, -len(steps) % size), mode="edge").reshape(-1, size)
    highest = run.gaps_at(groups.ravel()).reshape(groups.shape).argmax(axis=1)
    return np.append(0, groups[np.arange(len(groups)), highest])


def _names_at_the_end(curves: Sequence[Curve], yaxis: Spec) -> Spec:
    """Each at the height of its late gap. Names that would overlap are moved down from the top."""
    low, high = yaxis["range"]
    curves, room = sorted(curves, key=lambda curve: -curve.run.late_gap), _LABEL_HEIGHT * (high - low)
    heights: list[float] = []
    for below, curve in zip(range(len(curves) - 1, -1, -1), curves, strict=True):
        own = max(math.log10(max(curve.run.late_gap, 1e-300)), low + below * room)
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
    look = {"line": curve.style.line(), "marker": curve.style.marker() | {"maxdisplayed": 4}}
    return series(
        line.x, line.y, curve.label, "lines+markers", customdata=line.steps, meta=TIMELINE, hovertemplate=hover, **look
    )


def _tolerance_line(run: Run, label: str) -> Spec:
    line = rule(run.scaled.tolerance, label, place="start")
    line["label"]["yanchor"] = "bottom"
    return line
