"""Puts each curve's name beside it, where there is most room."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from linreg.arrays import Floats
from linreg.charts.curves import OUTCOME, Curve
from linreg.charts.figure import Spec, font, literal, series

# In pixels. Labels that fit a chart this small fit any larger one.
_CHART_SIZE = np.array([300.0, 230.0])
_LETTER_WIDTH, _LINE_HEIGHT, _GAP = 7.5, 16.0, 3.0
_ENOUGH_ROOM = 14.0

_SPOTS = 32  # tried along each curve
_MOST_CURVES = 12
_MOST_LETTERS = 28  # letters
_SIDES = {"top right": (1, 1), "bottom left": (-1, -1), "top left": (-1, 1), "bottom right": (1, -1)}
_DIRECTIONS = np.array(list(_SIDES.values()))
_SHARES = np.linspace(0, 1, _SPOTS)
_LATER_IS_BETTER = np.append(_SHARES[:-1] / 2, 0.6 * _ENOUGH_ROOM)  # and a curve's end is best of all


@dataclass(frozen=True, eq=False)
class Line:
    """A run as it is drawn, with the step of each point."""

    x: Floats
    y: Floats
    steps: np.ndarray


@dataclass(frozen=True)
class Label:
    curve: Curve
    x: float
    y: float
    side: str


def place_labels(
    curves: Sequence[Curve], lines: Sequence[Line], xaxis: Spec, yaxis: Spec, taken: Sequence[Line] = ()
) -> list[Label]:
    """Clear of each other and of the `taken` lines. A curve that never has room to itself gets no label."""
    if len(curves) > _MOST_CURVES:
        return []
    outlines = np.array([_spots_along(line, xaxis, yaxis) for line in [*lines, *taken]])
    placed: list[Label] = []
    boxes: list[tuple[Floats, Floats]] = []  # the centre and half the size of each
    # The shortest curve has the fewest places to choose from, so it chooses first.
    for index in np.argsort(np.ptp(outlines[: len(curves)], axis=1).sum(axis=1), kind="stable"):
        spots, others = outlines[index], np.delete(outlines, index, axis=0)
        half = np.array([_LETTER_WIDTH * min(len(curves[index].label), _MOST_LETTERS), _LINE_HEIGHT]) / 2
        centres = spots + _DIRECTIONS[:, None] * (half + _GAP)  # by side and spot

        apart = _distance(spots, (0, 0), others)
        # Paths often share a route, and are told apart by where they end.
        apart[-1] = _distance(spots[-1], (0, 0), others[:, -1])
        room = np.minimum(_distance(centres, half, others), apart - 3)
        for centre, other_half in boxes:
            room = np.minimum(room, (abs(centres - centre) - half - other_half).max(axis=-1))
        on_chart = ((centres >= half) & (centres <= _CHART_SIZE - half)).all(axis=-1)
        is_clear = on_chart & (room > 0) & (_distance(centres, half, spots) > 0)
        if not is_clear.any():
            continue
        scores = np.where(is_clear, np.minimum(room, _ENOUGH_ROOM) + _LATER_IS_BETTER, -1)
        side, spot = np.unravel_index(scores.argmax(), scores.shape)
        x, y = value_at(spots[spot, 0] / _CHART_SIZE[0], xaxis), value_at(spots[spot, 1] / _CHART_SIZE[1], yaxis)
        placed.append(Label(curves[index], x, y, list(_SIDES)[side]))
        boxes.append((centres[side, spot], half))
    return placed


def label_trace(labels: Sequence[Label]) -> Spec:
    colours = [label.curve.style.colour for label in labels]
    return series(
        [label.x for label in labels],
        [label.y for label in labels],
        mode="markers+text",
        marker={"size": 8, "color": colours, "opacity": 1, "line": {"width": 0}},
        text=[literal(label.curve.label, _MOST_LETTERS) for label in labels],
        textposition=[label.side for label in labels],
        textfont=font(colours) | {"weight": 600},
        meta=OUTCOME,
        hoverinfo="skip",
    )


def through_text(point: Spec, xaxis: Spec, yaxis: Spec) -> Line:
    """A line through the words of a trace of one point, for labels to keep clear of."""
    (across,), (up,) = share_along(point["x"], xaxis), share_along(point["y"], yaxis)
    vertical, horizontal = point["textposition"].split()
    width = _LETTER_WIDTH * max(map(len, point["text"][0].split("<br>")))
    left = across + {"left": -width, "center": -width / 2, "right": 0}[horizontal] / _CHART_SIZE[0]
    height = value_at(up + {"top": _LINE_HEIGHT, "bottom": -_LINE_HEIGHT}[vertical] / _CHART_SIZE[1], yaxis)
    ends = [value_at(share, xaxis) for share in (left, left + width / _CHART_SIZE[0])]
    return Line(np.array(ends), np.full(2, height), np.zeros(2))


def share_along(values: Floats, axis: Spec) -> Floats:
    """From 0 at one end of the axis to 1 at the other."""
    low, high = axis["range"]
    positions = np.log10(np.maximum(values, 1e-300)) if axis.get("type") == "log" else values
    return (positions - low) / (high - low)


def value_at(share: float, axis: Spec) -> float:
    """The reverse of `share_along`."""
    low, high = axis["range"]
    position = low + share * (high - low)
    return float(10**position if axis.get("type") == "log" else position)


def _spots_along(line: Line, xaxis: Spec, yaxis: Spec) -> Floats:
    """The pixels of evenly spaced spots along the part of a line that is on the chart."""
    shares = np.column_stack([share_along(line.x, xaxis), share_along(line.y, yaxis)])
    if not len(shares):
        return np.tile(-_CHART_SIZE, (_SPOTS, 1))
    pixels = np.clip(shares, -1, 2) * _CHART_SIZE
    on_chart = abs(shares - 0.5).max(axis=1) <= 0.5 + 1e-9
    lengths = np.where(on_chart[:-1] | on_chart[1:], np.hypot(*np.diff(pixels, axis=0).T), 0)
    travelled = np.append(0, np.cumsum(lengths))
    evenly = _SHARES * travelled[-1]
    return np.column_stack([np.interp(evenly, travelled, values) for values in pixels.T])


def _distance(centres: np.ndarray, half: Sequence[float] | np.ndarray, points: np.ndarray) -> np.ndarray:
    """For each box, the gap to the nearest of the points. Negative if one is inside it."""
    across = np.subtract.outer(points[..., 0].ravel(), centres[..., 0].ravel())
    up = np.subtract.outer(points[..., 1].ravel(), centres[..., 1].ravel())
    gaps = np.maximum(abs(across) - half[0], abs(up) - half[1])
    return gaps.min(axis=0, initial=_CHART_SIZE[0]).reshape(centres.shape[:-1])
