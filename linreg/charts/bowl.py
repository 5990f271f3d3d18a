"""The cost bowl from above: its contours, and the paths that runs take across them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg.arrays import Floats
from linreg.charts.answers import answer
from linreg.charts.curves import TIMELINE, Curve, curves_of
from linreg.charts.figure import GREY, Spec, Style, axis, chart, figure, font, literal, series, tint
from linreg.charts.labels import Line, label_trace, place_labels, through_text
from linreg.descent import Run
from linreg.descent.landscape import Plane, watched_steps
from linreg.errors import InputError
from linreg.words.numbers import in_full, number

_DOTTED_STEPS = 12  # the first steps of a path get a dot each
_MOST_UNEVEN = 8  # equal axes are kept until the paths would fill less than this share of one of them
_RINGS = 8
_SHADE = "#5b8fc7"
_MOST_STEPS_OUTSIDE = 3
_FAR_OUT = 40  # half-windows from the centre


@dataclass(frozen=True, eq=False)
class Window:
    """The part of a plane that is drawn. A unit up is `stretch` times as long on the screen as a unit across."""

    plane: Plane
    centre: Floats
    half: Floats  # of the width, and of the height
    stretch: float

    @classmethod
    def around(cls, plane: Plane, points: Floats, equal_axes: bool = False, shape: float = 1.3) -> "Window":
        """It holds these columns and the minimum. `shape` is the chart's likely width over its height."""
        points = np.column_stack([points, plane.minimum])
        low, high = points.min(axis=1), points.max(axis=1)
        half = 0.6 * (high - low)
        if plane.gap_at(points).max() <= plane.scaled.tolerance:  # nothing moves, so show the bowl around it
            half = np.ptp(plane.ring(plane.scaled.min_cost + plane.scaled.problem.baseline_cost), axis=1) / 2
        stretch = 1.0
        if not equal_axes and plane.elongation > _MOST_UNEVEN and half.all():
            wanted = half[0] / half[1] / shape
            if max(wanted, 1 / wanted) > _MOST_UNEVEN:
                stretch = _to_one_figure(wanted) if wanted > 1 else 1 / _to_one_figure(1 / wanted)
        half_height = max(half[1], half[0] / stretch / shape)
        return cls(plane, (low + high) / 2, np.array([half_height * stretch * shape, half_height]), stretch)

    @classmethod
    def for_runs(cls, runs: Sequence[Run], equal_axes: bool = False) -> "Window":
        """It holds each start, each path that works, and the widest zig-zag that any rate below the limit makes."""
        if len({run.scaled.problem for run in runs}) > 1:
            raise InputError("These runs are on different problems, so they share no bowl. Draw each on its own.")
        plane = Plane.of(runs[0])
        if plane is None:
            raise InputError("Every feature is constant, so only the intercept moves and there is no plane to draw.")
        starts = [plane.path(run, [0])[:, 0] for run in runs]
        paths = [plane.path(run, watched_steps(run.last_step)) for run in runs if not run.diverged]
        return cls.around(plane, np.column_stack([*starts, plane.across_the_valley(starts[0]), *paths]), equal_axes)

    def distance_out(self, points: Floats) -> Floats:
        """How far out each column is: 0 at the centre, 1 at the edge."""
        return (abs(points - self.centre[:, None]) / self.half[:, None]).max(axis=0)

    def line(self, run: Run) -> Line:
        """A path that blows up is cut soon after it leaves, before its crossings blot out the others."""
        steps = watched_steps(run.num_iters)
        if not run.diverged:
            x, y = self.plane.path(run, steps)
            return Line(x, y, steps)
        with np.errstate(over="ignore", invalid="ignore"):
            points = self.plane.path(run, steps)
            reach = self.distance_out(points)
        ends = (np.cumsum(reach > 1) >= _MOST_STEPS_OUTSIDE) | ~(reach < _FAR_OUT / 4)
        kept = int(ends.argmax()) + 1 if ends.any() else len(steps)
        if not np.isfinite(reach[kept - 1]):
            kept -= 1
        if reach[kept - 1] > _FAR_OUT and kept > 1:  # the same line on the chart, without a point miles off it
            before, after = points[:, kept - 2], points[:, kept - 1]
            points[:, kept - 1] = before + (after - before) * (_FAR_OUT / reach[kept - 1])
        return Line(points[0, :kept], points[1, :kept], steps[:kept])

    def axes(self) -> tuple[Spec, Spec]:
        across, up = _axis_titles(self.plane)
        low, high = (self.centre - self.half).tolist(), (self.centre + self.half).tolist()
        xaxis = axis(across, range=[low[0], high[0]], showgrid=False, nticks=6)
        yaxis = axis(up, range=[low[1], high[1]], showgrid=False, nticks=6, scaleanchor="x", scaleratio=self.stretch)
        return xaxis, yaxis

    def contours(self) -> tuple[list[Spec], list[Spec]]:
        """Shapes for the rings, which darken towards the bottom; and traces for the costs of a few, and the minimum."""
        plane = self.plane
        levels = self._levels()
        rings = [self._ring(cost) for cost in levels]
        look = {"line": {"color": tint(GREY, 0.4), "width": 1}, "fillcolor": tint(_SHADE, 0.035), "layer": "below"}
        shapes = [{"type": "path", "path": self._outline(ring), **look} for ring in rings]
        star = {"symbol": "star", "size": 15, "color": GREY}
        lowest = answer(f"lowest cost, {number(plane.scaled.min_cost)}<extra></extra>", "lowest cost<extra></extra>")
        x, y = plane.minimum
        minimum = series([x], [y], mode="markers", marker=star, hovertemplate=lowest)
        return shapes, [self._ring_labels(levels[1::2], rings[1::2]), minimum]

    def caption(self) -> Spec:
        """Says whether the bowl's shape can be taken at face value."""
        if self.stretch == 1:
            words = "Equal axes"
        elif self.stretch > 1:
            words = f"Stretched {number(self.stretch, 1)}× upwards"
        else:
            words = f"Stretched {number(1 / self.stretch, 1)}× sideways"
        corner = {"xref": "paper", "yref": "paper", "x": 1, "y": 0, "xanchor": "right", "yanchor": "bottom"}
        return {"text": words, "showarrow": False, "font": font(), **corner}

    def _outline(self, ring: Floats) -> str:
        """As an SVG path, with enough digits to place it to a ten-thousandth of the window."""
        digits = 5 + math.ceil(math.log10((1 + abs(self.centre) / self.half).max()))
        points = np.clip(ring.T, self.centre - 1000 * self.half, self.centre + 1000 * self.half)
        return "M" + "L".join([f"%.{digits}g,%.{digits}g"] * len(points)) % tuple(points.ravel().tolist()) + "Z"

    def _levels(self) -> list[float]:
        """Rings out to the corners. They are evenly spaced, unless closer ones would show a long valley's floor."""
        corners = self.centre[:, None] + self.half[:, None] * [[1, 1, -1, -1], [1, -1, 1, -1]]
        outermost = 1.2 * float(self.plane.gap_at(corners).max())
        length = np.linalg.norm(self.plane.half_axes(outermost) / self.half[:, None], 2)  # in half-windows
        evenly, crowding = np.arange(1, _RINGS + 1) / _RINGS, np.geomspace(0.3 / length, 1, _RINGS)
        radii = crowding if 5 < length < 60 else evenly
        return self.plane.round_costs(outermost * radii**2)

    def _ring(self, cost: float) -> Floats:
        """All the way round, with more points where a long ring passes through the window."""
        half_axes = self.plane.half_axes(cost - self.plane.scaled.min_cost)
        _, (length, _), turn = np.linalg.svd(half_axes / self.half[:, None])  # its axes as they are on the screen
        angles = np.linspace(0, 2 * np.pi, 61)
        if length > 4:
            seen = np.linspace(-3, 3, 25) / length
            angles = np.union1d(angles[::5], np.add.outer([np.pi / 2, 3 * np.pi / 2], seen))
        return self.plane.minimum[:, None] + half_axes @ turn.T @ [np.cos(angles), np.sin(angles)]

    def _ring_labels(self, levels: Sequence[float], rings: Sequence[Floats]) -> Spec:
        """Each where its ring comes nearest to a top corner, on the far side of the minimum from the paths."""
        side = 1 if self.plane.minimum[0] >= self.centre[0] else -1
        corner = self.centre + self.half * [0.75 * side, 0.9]
        spots: list[Floats] = []
        texts: list[str] = []
        for cost, ring in zip(levels, rings, strict=True):
            has_room = (abs(ring.T - self.centre) < self.half * [0.76, 0.85]).all(axis=1)
            for other in [self.plane.minimum, *spots]:
                has_room &= (abs(ring.T - other) > self.half * [0.55, 0.15]).any(axis=1)
            inside = ring[:, has_room]
            if not inside.size:
                continue
            spot = inside[:, np.hypot(*((inside.T - corner) / self.half).T).argmin()]
            figures = number(cost, 12) if cost < 1e6 else in_full(cost)
            spots.append(spot)
            texts.append(figures if texts else f"cost {figures}")
        x, y = np.reshape(spots, (-1, 2)).T
        return series(x, y, mode="text", text=texts, textfont=font(), hoverinfo="skip")


@chart
def path(
    runs: Sequence[Run] | Run,
    labels: Sequence[str] | None = None,
    styles: Sequence[Style] | None = None,
    *,
    equal_axes: bool = False,
    legend: bool = True,
) -> Spec:
    """Each run's path across the contours of the first run's bowl, with a dot for each early step.

    With one feature the plane is (w, b). With more it is that of the slowest and the steepest direction, and a path
    is projected onto it. The axes are equal unless that would hide the paths; the chart says how far it is stretched.
    `legend` allows one, for when a path has no room for its label.
    """
    curves = curves_of(runs, labels, styles)
    return path_figure(curves, Window.for_runs([curve.run for curve in curves], equal_axes), legend)


def path_figure(curves: Sequence[Curve], window: Window, legend: bool, extra: Sequence[Spec] = ()) -> Spec:
    """The last traces are the `extra` ones."""
    xaxis, yaxis = window.axes()
    lines = [window.line(curve.run) for curve in curves]
    rings, landmarks = window.contours()
    ring_labels = landmarks[0]
    width = window.half[0] * np.array([-0.2, 0.2])
    taken = [
        Line(x + width, np.array([y, y]), np.zeros(2)) for x, y in zip(ring_labels["x"], ring_labels["y"], strict=True)
    ]
    start = series(
        lines[0].x[:1], lines[0].y[:1], mode="markers+text", text=["start"], textfont=font(), cliponaxis=False
    )
    start |= {"marker": {"color": GREY, "size": 10}, "textposition": "bottom center", "hoverinfo": "skip"}
    labels = place_labels(curves, lines, xaxis, yaxis, [*taken, through_text(start, xaxis, yaxis)])
    needs_legend = legend and len(labels) < len(curves)
    # Slower paths lie along the start of faster ones, so they are drawn on top.
    pairs = sorted(zip(curves, lines, strict=True), key=lambda pair: -pair[0].run.alpha)
    paths = [path_trace(line, curve.label, curve.style) | {"showlegend": needs_legend} for curve, line in pairs]
    data = [*landmarks, *paths, start, label_trace(labels), *extra]
    drawing = figure(data, xaxis, yaxis, shapes=rings, annotations=[window.caption()])
    drawing["layout"]["legend"]["traceorder"] = "reversed"
    return drawing


def path_trace(line: Line, label: str, style: Style, width: float = 1.8) -> Spec:
    name = literal(label)
    # Plotly draws no marker past the end of a list of sizes.
    dots = style.marker() | {"size": [4 + width] * (_DOTTED_STEPS + 1), "opacity": 1, "line": {"width": 0}}
    hover = f"step %{{customdata:,}}<br>%{{x:,.4~g}}, %{{y:,.4~g}}<extra>{name}</extra>"
    more: Spec = {"customdata": line.steps, "meta": TIMELINE, "hovertemplate": hover}
    return series(line.x, line.y, name, "lines+markers", line=style.line(width), marker=dots, **more)


def _axis_titles(plane: Plane) -> tuple[str, str]:
    if plane.is_whole:
        units = "" if plane.scaled.scaling == "none" else ", scaled"
        return f"w, for {literal(plane.scaled.parameter_names[1], 24)}{units}", f"b, the intercept{units}"
    return "Along the valley (slow)", "Across the valley (steep)"


def _to_one_figure(value: float) -> float:
    return value - value % 10.0 ** math.floor(math.log10(value))
