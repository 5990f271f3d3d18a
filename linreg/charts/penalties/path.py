"""Three charts of a penalty's path: the fit, the errors and the weights. In each, the last trace follows λ."""

import math

import numpy as np

from linreg.arrays import Floats, largest
from linreg.charts.error_curves import ErrorCurves
from linreg.charts.figure import (
    BLUE,
    GREY,
    HAND,
    Spec,
    Style,
    axis,
    chart,
    cloud,
    cloud_note,
    figure,
    font,
    literal,
    padded,
    series,
    tint,
)
from linreg.charts.polynomials import CurveArea
from linreg.features.summary import drawn_rows
from linreg.fit.penalties.path import PenaltyFits, PenaltyPath
from linreg.polynomial.powers import Powers
from linreg.problem import Problem
from linreg.words.numbers import number

MOST_PENALISED_WEIGHTS = 20

_MOVING_ROWS = 150  # each is in every frame of the slider
_LINEAR_UP_TO = 20  # times a typical weight; larger weights make the axis logarithmic
_MOST_NAMES, _LONGEST_NAME = 6, 14
_LABEL_HEIGHT, _LETTER_WIDTH = 0.075, 0.033  # of the chart, on a phone


@chart
def penalty_fit(path: PenaltyPath, lambda_: float | None = None) -> Spec:
    """At this λ or the best: the curve through the points for powers of x, or else predicted against actual."""
    return _drawn(fit_panel(path), lambda_)


@chart
def penalty_errors(path: PenaltyPath, lambda_: float | None = None) -> Spec:
    """Training and validation error against λ, with a star at the best."""
    return _drawn(ErrorsPanel(path), lambda_)


@chart
def penalty_weights(path: PenaltyPath, lambda_: float | None = None) -> Spec:
    """The scaled weights against λ, the largest named at this λ or the best. Of many, 20 are drawn."""
    return _drawn(WeightsPanel(path), lambda_)


def penalty_note(path: PenaltyPath) -> str:
    """What to say if the chart of the fit does not draw each row."""
    return cloud_note(len(fit_panel(path).rows), path.problem.m)


class CurvePanel:
    def __init__(self, path: PenaltyPath, powers: Powers) -> None:
        self.path, self.powers, self.area = path, powers, CurveArea(powers.degrees)
        self.rows = self.area.rows

    def figure(self) -> Spec:
        area, exact = self.area, self.powers.degrees.curves[self.powers.n]
        plain = area.curve(exact, "no penalty", Style(BLUE, dash="dot").line(1.8))
        spec = area.figure([plain, area.curve(exact, "with the penalty", Style(HAND).line(3))])
        spec["data"].insert(0, spec["data"].pop())  # the points, so that the penalised curve is last
        return spec

    def moving(self, fits: PenaltyFits) -> list[Spec]:
        return [{"y": y} for y in self.area.drawable(self.powers.curves(fits.weights / self.path.scaled.divisor))]


class ScatterPanel:
    def __init__(self, path: PenaltyPath, problem: Problem) -> None:
        self.path, self.problem, self.rows = path, problem, drawn_rows(problem.m, _MOVING_ROWS)

    def figure(self) -> Spec:
        actual = self.problem.y[self.rows]
        every = np.append(actual, self.path.predictions(self.problem.X[self.rows], self.path.weights))
        ends = padded(every.min(), every.max())
        perfect = series(ends, ends, "a perfect prediction", line=Style(GREY, dash="dash").line(1.2), hoverinfo="skip")
        xaxis = axis(f"Actual {literal(self.problem.target, 30)}", range=ends)
        return figure([perfect, cloud(actual, actual, colour=HAND)], xaxis, axis("Predicted", range=ends))

    def moving(self, fits: PenaltyFits) -> list[Spec]:
        return [{"y": predicted} for predicted in self.path.predictions(self.problem.X[self.rows], fits.weights)]


def fit_panel(path: PenaltyPath) -> CurvePanel | ScatterPanel:
    if isinstance(path.problem, Powers):
        return CurvePanel(path, path.problem)
    assert isinstance(path.problem, Problem)
    return ScatterPanel(path, path.problem)


class ErrorsPanel:
    def __init__(self, path: PenaltyPath) -> None:
        self.path = path

    def figure(self) -> Spec:
        path = self.path
        curves = ErrorCurves(path.lambdas, path.training_errors, path.errors)
        return curves.figure(_lambda_axis(path), curves.star(path.best_index), curves.cursor(1), mode="lines")

    def moving(self, fits: PenaltyFits) -> list[Spec]:
        return [{"x": np.full(2, lambda_)} for lambda_ in fits.lambdas]


class WeightsPanel:
    def __init__(self, path: PenaltyPath) -> None:
        self.path, problem = path, path.problem
        spreads = (problem.std / path.scaled.divisor)[problem.varying]
        effects = abs(path.weights[:, problem.varying]) * spreads
        ranking = np.lexsort((-effects.sum(axis=0), -effects[path.best_index]))
        self.columns = np.sort(problem.varying[ranking[:MOST_PENALISED_WEIGHTS]])
        self.styles = [Style.nth(index) for index in range(len(self.columns))]
        self.weights = path.weights[:, self.columns]
        self.typical = problem.target_std / spreads.max()  # the least weight that could explain all of the target
        self.is_linear = abs(self.weights).max() <= _LINEAR_UP_TO * self.typical
        heights = self._heights(self.weights)
        self.ends = padded(min(heights.min(), 0), max(heights.max(), 0))
        self.names = [problem.names[j] for j in self.columns]
        name_width = _LETTER_WIDTH * (1 + min(max(map(len, self.names)), _LONGEST_NAME))
        self.room_until = np.quantile(path.lambdas, 1 - name_width)  # for the names, to the right of the cursor

    def figure(self) -> Spec:
        paths = [
            series(
                self.path.lambdas,
                self._heights(weights),
                line=style.line(1.6) | {"color": tint(style.colour, 0.9 if len(self.names) <= _MOST_NAMES else 0.4)},
                customdata=weights,
                hovertemplate=f"{literal(name)}: %{{customdata:,.4~g}}<extra></extra>",
            )
            for name, weights, style in zip(self.names, self.weights.T, self.styles, strict=True)
        ]
        looks: Spec = {"marker": {"opacity": 1, "line": {"width": 0}}, "textfont": font() | {"weight": 600}}
        cursor = series([], [], mode="lines+markers+text", line=Style(HAND).line(2), hoverinfo="skip", **looks)
        return figure([*paths, cursor], _lambda_axis(self.path), self._axis() | {"range": self.ends, "zeroline": True})

    def moving(self, fits: PenaltyFits) -> list[Spec]:
        heights = self._heights(fits.weights[:, self.columns])
        return [self._cursor_at(lambda_, each) for lambda_, each in zip(fits.lambdas, heights, strict=True)]

    def _cursor_at(self, lambda_: float, heights: Floats) -> Spec:
        """Its points are its two ends, a dot for each of the largest weights, and then a name near each dot."""
        named = [at for at in largest(abs(heights), _MOST_NAMES) if heights[at]]
        named.sort(key=heights.__getitem__)
        colours = [HAND, HAND, *(self.styles[at].colour for at in named * 2)]
        return {
            "x": np.full(len(colours), lambda_),
            "y": np.concatenate([self.ends, heights[named], self._spread_out(heights[named])]),
            "text": [""] * (2 + len(named)) + [f"\N{EN SPACE}{literal(self.names[at], _LONGEST_NAME)}" for at in named],
            "textposition": "middle right" if lambda_ < self.room_until else "middle left",
            "textfont.color": colours,
            "marker.color": colours,
            "marker.size": [0, 0, *[6] * len(named), *[0] * len(named)],
        }

    def _spread_out(self, heights: Floats) -> Floats:
        """Rising heights, moved apart until their names neither overlap nor leave the panel."""
        low, high = self.ends
        gap = _LABEL_HEIGHT * (high - low)
        stack = gap * np.arange(len(heights))
        pushed_up = np.maximum.accumulate(heights - stack)
        pushed_down = np.minimum.accumulate((heights - stack)[::-1])[::-1]
        return np.clip((pushed_up + pushed_down) / 2, low + gap / 2, high + gap / 2 - gap * len(heights)) + stack

    def _heights(self, weights: Floats) -> Floats:
        """Logarithmic on both sides of a linear stretch around 0, where weights span many powers of ten."""
        return weights if self.is_linear else np.arcsinh(weights / self.typical)

    def _axis(self) -> Spec:
        title = "Weight" if self.path.scaled.scaling == "none" else "Scaled weight"
        if self.is_linear:
            return axis(title)
        first, last = math.ceil(math.log10(self.typical)), math.floor(math.log10(abs(self.weights).max()))
        stride = math.ceil((last - first + 1) / 3)
        sizes = [10.0**power for power in range(first + stride - 1, last + stride, stride)]
        ticks = np.array([*(-size for size in sizes), 0.0, *sizes])
        labels = [number(tick, 1, grouped=False) for tick in ticks]
        return axis(f"{title} (log scale)", tickvals=self._heights(ticks), ticktext=labels)


def _drawn(panel: CurvePanel | ScatterPanel | ErrorsPanel | WeightsPanel, lambda_: float | None) -> Spec:
    spec, (values,) = panel.figure(), panel.moving(panel.path.at(panel.path.best if lambda_ is None else lambda_))
    moved = spec["data"][-1]
    for name, value in values.items():
        part, _, key = name.partition(".")
        moved[part] = moved[part] | {key: value} if key else value
    return spec


def _lambda_axis(path: PenaltyPath) -> Spec:
    first, last = np.log10(path.lambdas[[0, -1]])
    stride = math.ceil((last - first) / 4)
    ticks = [10.0**power for power in range(stride * math.ceil(first / stride), math.floor(last) + 1, stride)]
    labels = {"tickvals": ticks, "ticktext": [number(tick, 1, grouped=False) for tick in ticks], "tickangle": 0}
    return axis("λ, from a weak penalty to a strong one", type="log", range=padded(first, last, 0.03), **labels)
