"""Each weight against λ."""

import math

import numpy as np

from linreg.arrays import Floats, largest
from linreg.charts.figure import HAND, Spec, Style, axis, font, literal, padded, series, tint
from linreg.charts.penalties.panel import Parts, cursor, lambda_axis, short
from linreg.fit.penalties.path import PenaltyFits, PenaltyPath

MOST_PATHS = 20

_LINEAR_UP_TO = 20  # times the knee; larger weights make the axis logarithmic
_MOST_NAMES, _LONGEST_NAME = 6, 14
_LABEL_HEIGHT, _LETTER_WIDTH = 0.075, 0.033  # of the panel


class WeightsPanel:
    def __init__(self, path: PenaltyPath) -> None:
        self.path, problem = path, path.problem
        spreads = (problem.std / path.scaled.divisor)[problem.varying]
        effects = abs(path.weights[:, problem.varying]) * spreads
        ranking = np.lexsort((-effects.sum(axis=0), -effects[path.errors.argmin()]))
        self.columns = np.sort(problem.varying[ranking[:MOST_PATHS]])
        self.styles = [Style.nth(index) for index in range(len(self.columns))]
        self.weights = path.weights[:, self.columns]
        self.knee = problem.target_std / spreads.max()  # the least weight that could explain all of the target
        self.is_linear = abs(self.weights).max() <= _LINEAR_UP_TO * self.knee
        heights = self._heights(self.weights)
        self.ends = padded(min(heights.min(), 0), max(heights.max(), 0))
        self.names = [problem.names[j] for j in self.columns]
        name_width = _LETTER_WIDTH * (1 + min(max(map(len, self.names)), _LONGEST_NAME))
        self.room_until = np.quantile(path.lambdas, 1 - name_width)  # for the names, to the right of the cursor

    def parts(self) -> Parts:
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
        names = cursor() | {"mode": "lines+markers+text", "textfont": font() | {"weight": 600}}
        return [*paths, names], lambda_axis(self.path), self._axis() | {"range": self.ends, "zeroline": True}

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
        return weights if self.is_linear else np.arcsinh(weights / self.knee)

    def _axis(self) -> Spec:
        title = "Weight" if self.path.scaled.scaling == "none" else "Scaled weight"
        if self.is_linear:
            return axis(title)
        first, last = math.ceil(math.log10(self.knee)), math.floor(math.log10(abs(self.weights).max()))
        stride = math.ceil((last - first + 1) / 3)
        sizes = [10.0**power for power in range(first + stride - 1, last + stride, stride)]
        ticks = np.array([*(-size for size in sizes), 0.0, *sizes])
        return axis(f"{title} (log scale)", tickvals=self._heights(ticks), ticktext=[short(tick) for tick in ticks])
