"""Training and held-out error."""

import math

import numpy as np

from linreg.arrays import Floats
from linreg.charts.figure import BLUE, GREEN, HAND, Spec, Style, axis, font, log_axis, series
from linreg.charts.penalties.panel import Parts, cursor, lambda_axis, short
from linreg.fit.penalties.path import PenaltyFits, PenaltyPath

_TITLE = "Error (RMSE)"


class ErrorCurves:
    """Both errors against some x, named at their left ends. The axis is logarithmic if they span a wide range."""

    def __init__(self, x: Floats, training: Floats, held_out: Floats) -> None:
        self.x, self.training, self.held_out = x, training, held_out
        least, high = float(held_out.min()), float(max(held_out.max(), training.max()))
        self.is_linear = high <= 4 * least or high == 0
        if self.is_linear:
            self.low, self.high = 0.0, 1.15 * high or 1.0
        else:
            low = max(min(float(training.min()), least), least / 30, high * 1e-12)
            room = (high / low) ** 0.12
            self.low, self.high = low / room, high * room

    def in_view(self, errors: Floats) -> Floats:
        """An error too small for the axis is drawn along its foot."""
        return np.maximum(errors, self.low)

    def axis(self) -> Spec:
        if self.is_linear:
            return axis(_TITLE, range=[self.low, self.high])
        spec = log_axis(_TITLE, self.low, self.high)
        powers = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)))
        ticks = spec.get("tickvals") or [digit * 10.0**power for power in powers for digit in (1, 2, 5)]
        return spec | {"tickvals": ticks, "ticktext": [short(tick) for tick in ticks]}

    def traces(self, x_name: str) -> list[Spec]:
        hover = f"{x_name} %{{x:,.3~g}}: %{{customdata:,.4~g}}<extra></extra>"
        curves = [
            series(self.x, self.in_view(errors), line=style.line(), customdata=errors, hovertemplate=hover)
            for errors, style in ((self.training, Style(GREEN, dash="dot")), (self.held_out, Style(BLUE)))
        ]
        room_below = self.training[0] > (
            0.1 * self.high if self.is_linear else self.low * (self.high / self.low) ** 0.1
        )
        names = series(
            self.x[[0, 0]],
            self.in_view(np.array([self.training[0], self.held_out[0]])),
            mode="markers+text",
            marker={"size": 12, "opacity": 0},  # holds the words clear of the curves
            text=["training", "held-out"],
            textposition=["bottom right" if room_below else "top right", "top right"],
            textfont=font([GREEN, BLUE]) | {"weight": 600},
            hoverinfo="skip",
        )
        return [*curves, names]


class ErrorsPanel:
    def __init__(self, path: PenaltyPath) -> None:
        self.path, self.curves = path, ErrorCurves(path.lambdas, path.training_errors, path.errors)

    def parts(self) -> Parts:
        path, curves = self.path, self.curves
        star = {"symbol": "star", "size": 18, "color": BLUE}
        hover = "best λ, %{x:,.3~g}<extra></extra>"
        least = curves.in_view(path.errors.min(keepdims=True))
        best = series([path.best], least, mode="markers", marker=star, hovertemplate=hover)
        line = cursor()
        line["marker"] |= {"size": [0, 7, 7, 0], "color": HAND}
        return [*curves.traces("λ ="), best, line], lambda_axis(path), curves.axis()

    def moving(self, fits: PenaltyFits) -> list[Spec]:
        low, high = self.curves.low, self.curves.high
        return [
            {"x": np.full(4, lambda_), "y": self.curves.in_view(np.array([low, training, held_out, high]))}
            for lambda_, training, held_out in zip(fits.lambdas, fits.training_errors, fits.errors, strict=True)
        ]
