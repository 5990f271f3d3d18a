"""Charts of one run: the model that it has reached, and its weights at each step."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Floats, as_count
from linreg.charts.cost_curves import POINTS, step_positions, steps_axis
from linreg.charts.curves import Curve
from linreg.charts.figure import (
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
)
from linreg.charts.labels import Line, label_trace, place_labels
from linreg.descent import Run
from linreg.descent.closed_form.contraction import spread_steps
from linreg.errors import InputError
from linreg.features.summary import drawn_rows
from linreg.fit import normal_equation
from linreg.problem import Problem
from linreg.words.numbers import in_full, in_steps, number

MOST_WEIGHTS = 9
MOVING_ROWS = 100  # enough to show a shape, and few enough to send with every frame of a slider
_FAR_OFF = 100  # heights of the chart; a prediction that is further off is not drawn
_BLOWN_UP = 20  # times the largest exact weight: a diverging run is drawn until it gets there


class FittedChart:
    """With one feature, a line through the points. With more, each row's prediction against its real value."""

    def __init__(self, run: Run) -> None:
        problem = run.scaled.problem
        if not isinstance(problem, Problem):
            raise InputError("This problem has kept no rows to draw. Make one with Problem(X, y).")
        self.problem, self.is_line = problem, len(problem.varying) == 1
        rows = drawn_rows(problem.m) if self.is_line else drawn_rows(problem.m, MOVING_ROWS)
        across = problem.X[:, problem.varying[0]] if self.is_line else problem.y
        self.points = across[rows], problem.y[rows]
        if self.is_line:  # it needs only its two ends
            rows = np.array([across.argmin(), across.argmax()])
        self.x, self.features = across[rows], run.scaled.transform(problem.X[rows])[:, problem.varying]

        # The starting guess is in view too, unless it is so far off that the points would be squashed flat.
        heights, (at_the_start,) = self.points[1], self.predictions(run, 0)
        is_near = abs(at_the_start - heights.mean()) <= 3 * np.ptp(heights)
        heights = np.append(heights, at_the_start[is_near])
        self.x_range, self.y_range = padded(self.x.min(), self.x.max()), padded(heights.min(), heights.max(), 0.1)

    def predictions(self, run: Run, steps: ArrayLike) -> Floats:
        """A row for each step."""
        theta = run.theta_at(steps)
        return theta[:, 1:] @ self.features.T + theta[:, :1]

    def moving_parts(self, run: Run, steps: Sequence[int]) -> Iterator[tuple[Spec, Spec]]:
        """At each step, the values of the figure's last two traces: the words in its corner, and the predictions."""
        (bottom, top), predicted = self.y_range, self.predictions(run, steps)
        distances = abs(predicted - (bottom + top) / 2) / (top - bottom)  # from the middle, in heights of the chart
        are_lost = (distances <= 0.5).sum(axis=1) < len(self.x) / 2
        warning = "The line runs off the chart" if self.is_line else "Most predictions are off the chart"
        for step, y, is_lost in zip(steps, np.where(distances < _FAR_OFF, predicted, np.nan), are_lost, strict=True):
            yield {"text": [f"α = {in_full(run.alpha)}, after {in_steps(step)}", warning if is_lost else ""]}, {"y": y}

    def figure(self, run: Run, step: int) -> Spec:
        (left, right), (bottom, top), target = self.x_range, self.y_range, literal(self.problem.target, 24)
        corner = series([left, left], [top, top - 0.1 * (top - bottom)], mode="text", textposition="bottom right")
        corner |= {"textfont": font(DRAGGED_COLOUR) | {"weight": 600}, "hoverinfo": "skip"}
        if self.is_line:
            still = [cloud(*self.points)]
            model = series(self.x, [], line={"color": DRAGGED_COLOUR, "width": 3.5}, hoverinfo="skip")
            across, up = literal(self.problem.names[self.problem.varying[0]], 36), target
        else:
            diagonal = series([left, right], [left, right], line={"color": GREY, "dash": "dash"}, hoverinfo="skip")
            still = [diagonal]
            model = cloud(self.x, self.x, colour=DRAGGED_COLOUR, hover="real %{x:,.6~g}<br>predicted %{y:,.6~g}")
            across, up = f"Real {target}", f"Predicted {target}"
        words, predictions = next(self.moving_parts(run, [step]))
        xaxis, yaxis = axis(across, range=self.x_range, nticks=5), axis(up, range=self.y_range, nticks=6)
        return figure([*still, corner | words, model | predictions], xaxis, yaxis)

    @property
    def caption(self) -> str:
        if self.is_line:
            return "What the model has learnt: the orange line should go through the grey points, which are the data."
        rows = "each row" if self.problem.m <= MOVING_ROWS else f"{MOVING_ROWS} random rows"
        return f"What the model has learnt: its predictions for {rows}. Good ones lie near the dashed line."


@chart
def fitted(run: Run, step: int | None = None) -> Spec:
    """The model after this many steps, or at the run's end: its line, or with more features, its predictions."""
    run = one_run(run)
    step = run.last_step if step is None else as_count(step, "The step", run.last_step, least=0)
    return FittedChart(run).figure(run, step)


@chart
def weights(run: Run, *, log_steps: bool = False) -> Spec:
    """b and the nine largest weights, in scaled units so that they share an axis. Dashed lines are the exact values."""
    scaled = one_run(run).scaled
    goal = scaled.theta_of(normal_equation(scaled))
    largest = 1 + np.argsort(-abs(goal[1:]))[:MOST_WEIGHTS]
    shown = [0, *sorted(largest)]
    steps = spread_steps(0, run.last_step, POINTS)
    theta = run.theta_at(steps)[:, shown]
    away = abs(theta).max(axis=1) > _BLOWN_UP * max(abs(goal).max(), abs(run.start).max())
    if run.diverged and away.any():
        steps = spread_steps(0, int(steps[away.argmax()]), POINTS)
        theta = run.theta_at(steps)[:, shown]

    x = step_positions(steps, log_steps)
    xaxis = steps_axis(0, max(int(steps[-1]), 1), log_steps)
    heights = np.append(theta, goal[shown])
    yaxis = axis("Weight, in scaled units", range=padded(heights.min(), heights.max(), 0.1))
    curves = [Curve(run, scaled.parameter_names[j], Style.nth(index)) for index, j in enumerate(shown)]
    labels = place_labels(curves, [Line(x, values, steps) for values in theta.T], xaxis, yaxis)
    needs_legend = len(labels) < len(curves)
    data = []
    for curve, values, exact in zip(curves, theta.T, goal[shown], strict=True):
        name, style = literal(curve.label, 30), curve.style
        hover = f"step %{{customdata:,}}<br>%{{y:,.6~g}}, exactly {number(exact)} at the minimum<extra>{name}</extra>"
        trace = series(x, values, name, "lines+markers", line=style.line(), customdata=steps, hovertemplate=hover)
        data.append(trace | {"marker": style.marker() | {"maxdisplayed": 5}, "showlegend": needs_legend})
    goals = [rule(exact, colour=curve.style.colour) for curve, exact in zip(curves, goal[shown], strict=True)]
    return figure(data if needs_legend else [*data, label_trace(labels)], xaxis, yaxis, shapes=goals)


def one_run(run: Run) -> Run:
    if not isinstance(run, Run):
        raise InputError(f"This chart draws one run, but got a {type(run).__name__}. Pick one, such as runs[0].")
    return run
