"""Charts of a model's predictions: how one is made up, and how far they miss on the training rows."""

import numpy as np

from linreg.arrays import Floats
from linreg.charts.figure import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    Spec,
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
from linreg.errors import InputError
from linreg.features import drawn_rows
from linreg.fit.predicting.predictor import Fit, as_predictor
from linreg.words import number
from linreg.words.prediction import Prediction

_MOST_BARS = 8
_ROW_HEIGHT = 34


@chart
def contributions(prediction: Prediction) -> Spec:
    """From the prediction for the average row, a step for each feature, down to this prediction and its interval."""
    if prediction.value is None or prediction.at_average is None:
        raise InputError(f"There is nothing to draw. {prediction}")
    names, added = _largest_first(prediction.contributions)
    ends = prediction.at_average + np.cumsum(added)
    starts = np.append(prediction.at_average, ends[:-1])
    labels = ["Average row", *names, "<b>Prediction</b>"]
    last = len(labels) - 1
    # A thread runs from the end of each step down to the start of the next. NaN lifts the pen between threads.
    thread_x = [x for end in [prediction.at_average, *ends] for x in (end, end, np.nan)]
    thread_y = [y for place in range(last) for y in (place, place + 1, np.nan)]
    steps = {
        "type": "bar",
        "orientation": "h",
        "y": np.arange(1, last),
        "base": starts,
        "x": added,
        "width": 0.6,
        "marker": {"color": [BLUE if value >= 0 else ORANGE for value in added]},
        "hoverinfo": "skip",
    }
    data = [
        series(thread_x, thread_y, line={"color": GREY, "width": 1, "dash": "dot"}, hoverinfo="skip"),
        steps,
        _beside(np.maximum(starts, ends), [_signed(value) for value in added]),
        _point(prediction.at_average, 0, number(prediction.at_average, prediction.digits), GREY, "middle right"),
        _point(prediction.value, last, number(prediction.value, prediction.digits), GREEN, "bottom center"),
    ]
    reach = [prediction.at_average, *ends]
    if prediction.interval and prediction.exact_value is not None:
        if prediction.progress:  # the interval is the exact fit's, so it is drawn around that
            data[-1]["textposition"] = "middle right"
            labels.append("Exact fit")
            exact = number(prediction.exact_value, prediction.digits)
            data.append(_point(prediction.exact_value, last + 1, exact, GREY, "bottom center"))
        data.append(_interval(prediction.interval, len(labels) - 1, data[-1]["marker"]["color"], prediction.digits))
        reach += prediction.interval
    left, _ = padded(min(reach), max(reach), 0.3 if prediction.interval else 0.15)
    _, right = padded(min(reach), max(reach), 0.3)
    xaxis = axis(literal(prediction.target, 45), range=[left, right])
    yaxis = axis("", tickvals=list(range(len(labels))), ticktext=labels, range=[len(labels), -0.6], showgrid=False)
    return figure(data, xaxis, yaxis, height=max(260, 100 + _ROW_HEIGHT * len(labels)))


@chart
def predicted_and_actual(fit: Fit) -> Spec:
    """The training rows, and the line on which a perfect model would put them."""
    actual, misses, target = _drawn_rows(fit)
    ends = [actual.min(), actual.max()]
    ideal = series(ends, ends, line={"color": GREY, "dash": "dash", "width": 1.2}, hoverinfo="skip")
    data = [cloud(actual, actual - misses, colour=BLUE), ideal]
    return figure(data, axis(f"Actual {target}"), axis(f"Predicted {target}"), height=360)


@chart
def residuals(fit: Fit) -> Spec:
    """Each training row's miss against its prediction. A pattern here is something that the model lacks."""
    actual, misses, target = _drawn_rows(fit)
    axes = axis(f"Predicted {target}"), axis("Residual: actual − predicted")
    return figure([cloud(actual - misses, misses, colour=BLUE)], *axes, shapes=[rule(0)], height=360)


def _drawn_rows(fit: Fit) -> tuple[Floats, Floats, str]:
    """Their targets, their residuals, and the target's name for an axis."""
    fit = as_predictor(fit)
    rows = drawn_rows(fit.problem.m)
    return fit.training.y[rows], fit.residuals[rows], literal(fit.problem.target, 30)


def _largest_first(contributions: tuple[tuple[str, float], ...]) -> tuple[list[str], Floats]:
    ranked = sorted(contributions, key=lambda each: -abs(each[1]))
    if len(ranked) > _MOST_BARS:
        rest = ranked[_MOST_BARS - 1 :]
        ranked = [*ranked[: _MOST_BARS - 1], (f"{len(rest)} others", sum(value for _, value in rest))]
    return [literal(name, 22) for name, _ in ranked], np.array([value for _, value in ranked])


def _signed(value: float) -> str:
    return f"+{number(value, 4)}" if value > 0 else number(value, 4).replace("-", "−", 1)


def _beside(edges: Floats, labels: list[str]) -> Spec:
    """Always to the right of a step: on a narrow screen, a label to its left would run into the names."""
    text = [f"\N{NO-BREAK SPACE}{label}" for label in labels]
    marks: Spec = {"text": text, "textposition": "middle right", "textfont": font(), "cliponaxis": False}
    return series(edges, np.arange(1, len(edges) + 1), mode="text", hoverinfo="skip", **marks)


def _point(value: float, place: int, label: str, colour: str, side: str) -> Spec:
    marks: Spec = {
        "marker": {"color": colour, "size": 12},
        "text": [label],
        "textposition": side,
        "textfont": font(colour),
    }
    return series([value], [place], mode="markers+text", cliponaxis=False, hoverinfo="skip", **marks)


def _interval(ends: tuple[float, float], place: int, colour: str, digits: int) -> Spec:
    return series(
        ends,
        [place, place],
        mode="lines+markers+text",
        line={"color": colour, "width": 2},
        marker={"symbol": "line-ns-open", "size": 12, "color": colour},
        text=[number(end, digits - 2) for end in ends],
        textposition=["middle left", "middle right"],
        textfont=font(),
        cliponaxis=False,
        hovertemplate="95% prediction interval<extra></extra>",
    )
