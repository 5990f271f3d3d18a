"""What the three linked panels share."""

import math
from typing import Protocol

import numpy as np

from linreg.charts.figure import HAND, Spec, Style, axis, padded, series
from linreg.fit.penalties.path import PenaltyFits, PenaltyPath
from linreg.words.numbers import number

Parts = tuple[list[Spec], Spec, Spec]


class Panel(Protocol):
    def parts(self) -> Parts:
        """The traces and both axes. The last trace is the one that follows λ."""

    def moving(self, fits: PenaltyFits) -> list[Spec]:
        """That trace's values at each λ."""


def cursor() -> Spec:
    """An upright line at one λ, with dots where it crosses the curves."""
    marker = {"opacity": 1, "line": {"width": 0}}
    return series([], [], mode="lines+markers", line=Style(HAND).line(1.5), marker=marker, hoverinfo="skip")


def lambda_axis(path: PenaltyPath) -> Spec:
    first, last = np.log10(path.lambdas[[0, -1]])
    stride = math.ceil((last - first) / 4)
    ticks = [10.0**power for power in range(stride * math.ceil(first / stride), math.floor(last) + 1, stride)]
    labels = {"tickvals": ticks, "ticktext": [short(tick) for tick in ticks], "tickangle": 0}
    return axis("Penalty λ", type="log", range=padded(first, last, 0.03), **labels)


def short(tick: float) -> str:
    """A number of one figure, in few enough letters for a narrow panel."""
    if tick == 0 or 0.01 <= abs(tick) < 10_000:
        return number(tick, 1)
    digit, power = f"{tick:.0e}".split("e")
    return f"{digit}e{int(power)}"
