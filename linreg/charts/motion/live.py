"""The app's sliders for a notebook or a file: the same frames, moved by Plotly's own slider."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np

from linreg.charts.figure import DRAGGED_COLOUR, Spec, chart, figure, literal, series
from linreg.charts.motion.frames import Frame, SliderView
from linreg.charts.motion.penalties import penalty_view
from linreg.charts.motion.polynomials import degree_view
from linreg.charts.motion.rate_slider import rate_view
from linreg.descent import Run
from linreg.errors import InputError
from linreg.fit.penalties.path import PenaltyPath
from linreg.polynomial import PolynomialRun
from linreg.words.numbers import in_full

_LINE_LENGTH = 100  # letters of the verdict
_GAP = 0.12  # between two charts, as a share of the figure's width
_TOP = 0.72  # of the charts, as a share of its height; the legend and the verdict are above them
_AT_ONCE = {"mode": "immediate", "frame": {"duration": 0, "redraw": False}, "transition": {"duration": 0}}


@chart
def live(result: Sequence[Run] | PolynomialRun | PenaltyPath | SliderView) -> Spec:
    """The model beside its cost or error, with a slider over the learning rate, the degree or λ."""
    view = result if isinstance(result, SliderView) else _view_of(result)
    traces, layout = _side_by_side(view)
    moves = [_moves(view, frame) for frame in view.frames]
    # A frame leaves out what is as first drawn. A slider can jump, so each of its steps must set that too.
    moving = {(index, name) for move in moves for index, values in move.items() for name in values}
    for index, name in moving:
        for move in moves:
            move.setdefault(index, {}).setdefault(name, _value_in(traces[index], name))
    start = int(np.argmin([abs(frame.value - view.value) for frame in view.frames]))
    for index, values in moves[start].items():
        traces[index] = _with_values(traces[index], values)
        # The legend is drawn only once, so it lists whatever any frame would.
        if listed := next((move[index] for move in moves if move[index].get("showlegend")), None):
            traces[index] |= {"showlegend": True, "name": listed.get("name", traces[index]["name"])}

    # Each step holds its own frame. Frames in the figure itself would make `write_html` play them all on opening.
    steps = [
        {"label": in_full(frame.value), "method": "animate", "args": [_plotly_frame(move), _AT_ONCE]}
        for frame, move in zip(view.frames, moves, strict=True)
    ]
    slider = {"steps": steps, "active": start, "currentvalue": {"prefix": f"{view.label}: "}, "pad": {"t": 60}}
    slider |= {
        "bgcolor": DRAGGED_COLOUR,
        "activebgcolor": DRAGGED_COLOUR,
        "minorticklen": 0,
        "transition": {"duration": 0},
    }
    whole = figure(traces, **layout, sliders=[slider], height=640)
    whole["layout"]["legend"]["y"] = _TOP + 0.01
    return whole


def _view_of(result: object) -> SliderView:
    if isinstance(result, PolynomialRun):
        return degree_view(result)
    if isinstance(result, PenaltyPath):
        return penalty_view(result)
    if isinstance(result, Sequence) and result and all(isinstance(run, Run) for run in result):
        return rate_view(result)
    raise InputError(
        f"charts.live cannot put a slider on a {type(result).__name__}. "
        "Give it what linreg.sweep, linreg.descend_polynomial or linreg.penalty_path returns."
    )


def _side_by_side(view: SliderView) -> tuple[list[Spec], Spec]:
    """Each chart on axes of its own. The first trace is the verdict, because only a trace can change quickly."""
    hidden = {"visible": False, "fixedrange": True, "range": [0, 1]}
    layout: Spec = {"xaxis": hidden, "yaxis": hidden | {"domain": [_TOP + 0.1, 1]}, "shapes": [], "annotations": []}
    traces = [series([0], [1], mode="text", textposition="bottom right", cliponaxis=False, hoverinfo="skip")]
    share = (1 + _GAP) / len(view.charts)
    for place, spec in enumerate(view.charts.values()):
        own, x, y = spec["layout"], f"x{place + 2}", f"y{place + 2}"
        across = [place * share, min((place + 1) * share - _GAP, 1)]
        layout[f"xaxis{place + 2}"] = own["xaxis"] | {"anchor": y, "domain": across}
        layout[f"yaxis{place + 2}"] = own["yaxis"] | {"anchor": x, "domain": [0, _TOP]}
        traces += [trace | {"xaxis": x, "yaxis": y} for trace in spec["data"]]
        for kind in "shapes", "annotations":
            for part in own.get(kind, []):
                axes = {"xref": x, "yref": y}
                axes |= {ref: f"{name} domain" for ref, name in axes.items() if part.get(ref) == "paper"}
                layout[kind].append(part | axes)
    return traces, layout


def _moves(view: SliderView, frame: Frame) -> dict[int, Spec]:
    """The frame's new values, by the place of their trace in the joined figure."""
    lead, detail = frame.headline or ("", "")
    words = [f"<b>{_wrapped(lead)}</b>", _wrapped(detail), _wrapped(frame.text)]
    moves: dict[int, Spec] = {0: {"text": ["<br>".join(filter(None, words))]}}
    first = 1
    for name, spec in view.charts.items():
        for change in frame.changes:
            if change.chart == name:
                moves.setdefault(first + change.trace % len(spec["data"]), {}).update(change.values)
        first += len(spec["data"])
    return moves


def _wrapped(words: str) -> str:
    return "<br>".join(literal(line, _LINE_LENGTH) for line in textwrap.wrap(words, _LINE_LENGTH))


def _plotly_frame(move: dict[int, Spec]) -> Spec:
    return {"traces": list(move), "data": [_with_values({}, values) for values in move.values()]}


def _value_in(trace: Spec, name: str) -> Any:
    part, _, key = name.partition(".")
    return trace.get(part, {}).get(key) if key else trace.get(part)


def _with_values(trace: Spec, values: Spec) -> Spec:
    """Plotly drops an empty trace or text, and would not bring it back in time. So they get a gap or a space."""
    trace = dict(trace)
    for name, value in values.items():
        part, _, key = name.partition(".")
        value = (value.tolist() or [None]) if isinstance(value, np.ndarray) else value
        if name == "text" and isinstance(value, list):
            value = [text or " " for text in value]
        trace[part] = trace.get(part, {}) | {key: value} if key else value
    return trace
