"""The fit itself: a curve through the points for powers of x, and otherwise predicted against actual."""

import numpy as np

from linreg.arrays import Floats
from linreg.charts.figure import BLUE, GREY, HAND, Spec, Style, axis, cloud, font, literal, padded, series
from linreg.charts.penalties.panel import Parts
from linreg.features.summary import drawn_rows
from linreg.fit.penalties.path import PenaltyFits, PenaltyPath
from linreg.polynomial.powers import Powers
from linreg.problem import Problem

_MOVING_ROWS = 150  # each is redrawn in every frame of a drag
_CURVE_POINTS = 160


class CurvePanel:
    def __init__(self, path: PenaltyPath, powers: Powers) -> None:
        self.path, self.powers, self.degrees = path, powers, powers.degrees
        self.rows = drawn_rows(powers.m)
        # Closer together at the ends, where a high degree swings most.
        shares = (1 - np.cos(np.linspace(0, np.pi, _CURVE_POINTS))) / 2
        self.x = self.degrees.low + shares * (self.degrees.high - self.degrees.low)
        self.ends = powers.factor.low[-1], powers.factor.high[-1]

    def parts(self) -> Parts:
        degrees = self.degrees
        curve = series(self.x, [], line=Style(HAND).line(), hoverinfo="skip")
        xaxis = axis(literal(degrees.name, 28), range=padded(degrees.low, degrees.high, 0.04))
        yaxis = axis(literal(degrees.target, 28), range=padded(*self.ends, 0.25))
        (unpenalised,) = self.moving(self.path.at(0))
        plain = series(self.x, unpenalised["y"], line=Style(BLUE, dash="dot").line(1.6), hoverinfo="skip")
        top_middle = [(degrees.low + degrees.high) / 2], padded(*self.ends, 0.18)[1:]
        key = series(*top_middle, mode="text", text=["dotted: no penalty"], textfont=font(BLUE), hoverinfo="skip")
        return [cloud(degrees.x[self.rows], degrees.y[self.rows]), plain, key, curve], xaxis, yaxis

    def moving(self, fits: PenaltyFits) -> list[Spec]:
        curves = self.path.predictions(self.powers.rows_at(self.x), fits.weights)
        far_below, far_above = padded(*self.ends, 20)
        return [{"y": curve} for curve in np.clip(curves, far_below, far_above)]


class ScatterPanel:
    def __init__(self, path: PenaltyPath, problem: Problem) -> None:
        self.path, self.problem, self.rows = path, problem, drawn_rows(problem.m, _MOVING_ROWS)

    def parts(self) -> Parts:
        actual = self.problem.y[self.rows]
        every = np.append(actual, self._predicted(self.path.weights))
        ends = padded(every.min(), every.max())
        perfect = series(ends, ends, line=Style(GREY, dash="dash").line(1.2), hoverinfo="skip")
        points = cloud(actual, actual, colour=HAND) | {"hovertemplate": None, "hoverinfo": "skip"}
        xaxis = axis(f"Actual {literal(self.problem.target, 20)}", range=ends, nticks=5, tickangle=0)
        return [perfect, points], xaxis, axis("Predicted", range=ends)

    def moving(self, fits: PenaltyFits) -> list[Spec]:
        return [{"y": predicted} for predicted in self._predicted(fits.weights)]

    def _predicted(self, weights: Floats) -> Floats:
        return self.path.predictions(self.problem.X[self.rows], weights)


def fit_panel(path: PenaltyPath) -> CurvePanel | ScatterPanel:
    if isinstance(path.problem, Powers):
        return CurvePanel(path, path.problem)
    assert isinstance(path.problem, Problem)
    return ScatterPanel(path, path.problem)
