"""What a penalty does to the cost: contours that meet the diamond or the circle, and the shape of the bowl."""

import math

import numpy as np

from linreg.arrays import Floats
from linreg.charts.cost_curves import costs
from linreg.charts.figure import (
    BLUE,
    DRAGGED_COLOUR,
    GREY,
    Spec,
    Style,
    axis,
    chart,
    figure,
    font,
    literal,
    padded,
    series,
    tint,
)
from linreg.fit.penalties.lasso_geometry import TwoWeights
from linreg.fit.penalties.penalised_descent import PenalisedDescent
from linreg.fit.penalties.solvers import as_kind
from linreg.words.numbers import number

_ANGLES = np.linspace(0, 2 * np.pi, 121)
_CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])
_DIAMOND = np.array([[1, 0, -1, 0, 1], [0, 1, 0, -1, 0]])
_FURTHEST_MINIMUM = 6  # radii; one further off is left out of view, so that the shape stays large
_MOST_UNSTRETCHED = 10
_LABELS, _STYLES = ("no penalty", "ridge"), (Style(BLUE, dash="dash"), Style(DRAGGED_COLOUR, "square"))


@chart
def penalty_contours(pair: TwoWeights, kind: str = "lasso") -> Spec:
    """The cost's contours, and the one that touches the lasso's diamond or ridge's circle. The axes are equal."""
    touch, outline = (pair.lasso, _DIAMOND) if as_kind(kind) == "lasso" else (pair.ridge, _CIRCLE)
    radius = max(pair.lasso.radius, pair.ridge.radius)
    in_view = radius * _DIAMOND
    if abs(pair.unpenalised).max() < _FURTHEST_MINIMUM * radius:
        in_view = np.column_stack([in_view, pair.unpenalised])
    else:
        in_view = 2 * in_view

    x, y = touch.radius * outline
    traces = [
        series(
            x,
            y,
            line=Style(DRAGGED_COLOUR).line(2),
            fill="toself",
            fillcolor=tint(DRAGGED_COLOUR, 0.15),
            hoverinfo="skip",
        )
    ]
    for scale in 1 / 3, 2 / 3, 1:
        x, y = pair.contour(touch.w, scale)
        traces.append(series(x, y, line=Style(BLUE).line(2.4 if scale == 1 else 0.8), hoverinfo="skip"))
    traces += [
        _point(pair.unpenalised, "no penalty", {"symbol": "star", "size": 13, "color": BLUE}),
        _point(touch.w, "", {"size": 11, "color": DRAGGED_COLOUR}),
    ]
    across, up = (
        axis(f"Weight of {literal(name, 24)}", range=padded(values.min(), values.max(), 0.18), nticks=6)
        | {"zeroline": True, "zerolinecolor": tint(GREY, 0.6), "showgrid": False}
        for name, values in zip(pair.names, in_view, strict=True)
    )
    weights = ", ".join(number(weight, 3) for weight in touch.w)
    caption = _title(f"{kind.capitalize()} at λ = {number(touch.lambda_)}: w = ({weights})")
    margin = {"l": 72, "r": 30, "t": 28, "b": 56, "pad": 4}
    return figure(traces, across, up | {"scaleanchor": "x"}, annotations=[caption], margin=margin, height=380)


@chart
def penalised_bowl(descent: PenalisedDescent) -> Spec:
    """A contour of each bowl, through its flattest and steepest direction, drawn to the same length."""
    finding = descent.finding
    elongations = finding.plain.elongation, finding.penalised.elongation
    rounder = min(elongations)
    stretch = float(f"{rounder / 3:.0e}") if _MOST_UNSTRETCHED < rounder < math.inf else 1.0
    traces = [
        series(_CIRCLE[0], _CIRCLE[1] * stretch / elongation, name, line=style.line(), hoverinfo="skip")
        for elongation, name, style in zip(elongations, _LABELS, _STYLES, strict=True)
    ]
    bare = {"showticklabels": False, "showgrid": False}
    scale = "equal axes" if stretch == 1 else f"stretched {number(stretch, 1)}×"
    across = axis("The flattest direction", range=[-1.05, 1.05], **bare)
    up = axis(f"The steepest, {scale}", scaleanchor="x", **bare)
    return figure(traces, across, up, margin={"l": 36, "r": 30, "t": 44, "b": 56}, height=340)


@chart
def penalised_costs(descent: PenalisedDescent) -> Spec:
    """Each run's cost above its own minimum."""
    return costs.spec([descent.plain, descent.penalised], _LABELS, _STYLES, gap=True, log_steps=True)


def _point(w: Floats, label: str, marker: Spec) -> Spec:
    words: Spec = {"text": [label], "textposition": "top center", "textfont": font(marker["color"])}
    hover = "%{x:,.4~g}, %{y:,.4~g}<extra></extra>"
    return series(w[:1], w[1:], mode="markers+text", marker=marker, hovertemplate=hover, **words)


def _title(words: str) -> Spec:
    place = {"xref": "paper", "yref": "paper", "x": 0.5, "y": 1, "xanchor": "center", "yanchor": "bottom"}
    return {"text": words, "showarrow": False, "font": font(DRAGGED_COLOUR) | {"weight": 600}, **place}
