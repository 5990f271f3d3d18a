"""Training and validation error: against the degree, against λ, and against the number of rows."""

import math
from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from linreg.arrays import Floats
from linreg.charts.answers import answer
from linreg.charts.figure import (
    BLUE,
    DRAGGED_COLOUR,
    GREEN,
    GREY,
    Spec,
    Style,
    axis,
    chart,
    figure,
    font,
    padded,
    series,
    tint,
)
from linreg.fit.penalties.learning_curves import LearningCurve
from linreg.polynomial import Degrees

_NAME_WIDTH = 0.3  # of the x axis


class ErrorCurves:
    """The axis has room for every training error. A validation error that is far larger leaves through the top."""

    def __init__(self, x: Floats, training: Floats, validation: Floats) -> None:
        self.x, self.training, self.validation = x, training, validation
        usual = np.fmin(np.fmax.reduce(validation), 2 * np.fmin.reduce(validation))
        self.top = 1.45 * float(np.fmax(training.max(), usual)) or 1.0
        self.ends = [-0.15 * self.top, self.top]  # with room for a name under the lowest curve

    def figure(self, xaxis: Spec, *more: Spec, zones: Sequence[Spec] = (), mode: str = "lines+markers") -> Spec:
        curves = [
            self._curve(self.training, "training", mode, Style(GREEN, "square", "dot")) | {"showlegend": False},
            self._curve(self.validation, "validation", mode, Style(BLUE)) | {"showlegend": False},
        ]
        xaxis = xaxis | {"fixedrange": True}  # the zones and the names would not follow a zoom
        yaxis, margin = axis("Typical error", range=self.ends), {"l": 72, "r": 30, "t": 26, "b": 56, "pad": 4}
        return figure(
            [*curves, *more], xaxis, yaxis, annotations=self._names(), shapes=zones, margin=margin, height=340
        )

    def star(self, index: int) -> Spec:
        best = series(self.x[[index]], self.validation[[index]], "best", "markers", showlegend=False, hoverinfo="skip")
        return answer(best | {"marker": Style(BLUE, "star").marker(17), "cliponaxis": False})

    def _names(self) -> list[Spec]:
        """The two curves are furthest apart at the end where the training error is lowest, so they are named there."""
        count = math.ceil(_NAME_WIDTH * len(self.x))
        on_the_right = self.training[-1] < self.training[0]
        stretch = slice(-count, None) if on_the_right else slice(count)
        highest = np.nan_to_num(np.fmax.reduce(self.validation[stretch]), nan=np.inf)
        place = {"xref": "paper", "x": int(on_the_right), "xanchor": "right" if on_the_right else "left"}
        place |= {"showarrow": False}
        below = {"text": "training", "y": self.training[stretch].min(), "yanchor": "top", "font": font(GREEN)}
        above = {"text": "validation", "y": min(highest, 0.85 * self.top), "yanchor": "bottom", "font": font(BLUE)}
        in_view = np.flatnonzero(self.validation <= self.top)
        if highest > self.top and len(in_view):  # it is named where it leaves the chart, if there is room there
            leaves_at = (in_view[-1] + 1 if on_the_right else in_view[0]) / len(self.x)
            if _NAME_WIDTH < leaves_at < 1 - _NAME_WIDTH:
                above |= {"x": leaves_at, "xanchor": "left" if on_the_right else "right"}
        return [place | below, place | above]

    def _curve(self, errors: Floats, name: str, mode: str, style: Style) -> Spec:
        drawable = np.minimum(errors, 100 * self.top)  # a browser loses a line that goes too far out of sight
        hover: Spec = {"customdata": errors, "hovertemplate": "%{customdata:,.4~g}<extra></extra>"}
        return series(self.x, drawable, name, mode, line=style.line(), marker=style.marker(6), **hover)


def cursor(x: float, ends: list[float]) -> Spec:
    """An upright line where the slider is. Frames move it by its x."""
    words: Spec = {
        "text": ["\N{NO-BREAK SPACE}yours", ""],
        "textposition": "top right",
        "textfont": font(DRAGGED_COLOUR),
    }
    return series(
        [x, x],
        ends,
        mode="lines+text",
        line=Style(DRAGGED_COLOUR).line(1.5),
        hoverinfo="skip",
        cliponaxis=False,
        **words,
    )


def zones(verdicts: Sequence[str], left: str, right: str) -> list[Spec]:
    """Shades each end of the x axis for as long as it has that end's verdict. They are evenly spaced along it."""
    shapes = []
    for words, inwards in (left, 1), (right, -1):
        if count := len(list(takewhile(words.__eq__, verdicts[::inwards]))):
            share = count / len(verdicts)
            x0, x1 = (0, share) if words == left else (1 - share, 1)
            ends = {"xref": "paper", "x0": x0, "x1": x1, "yref": "paper", "y0": 0, "y1": 1}
            label = {"text": words, "textposition": "top right", "yanchor": "bottom", "font": font() | {"weight": 600}}
            look = {"type": "rect", "fillcolor": tint(GREY, 0.13), "line": {"width": 0}, "layer": "below"}
            shapes.append(answer(look | ends | {"label": label}))
    return shapes


@chart
def degree_errors(degrees: Degrees, chosen: int | None = None) -> Spec:
    """Training and validation error against the degree, with a star at the best and a line at the chosen one."""
    errors, at = degrees.errors, range(1, degrees.most + 1)
    curves = ErrorCurves(np.array(at, dtype=float), errors.training[1:], errors.validation[1:])
    marks = [curves.star(errors.best - 1)] if errors.best and errors.judge(errors.best) == "fine" else []
    marks += [] if chosen is None else [cursor(chosen, curves.ends)]
    xaxis = axis("Degree", range=[0.5, degrees.most + 0.5], tickvals=list(at) if len(at) <= 10 else [1, 5, 10, 15, 20])
    return curves.figure(xaxis, *marks, zones=zones(list(map(errors.judge, at)), "too low", "too high"))


@chart
def learning(curve: LearningCurve) -> Spec:
    """Training and validation error against the number of training rows."""
    ticks = {"tickvals": curve.rows, "ticktext": [f"{size:,.0f}" for size in curve.rows]}
    ends = padded(math.log10(curve.rows[0]), math.log10(curve.rows[-1]), 0.04)
    xaxis = axis("Number of training rows", type="log", range=ends, **ticks)
    return ErrorCurves(curve.rows, curve.training_errors, curve.errors).figure(xaxis)
