"""Three charts of a penalty's path: the fit, the errors and the weights. In each, the last trace follows λ."""

import math

import numpy as np

from linreg.arrays import Floats
from linreg.charts.error_curves import ErrorCurves, cursor, zones
from linreg.charts.figure import DRAGGED_COLOUR, GREY, Spec, Style, axis, chart, cloud, figure, literal, padded, series
from linreg.charts.polynomials import CurveArea
from linreg.features.summary import drawn_rows
from linreg.fit.penalties.path import PenaltyPath
from linreg.polynomial.degrees import Powers
from linreg.problem import with_rows
from linreg.words.numbers import number

MOST_PENALISED_WEIGHTS = 20
MOST_MOVING_ROWS = 150  # each is in every frame of the slider

_MOST_NAMES = 6
_LINEAR_UP_TO = 20  # times a typical weight; larger weights make the axis logarithmic


@chart
def penalty_fit(path: PenaltyPath, lambda_: float | None = None) -> Spec:
    """At this λ or the best: the curve through the points for powers of x, or else predicted against actual."""
    (predicted,) = drawn_predictions(path, path.at(_chosen(path, lambda_)).weights)
    if isinstance(path.problem, Powers):
        area = CurveArea(path.problem.degrees)
        plain = area.curve(area.degrees.curves[path.problem.n], "no penalty", Style(GREY, dash="dot").line(2))
        return area.figure(
            [area.points(), plain, area.curve(predicted, "with the penalty", Style(DRAGGED_COLOUR).line(3))]
        )
    problem = with_rows(path.scaled)
    actual = problem.y[drawn_rows(problem.m, MOST_MOVING_ROWS)]
    every = np.append(actual, drawn_predictions(path, path.weights))
    ends = padded(every.min(), every.max())
    perfect = series(ends, ends, "a perfect prediction", line=Style(GREY, dash="dash").line(1.2), hoverinfo="skip")
    xaxis = axis(f"Actual {literal(problem.target, 30)}", range=ends)
    return figure([perfect, cloud(actual, predicted, colour=DRAGGED_COLOUR)], xaxis, axis("Predicted", range=ends))


def drawn_predictions(path: PenaltyPath, weights: Floats) -> Floats:
    """What `penalty_fit` draws for each row of scaled weights."""
    if isinstance(path.problem, Powers):
        return CurveArea(path.problem.degrees).drawable(path.problem.curves(weights / path.scaled.divisor))
    problem = with_rows(path.scaled)
    return path.predictions(problem.X[drawn_rows(problem.m, MOST_MOVING_ROWS)], weights)


@chart
def penalty_errors(path: PenaltyPath, lambda_: float | None = None) -> Spec:
    """Training and validation error against λ, with a star at the best and a line at this λ or the best."""
    curves = ErrorCurves(path.lambdas, path.training_errors, path.errors)
    marks = curves.star(path.best_index), cursor(_chosen(path, lambda_), curves.ends)
    verdicts = [finding.judgement for finding in path.compared(path.fits)]
    return curves.figure(_lambda_axis(path), *marks, zones=zones(verdicts, "too weak", "too strong"), mode="lines")


@chart
def penalty_weights(path: PenaltyPath, lambda_: float | None = None) -> Spec:
    """The scaled weights against λ. The 20 that matter most at the best λ are drawn, and the first six are named."""
    problem, varying = path.problem, path.problem.varying
    spreads = (problem.std / path.scaled.divisor)[varying]
    effects = abs(path.weights[:, varying]) * spreads
    columns = varying[np.lexsort((-effects.sum(axis=0), -effects[path.best_index]))[:MOST_PENALISED_WEIGHTS]]
    weights = heights = path.weights[:, columns]
    title, ticks = "Weight" if path.scaled.scaling == "none" else "Scaled weight", {}
    typical = problem.target_std / spreads.max()  # the least weight that could explain all of the target
    if abs(weights).max() > _LINEAR_UP_TO * typical:
        # arcsinh is a straight line near 0, and a logarithm on both sides of that.
        sizes = _powers_of_ten(typical * 3, abs(weights).max(), 3)
        values = np.concatenate([-sizes, [0], sizes])
        title, heights = f"{title} (log scale)", np.arcsinh(weights / typical)
        ticks = {"tickvals": np.arcsinh(values / typical), "ticktext": [number(value, 1) for value in values]}

    lines = []
    for rank, j in enumerate(columns):
        name, is_named = literal(problem.names[j], 24), rank < _MOST_NAMES
        line = Style.nth(rank).line(2) if is_named else Style(GREY).line(0.7)
        hover = {"customdata": weights[:, rank], "hovertemplate": f"{name}: %{{customdata:,.4~g}}<extra></extra>"}
        lines.append(series(path.lambdas, heights[:, rank], name if is_named else "", line=line) | hover)
    ends = padded(min(heights.min(), 0), max(heights.max(), 0))
    yaxis = axis(title, range=ends, zeroline=True, **ticks)
    return figure([*lines, cursor(_chosen(path, lambda_), ends)], _lambda_axis(path), yaxis)


def _chosen(path: PenaltyPath, lambda_: float | None) -> float:
    return path.best if lambda_ is None else lambda_


def _lambda_axis(path: PenaltyPath) -> Spec:
    values, ends = _powers_of_ten(path.lambdas[0], path.lambdas[-1], 4), np.log10(path.lambdas[[0, -1]])
    ticks = {"tickvals": values, "ticktext": [number(value, 1) for value in values]}
    return axis("Penalty strength λ", type="log", range=padded(ends[0], ends[1], 0.5 / len(path.lambdas)), **ticks)


def _powers_of_ten(low: float, high: float, most: int) -> Floats:
    first, last = math.ceil(math.log10(low)), math.floor(math.log10(high))
    return np.array([10.0**power for power in range(last, first - 1, -max(math.ceil((last - first + 1) / most), 1))])
