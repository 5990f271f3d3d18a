"""Momentum's steps to converge, as a map of α against β."""

import math

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Floats
from linreg.charts.answers import answer
from linreg.charts.figure import (
    DRAGGED_COLOUR,
    GREY,
    WARNING,
    Spec,
    Style,
    axis,
    chart,
    figure,
    font,
    log_axis,
    series,
    tint,
)
from linreg.descent import MomentumMap, Run
from linreg.descent.search.best_settings import beta_with_nines
from linreg.descent.search.momentum_map import beta_in
from linreg.limits import MAX_ITERATIONS
from linreg.words.numbers import in_full, number, step_count

PAIR_STYLES = Style("#009e73", "star"), Style(GREY), Style(DRAGGED_COLOUR)  # of a map's runs: best, plain and tried
_FAST_TO_SLOW = [[0, "#fdf3b0"], [0.2, "#8fd5a6"], [0.45, "#3aa5b8"], [0.75, "#3d63b0"], [1, "#3b2a73"]]
_MOST_DECADES = 3  # of steps, that the colours span


@chart
def momentum_map(result: MomentumMap) -> Spec:
    """Steps to converge as colour, with the rate limit, the best pair found, and the pair being tried."""
    heights = _nines(result.betas)
    half_a_cell = (heights[1] - heights[0]) / 2
    bottom, top = -2 * half_a_cell, heights[-1] + half_a_cell
    left, right = result.alphas[0], result.alphas[-1]
    best = _pair(result.best, result.names[0], PAIR_STYLES[0], 17)
    data = [_cells(result), _limit_line(result, top, 2 * right), answer(best)]
    if result.tried:
        data.append(_pair(result.tried, result.names[-1], PAIR_STYLES[-1], 12))
        left, right = min(left, result.tried.alpha / 1.3), max(right, result.tried.alpha * 1.3)
        top = max(top, float(_nines(beta_in(result.tried))) + 2 * half_a_cell)
    ticks = [0, 0.5, 0.8, 0.9, 0.95, 0.98, 0.99] if top < 2.2 else [beta_with_nines(nines) for nines in range(7)]
    yaxis = axis(
        "β: how much is kept", range=[bottom, top], tickvals=_nines(ticks), ticktext=[in_full(each) for each in ticks]
    )
    beyond = {"x": math.log10(result.alphas[-1]), "y": 0, "xanchor": "right", "yanchor": "bottom", "textangle": -90}
    caption = {"text": "rate too large", "showarrow": False, "font": font(WARNING), **beyond}
    xaxis = log_axis("Learning rate", left, right)
    if right < 1000 * left:
        powers = range(math.floor(math.log10(left)), math.ceil(math.log10(right)))
        rungs = [float(f"{digit}e{power}") for power in powers for digit in (1, 3)]
        xaxis |= {"tickvals": rungs, "ticktext": [in_full(rung) for rung in rungs]}
    return figure(data, xaxis, yaxis | {"showgrid": False}, annotations=[answer(caption)])


def _nines(betas: ArrayLike) -> Floats:
    """The height of a β, on a scale that gives each further nine the same room."""
    return -np.log10(1 - np.asarray(betas, dtype=float))


def _cells(result: MomentumMap) -> Spec:
    diverges = result.alphas >= result.limits(result.betas)[:, None] * (1 - 1e-12)
    shades = np.where(diverges, np.nan, np.log10(np.clip(result.steps, 1, 10 * MAX_ITERATIONS)))
    fewest = float(np.nanmin(shades))
    most = min(max(float(np.nanmax(shades)), fewest + 1), fewest + _MOST_DECADES)
    powers = range(math.ceil(fewest), math.floor(most) + 1)
    hovers = [
        [f"β = {beta}<br>{_needs(steps, beyond)}" for steps, beyond in zip(row, failing, strict=True)]
        for beta, row, failing in zip(map(in_full, result.betas), result.steps.tolist(), diverges, strict=True)
    ]
    ticks = {"tickvals": list(powers), "ticktext": [number(10.0**power) for power in powers], "tickfont": {"size": 14}}
    cells = {
        "type": "heatmap",
        "x": result.alphas,
        "y": _nines(result.betas),
        "z": shades.astype(np.float32),
        "zmin": fewest,
        "zmax": most,
        "colorscale": _FAST_TO_SLOW,
        "colorbar": {"title": {"text": "Steps", "font": {"size": 14}}, "thickness": 12, "xpad": 4, **ticks},
        "text": hovers,
        "hovertemplate": "α = %{x:.3~g}, %{text}<extra></extra>",
    }
    return answer(cells, cells | {"text": None, "hovertemplate": "α = %{x:.3~g}<extra></extra>"})


def _needs(steps: float, diverges: bool) -> str:
    if diverges:
        return "diverges"
    return f"converges by step {step_count(steps)}" if steps < math.inf else "needs more than 10¹² steps"


def _limit_line(result: MomentumMap, top: float, far_right: float) -> Spec:
    """The limit at each β, with everything beyond it shaded."""
    heights = np.linspace(0, min(top, 5.9), 60)
    limits = result.limits(1 - 10**-heights)
    x, y = [limits[0], *limits, limits[-1], far_right, far_right], [-1, *heights, 7, 7, -1]
    look: Spec = {"line": {"color": WARNING, "width": 2.5}, "fill": "toself", "fillcolor": tint(WARNING, 0.14)}
    return series(x, y, hoverinfo="skip", **look)


def _pair(run: Run, label: str, style: Style, size: int) -> Spec:
    marker = style.marker(size) | {"line": {"color": "white", "width": 1.5}}
    return series([run.alpha], _nines([beta_in(run)]), label, "markers", marker=marker, hoverinfo="skip")
