"""The race between optimisers, and the noise of mini-batches."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linreg.charts.answers import answer
from linreg.charts.cost_curves import CostView, cost_figure, steps_axis
from linreg.charts.curves import OUTCOME, TIMELINE, Curve, curves_of
from linreg.charts.figure import GREY, Spec, Style, chart, figure, font, log_axis, rule, series
from linreg.charts.labels import Line
from linreg.charts.motion.frames import Frame, step_frames
from linreg.descent import BatchComparison, Race, Run
from linreg.descent.history import last_tenth
from linreg.descent.landscape import watched_steps
from linreg.words.noise import batch_name
from linreg.words.race import in_passes
from linreg.words.rates import gap_text

_GAPS = CostView(gap=True)
_MOST_NOISY_POINTS = 500
_LABEL_HEIGHT = 0.065  # of the axis


def race_styles(result: Race) -> list[Style]:
    return [Style.nth(index) for index in range(len(result.runs))]


@chart
def race(result: Race) -> Spec:
    """Each runner's cost above the minimum, against its steps or, after `by_passes()`, its passes over the rows."""
    if result.in_passes:
        return _with_close_legend(_costs_by_passes(result))
    curves = curves_of(result.runs, result.names, race_styles(result))
    if result.with_zscores:
        curves.append(Curve(result.with_zscores, "with z-scores", Style(GREY, "star", "dash")))
    drawing = cost_figure(curves, CostView(gap=True, log_steps=True))
    for curve, trace in zip(curves, drawing["data"], strict=False):
        is_leading = curve.label in result.leading
        trace["line"] = answer(curve.style.line(3.5 if is_leading else 1.5), curve.style.line())
    drawing["layout"]["shapes"] = [_finish_line(result.winner)]
    return _with_close_legend(drawing)


def _with_close_legend(drawing: Spec) -> Spec:
    """In groups of one, the legend's names run on. Otherwise each takes the room of the longest."""
    for trace in drawing["data"]:
        if trace["showlegend"]:
            trace["legendgroup"] = trace["name"]
    drawing["layout"]["legend"] |= {"traceorder": "grouped", "tracegroupgap": 0}
    return drawing


def _costs_by_passes(result: Race) -> Spec:
    curves = curves_of(result.runs, result.names, race_styles(result))
    yaxis, top = _gap_axis(result.runs)
    start = min(float(run.setup.passes_at(1)) for run in result.runs) / 2  # where pass 0 is drawn on the log axis
    end = max(float(run.setup.passes_at(run.num_iters)) for run in result.runs)
    data = []
    for curve in curves:
        line = _GAPS.line(curve.run, top)
        passes = curve.run.setup.passes_at(line.steps)
        x, y = np.maximum(passes, start), line.y
        if not curve.run.setup.batch_size and len(x) > 1:  # nothing moves until the first pass is over
            x, y, passes = np.insert(x, 1, 1), np.insert(y, 1, y[0]), np.insert(passes, 1, 1)
        data.append(_trace(curve, Line(x, y, passes), "pass %{customdata:,.3~r}"))
    xaxis = log_axis("Passes over the data (log scale)", start / 1.1, end * 1.1)
    return figure(data, xaxis, yaxis, shapes=[_finish_line(result.winner)])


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
    """Each batch size's cost above the minimum. A bar over the last tenth marks the highest that it gets there."""
    names = [batch_name(run.setup.batch_size) for run in result.runs]
    curves = curves_of(result.runs, names, noise_styles(result))
    yaxis, top = _gap_axis(result.runs)
    last, tolerance = result.followed.num_iters, result.followed.scaled.tolerance
    data = []
    for curve in curves:
        steps = _peaks(curve.run)
        line = Line(steps.astype(float), np.minimum(_GAPS.heights(curve.run, steps), 10 * top), steps)
        width = 2.6 if curve.run == result.followed else 1.3
        data.append(_trace(curve, line, "step %{customdata:,}") | {"line": curve.style.line(width)})
    xaxis = steps_axis(0, last, log_steps=False) | {"range": [-0.02 * last, 1.14 * last]}
    levels = _levels([curve for curve in curves if curve.run.steps_needed is None and not curve.run.diverged], yaxis)
    return _with_close_legend(
        figure([*data, *map(answer, levels)], xaxis, yaxis, shapes=[rule(tolerance, "converged", place="start")])
    )


def _peaks(run: Run) -> np.ndarray:
    """The steps to draw: of each few in a row, the one with the highest cost, so that no peak is lost."""
    steps = np.arange(1, run.num_iters + 1)
    size = math.ceil(len(steps) / _MOST_NOISY_POINTS)
    groups = np.pad(steps, (0, -len(steps) % size), mode="edge").reshape(-1, size)
    highest = run.gaps_at(groups.ravel()).reshape(groups.shape).argmax(axis=1)
    return np.append(0, groups[np.arange(len(groups)), highest])


def _levels(curves: Sequence[Curve], yaxis: Spec) -> list[Spec]:
    """Each run's late gap, as a bar and a figure. Figures that would overlap are moved up."""
    low, high = yaxis["range"]
    traces, clear_from = [], low
    for curve in sorted(curves, key=lambda curve: curve.run.late_gap):
        gap, late = max(curve.run.late_gap, 10.0**low), last_tenth(curve.run.num_iters)
        height = max(math.log10(gap), clear_from)
        clear_from = height + _LABEL_HEIGHT * (high - low)
        ends, look = [late[0], late[-1], 1.015 * late[-1]], replace(curve.style, dash="solid").line(1.5)
        words: Spec = {"text": ["", "", f" {gap_text(curve.run.late_gap)}"], "textposition": "middle right"}
        words |= {"textfont": font(curve.style.colour) | {"weight": 600}, "cliponaxis": False, "meta": OUTCOME}
        traces.append(series(ends, [gap, gap, 10**height], mode="lines+text", line=look, hoverinfo="skip", **words))
    return traces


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


def _finish_line(run: Run) -> Spec:
    return rule(run.scaled.tolerance, "finish line", place="start")
