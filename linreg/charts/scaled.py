"""Charts of what scaling does to the features, and to gradient descent."""

import numpy as np

from linreg.arrays import Indices
from linreg.charts.answers import answer
from linreg.charts.bowl import path
from linreg.charts.columns import Bars, histogram_grid, name_ticks
from linreg.charts.cost_curves import CostView, cost_figure, costs, finish_point, first_to_converge
from linreg.charts.curves import curves_of
from linreg.charts.figure import Spec, Style, axis, chart, figure, font, padded, series
from linreg.descent import ScaledProblem, ScalingComparison, Verdict
from linreg.errors import InputError
from linreg.features import histogram
from linreg.problem import Problem
from linreg.scaling import SCALING_RULES, SCALINGS
from linreg.words.degrees import data_value
from linreg.words.names import listed
from linreg.words.numbers import about_steps, in_full

MOST_RANGES, MOST_COMPARED = 15, 4  # features
SCALING_STYLES = {scaling: Style.nth(index) for scaling, index in zip(SCALINGS, (4, 1, 0, 2), strict=True)}


@chart
def before_and_after(scaled: ScaledProblem) -> Spec:
    """The features' ranges without scaling and with it. Of more than four, it shows the two largest and smallest."""
    problem, half = scaled.problem, MOST_COMPARED // 2
    by_size = np.argsort(np.maximum(-problem.low, problem.high), kind="stable")
    shown = np.union1d(by_size[:half], by_size[-half:])
    before, after = _range_bars(scaled.rescaled("none"), shown), _range_bars(scaled, shown)
    names = _names_axis(scaled, shown)
    centre = ": 0 is the average" if SCALING_RULES[scaled.scaling].centres else ""
    titles = [
        {"text": f"<b>{words}</b>", "font": font(bars["marker"]["color"]), "yref": f"{panel} domain", "y": 1}
        | {"xref": "paper", "x": 0, "xanchor": "left", "yanchor": "bottom", "showarrow": False}
        for words, bars, panel in [("Before scaling", before, "y"), (f"After scaling{centre}", after, "y2")]
    ]
    return figure(
        [before, after | {"xaxis": "x2", "yaxis": "y2"}],
        _values_axis(before),
        names | {"domain": [0.64, 1]},
        xaxis2=_values_axis(after) | {"anchor": "y2"},
        yaxis2=names | {"domain": [0, 0.36], "anchor": "x2"},
        annotations=titles,
        margin={"l": 84, "r": 30, "t": 30, "b": 28, "pad": 4},
    )


@chart
def ranges(scaled: ScaledProblem) -> Spec:
    """From the least to the greatest value of each of the first fifteen features, under this scaling."""
    shown = np.arange(min(scaled.problem.n, MOST_RANGES))
    bars = _range_bars(scaled, shown)
    xaxis = _values_axis(bars, SCALING_RULES[scaled.scaling].title)
    return figure([bars], xaxis, _names_axis(scaled, shown), height=110 + 30 * len(shown))


@chart
def scaling_effect(comparison: ScalingComparison, scaling: str) -> Spec:
    """The cost without scaling and with this one, each at its fastest rate, with a mark where each converges."""
    trials, view = [comparison.trial("none"), comparison.trial(scaling)], CostView(log_steps=True)
    styles = [SCALING_STYLES[trial.scaled.scaling] for trial in trials]
    curves = curves_of([trial.fastest for trial in trials], [trial.title for trial in trials], styles)
    finishes = []
    for curve in curves:
        if curve.run.verdict is Verdict.CONVERGED and curve is not first_to_converge(curves, view):
            finish = series(
                *finish_point(curve.run, view), mode="markers+text", marker=Style(curve.style.colour).marker(12)
            )
            finish |= {"text": [about_steps(curve.run.steps_needed or 0)], "textposition": "top left"}
            finishes.append(answer(finish | {"textfont": font(curve.style.colour) | {"weight": 600}}))
    drawing = cost_figure(curves, view, finishes, beside=False)
    for trace in drawing["data"][: len(curves)]:  # shapes along a curve could be taken for those marks
        trace["mode"] = "lines"
    return drawing


@chart
def scalings(comparison: ScalingComparison, gap: bool = True) -> Spec:
    """The cost under each scaling, at that scaling's fastest rate."""
    runs = [trial.fastest for trial in comparison.trials]
    labels = [trial.title for trial in comparison.trials]
    return costs.spec(runs, labels, list(SCALING_STYLES.values()), gap=gap, log_steps=True)


@chart
def scaling_bowl(comparison: ScalingComparison, scaling: str) -> Spec:
    """One scaling's bowl on equal axes, so that its shape is the true one, with the path of its fastest rate."""
    run = comparison.trial(scaling).fastest
    return path.spec(run, [f"α = {in_full(run.alpha)}"], [SCALING_STYLES[scaling]], equal_axes=True, legend=False)


@chart
def scaled_histograms(problem: Problem, feature: str) -> Spec:
    """One feature under each scaling. Only the axis changes."""
    if feature not in problem.names:
        raise InputError(f"There is no feature named '{feature}'. Choose from {listed(problem.names, 8)}.")
    j = problem.names.index(feature)
    edges, counts = histogram(problem.X[:, j])
    panels = []
    for scaling, rule in SCALING_RULES.items():
        scaled = problem.scaled(scaling)
        panels.append(Bars(rule.title, (edges - scaled.offset[j]) / scaled.divisor[j], counts, {"nticks": 5}))
    return histogram_grid(panels)


def _range_bars(scaled: ScaledProblem, shown: Indices) -> Spec:
    low, high = scaled.transform([scaled.problem.low, scaled.problem.high])[:, shown]
    colour, digits = SCALING_STYLES[scaled.scaling].colour, None if scaled.scaling == "none" else 2
    return {
        "type": "bar",
        "orientation": "h",
        "y": np.arange(len(shown)),
        "base": low,
        "x": high - low,
        "width": 0.75,
        "marker": {"color": colour, "line": {"color": colour, "width": 1.5}},
        "text": [" to ".join(data_value(end, digits) for end in ends) for ends in zip(low, high, strict=True)],
        "textposition": "outside",
        "constraintext": "none",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }


def _values_axis(bars: Spec, title: str = "") -> Spec:
    """With room on the right for each bar's figures."""
    left, right = padded(min(bars["base"].min(), 0), max((bars["base"] + bars["x"]).max(), 0), 0.02)
    return axis(title, range=[left, right + 0.5 * (right - left)], nticks=5)


def _names_axis(scaled: ScaledProblem, shown: Indices) -> Spec:
    return axis("", range=[len(shown) - 0.5, -0.5], showgrid=False) | name_ticks(
        [scaled.problem.names[j] for j in shown]
    )
