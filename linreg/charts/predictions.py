"""Charts of a model's predictions: what makes up one of them, and their errors on the training rows."""

from collections.abc import Callable

import numpy as np

from linreg.arrays import Floats
from linreg.charts.answers import answer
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
    literal,
    padded,
    rule,
    series,
)
from linreg.errors import InputError
from linreg.features import drawn_rows
from linreg.fit.predicting.predictor import Fit, as_predictor
from linreg.words.prediction import Prediction

_MOST_BARS = 8
_ROW_HEIGHT = 34


@chart
def contributions(prediction: Prediction) -> Spec:
    """From the prediction for the average row, a bar for each feature, down to this prediction and its interval."""
    if prediction.value is None or prediction.at_average is None:
        raise InputError(f"There is nothing to draw. {prediction}")
    written = prediction.written
    names, added = _largest_first(prediction.contributions)
    ends = prediction.at_average + np.cumsum(added)
    starts = np.append(prediction.at_average, ends[:-1])
    labels = ["Average of all rows", *names, "<b>Prediction</b>"]
    last = len(labels) - 1
    # A thread runs from the end of each bar down to the start of the next. NaN lifts the pen between threads.
    thread_x = [x for end in [prediction.at_average, *ends] for x in (end, end, np.nan)]
    thread_y = [y for place in range(last) for y in (place, place + 1, np.nan)]
    bars = {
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
        bars,
        _beside(np.maximum(starts, ends), [_signed(written(value)) for value in added]),
        _point(prediction.at_average, 0, written(prediction.at_average), GREY, "middle right"),
        _point(prediction.value, last, written(prediction.value), GREEN, "bottom center"),
    ]
    reach = [prediction.at_average, *ends]
    if prediction.interval and prediction.exact_value is not None:
        if prediction.run:  # the interval is the exact fit's, so it is drawn around that
            data[-1]["textposition"] = "middle right"
            labels.append("Exact fit")
            exact = prediction.exact_value
            data.append(_point(exact, last + 1, written(exact), GREY, "bottom center"))
        data.append(_interval(prediction.interval, len(labels) - 1, data[-1]["marker"]["color"], written))
        reach += prediction.interval
    left, _ = padded(min(reach), max(reach), 0.3 if prediction.interval else 0.15)
    _, right = padded(min(reach), max(reach), 0.3)
    xaxis = axis(literal(prediction.target, 45), range=[left, right])
    yaxis = axis("", tickvals=list(range(len(labels))), ticktext=labels, range=[len(labels), -0.6], showgrid=False)
    return figure(data, xaxis, yaxis, height=max(260, 100 + _ROW_HEIGHT * len(labels)))


@chart
def predicted_and_actual(fit: Fit) -> Spec:
    """The training rows, and the line on which a perfect model would put them."""
    actual, errors, target = _drawn_rows(fit)
    ends = [actual.min(), actual.max()]
    ideal = series(ends, ends, line={"color": GREY, "dash": "dash", "width": 1.2}, hoverinfo="skip")
    data = [cloud(actual, actual - errors, colour=BLUE), ideal]
    return figure(data, axis(f"Real {target}"), axis(f"Predicted {target}"), height=360)


@chart
def residuals(fit: Fit) -> Spec:
    """Each training row's error against its prediction. A pattern here is one that the model does not follow."""
    actual, errors, target = _drawn_rows(fit)
    axes = axis(f"Predicted {target}"), axis("Error: real − predicted")
    return figure([cloud(actual - errors, errors, colour=BLUE)], *axes, shapes=[rule(0)], height=360)


def _drawn_rows(fit: Fit) -> tuple[Floats, Floats, str]:
    """The targets and residuals of the rows to draw, and the target's name for an axis."""
    fit = as_predictor(fit)
    rows = drawn_rows(fit.problem.m)
    return fit.training.y[rows], fit.residuals[rows], literal(fit.problem.target, 30)


def _largest_first(contributions: tuple[tuple[str, float], ...]) -> tuple[list[str], Floats]:
    ranked = sorted(contributions, key=lambda each: -abs(each[1]))
    if len(ranked) > _MOST_BARS:
        rest = ranked[_MOST_BARS - 1 :]
        ranked = [*ranked[: _MOST_BARS - 1], (f"{len(rest)} others", sum(value for _, value in rest))]
    return [literal(name, 22) for name, _ in ranked], np.array([value for _, value in ranked])


def _signed(figure: str) -> str:
    return figure.replace("-", "−", 1) if figure.startswith("-") or figure == "0" else f"+{figure}"


def _beside(edges: Floats, labels: list[str]) -> Spec:
    """Labels to the right of the bars. On a narrow screen, one on the left would run into the names."""
    text = [answer(f"\N{NO-BREAK SPACE}{label}") for label in labels]
    marks: Spec = {"text": text, "textposition": "middle right", "cliponaxis": False}
    return series(edges, np.arange(1, len(edges) + 1), mode="text", hoverinfo="skip", **marks)


def _point(value: float, place: int, label: str, colour: str, side: str) -> Spec:
    marks: Spec = {"marker": {"color": colour, "size": 12}, "text": [answer(label)], "textposition": side}
    return series([value], [place], mode="markers+text", cliponaxis=False, hoverinfo="skip", **marks)


def _interval(ends: tuple[float, float], place: int, colour: str, written: Callable[[float], str]) -> Spec:
    return series(
        ends,
        [place, place],
        mode="lines+markers+text",
        line={"color": colour, "width": 2},
        marker={"symbol": "line-ns-open", "size": 12, "color": colour},
        text=[answer(written(end)) for end in ends],
        textposition=["middle left", "middle right"],
        cliponaxis=False,
        hovertemplate="95% prediction interval<extra></extra>",
    )
