"""One line seen three ways: among the points, as a dot in the bowl, and on the slice of the bowl along w."""

from functools import cached_property

import numpy as np

from linreg.arrays import Floats, Indices
from linreg.charts.answers import answer
from linreg.charts.bowl import Window, path_trace
from linreg.charts.figure import (
    BLUE,
    DRAGGED_COLOUR,
    GREY,
    Spec,
    Style,
    axis,
    chart,
    cloud,
    figure,
    font,
    literal,
    padded,
    rule,
    series,
    tint,
)
from linreg.charts.labels import Line
from linreg.course.line import Guess
from linreg.descent import Run, ScaledProblem
from linreg.descent.landscape import Plane, watched_steps
from linreg.errors import InputError
from linreg.features.summary import drawn_rows
from linreg.words.line import COST_DIGITS
from linreg.words.numbers import number

ERRORS, CONTOURS, SLICE = "line-misses", "line-contours", "line-slice"  # the charts' names on the page
PREVIEW, TRAIL = -3, -2  # among the contours' traces: where gradient descent will go, and where it has been
_ALL_ERRORS_UP_TO, _ERRORS_DRAWN = 20, 10
_DOT = {"color": DRAGGED_COLOUR, "size": 13}
_NO_ZOOM = {"fixedrange": True}  # a drag on these charts is meant for the line

Drawing = dict[tuple[str, int], Spec]  # by chart and trace: its x and y


class LineCharts:
    """What stays still while a line moves. The bowl is shown out to `reach` standard deviations of extra error."""

    def __init__(self, scaled: ScaledProblem, reach: float, with_squares: bool = True) -> None:
        self.scaled, self.best, self.with_squares = scaled, Guess.best(scaled), with_squares
        self.top_cost, self.window = scaled.min_cost + reach**2 * scaled.problem.baseline_cost, _window(scaled, reach)
        self.slice_height = 2 * (self.top_cost - scaled.min_cost)
        problem = self.best.problem
        rows = drawn_rows(problem.m)
        self.points = x, y = problem.X[rows, 0], problem.y[rows]
        self.marked_points = x[marked := _marked_rows(x)], y[marked]

        x_ends = problem.low[0], problem.high[0]
        usual = problem.target_mean + problem.target_std * np.array([-1.5, 1.5])
        heights = np.concatenate([y, self.best.predict(x_ends), usual])
        self.ranges = padded(*x_ends, share=0.09), padded(heights.min(), heights.max(), 0.08)

    @staticmethod
    def reach_for(guess: Guess) -> float:
        """The same for all lines that are anywhere near the points, so that dragging one redraws no chart."""
        reach, dot = 1.5, np.array([[guess.w], [guess.b]])
        while _window(guess.scaled, reach).distance_out(dot)[0] > 1:
            reach *= 2
        return reach

    @classmethod
    def around(cls, guess: Guess, with_squares: bool = True) -> "LineCharts":
        if not isinstance(guess, Guess):
            raise InputError(f"This chart draws a linreg.Guess, but got a {type(guess).__name__}.")
        return cls(guess.scaled, cls.reach_for(guess), with_squares)

    @cached_property
    def figures(self) -> dict[str, Spec]:
        """Each with a level line, which the app replaces by the reader's."""
        level = Guess.from_ends(self.scaled, -1, -1)
        return {ERRORS: self.errors(level), CONTOURS: self.contours(level)}

    @property
    def x_per_y(self) -> float:
        """How much of x is as long on the screen as one unit of y."""
        (left, right), (bottom, top) = self.ranges
        return (right - left) / (top - bottom)

    def drawing(self, guess: Guess) -> Drawing:
        """Everything that moves with the line. Each number is at most a quadratic in w and b."""
        (left, right), _ = self.ranges
        line_x = np.array(padded(left, right, 2))  # a wide chart shows more than it is asked to
        x, y = self.marked_points
        on_line, gap = guess.predict(x), np.full(len(x), np.nan)
        corners = [(x, y), (x, on_line)]
        if self.with_squares:
            beside = x - (y - on_line) * self.x_per_y * np.copysign(1, self.best.w)
            corners += [(beside, on_line), (beside, y), (x, y)]
        across, up = np.array([*corners, (gap, gap)]).transpose(1, 2, 0)

        # The slice is drawn about its own lowest point, as far as it can be seen.
        curvature = float(self.window.plane.axes[0] ** 2 @ self.window.plane.curvatures)  # ∂²J/∂w²
        half_width = np.sqrt(2 * self.slice_height / curvature)
        every_w = guess.w - guess.slopes[0] / curvature + half_width * np.linspace(-1, 1, 61)
        costs = self.scaled.cost(np.column_stack([np.full(len(every_w), guess.b), every_w]))
        run = half_width * np.array([-0.3, 0.3])
        return {
            (ERRORS, -2): {"x": across.ravel(), "y": up.ravel()},
            (ERRORS, -1): {"x": line_x, "y": guess.predict(line_x)},
            (CONTOURS, -1): {"x": np.array([guess.w]), "y": np.array([guess.b])},
            (SLICE, -3): {"x": every_w, "y": costs},
            (SLICE, -2): {"x": guess.w + run, "y": guess.cost + guess.slopes[0] * run},
            (SLICE, -1): {"x": np.array([guess.w]), "y": np.array([guess.cost])},
        }

    def errors(self, guess: Guess) -> Spec:
        problem, moving, (x, y) = self.best.problem, self.drawing(guess), self.points
        look: Spec = {"line": {"color": BLUE, "width": 1.5 if self.with_squares else 2.5}}
        if self.with_squares:
            look |= {"fill": "toself", "fillcolor": tint(BLUE, 0.14)}
        data = [
            cloud(x, y, colour=GREY) | {"opacity": 1 if len(x) <= _ALL_ERRORS_UP_TO else 0.7},
            series(*self.marked_points, mode="markers", marker={"color": BLUE, "size": 8}, hoverinfo="skip"),
            series(**moving[ERRORS, -2], **look, hoverinfo="skip"),
            series(**moving[ERRORS, -1], line={"color": DRAGGED_COLOUR, "width": 3.5}, hoverinfo="skip"),
        ]
        xaxis = axis(literal(problem.names[0], 36), range=self.ranges[0], nticks=5)
        yaxis = axis(literal(problem.target, 32), range=self.ranges[1])
        if self.with_squares:
            yaxis |= {"scaleanchor": "x", "scaleratio": self.x_per_y}
        return figure(data, xaxis | _NO_ZOOM, yaxis | _NO_ZOOM, dragmode=False)

    def contours(self, guess: Guess) -> Spec:
        rings, (_, minimum) = self.window.contours()
        nowhere = np.array([np.nan])
        preview = series(nowhere, nowhere, mode="lines+markers", hoverinfo="skip", opacity=0.4)
        preview |= {"line": {"color": DRAGGED_COLOUR, "width": 1.5}, "marker": {"color": DRAGGED_COLOUR, "size": 5}}
        trail = path_trace(Line(nowhere, nowhere, np.arange(0)), "", Style(DRAGGED_COLOUR), width=2.5)
        dot = series(**self.drawing(guess)[CONTOURS, -1], mode="markers", marker=_DOT, hoverinfo="skip")
        xaxis, yaxis = self.window.axes()
        scale = self.window.caption() | {"text": "" if self.window.stretch == 1 else "Axes not to scale"}
        layout = {"shapes": rings, "annotations": [scale], "dragmode": False}
        return figure([minimum, preview, trail, dot], xaxis | self._w_axis(), yaxis | _NO_ZOOM, **layout)

    def cost_slice(self, guess: Guess) -> Spec:
        moving, least = self.drawing(guess), self.scaled.min_cost
        hover = "w = %{x:,.4~g}<br>cost %{y:,.5~g}<extra></extra>"
        data = [
            series(**moving[SLICE, -3], line={"color": BLUE, "width": 2.5}, hovertemplate=hover),
            series(**moving[SLICE, -2], line={"color": DRAGGED_COLOUR, "width": 2.5}, hoverinfo="skip"),
            series(**moving[SLICE, -1], mode="markers", marker=_DOT, hoverinfo="skip"),
        ]
        height = self.slice_height
        yaxis = axis("Cost, at this b", range=[least - 0.13 * height, least + height], nticks=6)
        floor = rule(least, answer(f"lowest cost {number(least, COST_DIGITS)}"))
        xaxis = self._w_axis() | {"range": padded(data[0]["x"].min(), data[0]["x"].max(), 0.3)}
        return figure(data, xaxis, yaxis | _NO_ZOOM, shapes=[floor], dragmode=False)

    def surface(self, guess: Guess, run: Run | None) -> Spec:
        """Drawn over rings, so that it has a rim like a bowl's."""
        plane, least = self.window.plane, self.scaled.min_cost
        rim = max(self.top_cost, 1.1 * guess.cost)
        levels = least + (rim - least) * np.linspace(0, 1, 21) ** 2
        w, b = np.stack([plane.ring(level) for level in levels], axis=1)
        bowl = {"type": "surface", "x": w, "y": b, "z": np.broadcast_to(levels[:, None], w.shape), "opacity": 0.5}
        bowl |= {"colorscale": [[0, "#1d63b0"], [1, "#b5d8f5"]], "showscale": False}
        bowl |= {"contours": {"z": {"show": True, "color": GREY}}}

        def points(w_and_b: Floats, cost: Floats, **look: object) -> Spec:
            return {"type": "scatter3d", "x": w_and_b[0], "y": w_and_b[1], "z": cost, **look}

        start = np.array([[guess.w], [guess.b]])
        data = [
            bowl,
            points(start, np.array([guess.cost]), mode="markers", marker={"color": DRAGGED_COLOUR, "size": 7}),
        ]
        if run:
            steps = watched_steps(run.last_step)
            steps = steps[run.costs_at(steps) <= 2 * rim]
            look = {
                "mode": "lines+markers",
                "line": {"color": DRAGGED_COLOUR, "width": 5},
                "marker": {"color": DRAGGED_COLOUR, "size": 3},
            }
            data.append(points(plane.path(run, steps), run.costs_at(steps), **look))
        hover = {"hovertemplate": "w = %{x:,.4~g}<br>b = %{y:,.4~g}<br>cost %{z:,.5~g}<extra></extra>"}
        plain = {"color": GREY, "tickfont": font(), "nticks": 5, "showbackground": False, "gridcolor": tint(GREY, 0.4)}
        titles = {"xaxis": "w", "yaxis": "b", "zaxis": "Cost"}
        scene: Spec = {name: plain | {"title": {"text": title}} for name, title in titles.items()}
        scene |= {"aspectmode": "manual", "aspectratio": {"x": 1.3, "y": 1.3, "z": 0.65}}
        scene |= {"camera": {"eye": {"x": 1.1, "y": -1.6, "z": 1.25}, "center": {"z": -0.2}}}
        no_margin = dict.fromkeys("lrtb", 0)
        return figure([trace | hover for trace in data], {}, {}, scene=scene, margin=no_margin)

    def _w_axis(self) -> Spec:
        units = "" if self.scaled.scaling == "none" else ", scaled"
        return axis(f"w, the slope{units}", nticks=4) | _NO_ZOOM


def _window(scaled: ScaledProblem, reach: float) -> Window:
    """It cuts off the tips of the outer contours, so that the middle of a long valley can be made out."""
    plane = Plane.whole(scaled)
    return Window.around(plane, plane.ring(scaled.min_cost + 0.4 * reach**2 * scaled.problem.baseline_cost), shape=1.2)


def _marked_rows(x: Floats) -> Indices:
    """Those whose errors are drawn: all of a few rows, or some that are spread along x."""
    if len(x) <= _ALL_ERRORS_UP_TO:
        return np.argsort(x, kind="stable")
    places = np.linspace(np.quantile(x, 0.002), np.quantile(x, 0.998), _ERRORS_DRAWN)
    nearest = np.unique([abs(x - place).argmin() for place in places])
    return nearest[np.argsort(x[nearest])]


@chart
def misses(guess: Guess, squares: bool = True) -> Spec:
    """The points, the line, and its errors as squares or as bars: all of them for up to 20 rows, and otherwise ten."""
    return LineCharts.around(guess, squares).errors(guess)


@chart
def contours(guess: Guess) -> Spec:
    """The contours of the cost in (w, b), with the line as a dot."""
    return LineCharts.around(guess).contours(guess)


@chart
def cost_slice(guess: Guess) -> Spec:
    """The cost against w while b stays as it is, with the tangent whose slope gradient descent follows."""
    return LineCharts.around(guess).cost_slice(guess)


@chart
def surface(guess: Guess, run: Run | None = None) -> Spec:
    """The bowl in three dimensions, with the line as a dot, and perhaps a run's path."""
    return LineCharts.around(guess).surface(guess, run)
