"""What all charts share: colours, axes, escaping, and the step from plain dictionaries to a Plotly figure."""

import html
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec, Protocol, cast

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from linreg.features.summary import density
from linreg.words.numbers import number

Spec = dict[str, Any]  # a figure, or a part of one, as plain dictionaries
Arguments = ParamSpec("Arguments")

MOST_POINTS = 3000  # more rows than this are binned for drawing
TEXT_SIZE = 14

# Mid-tones that hold on white and on near-black, led by Okabe and Ito's set for colour-blind readers.
PALETTE = ("#2f8fd8", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#8a7be0", "#2cbfd0", "#a39b2c", "#e0457b", "#a1745c")
BLUE, ORANGE, GREEN, RED = PALETTE[:4]
GREY = "#7d8694"
WARNING = "#e5484d"  # divergence, and nothing else
DRAGGED_COLOUR = "#ee7f00"  # whatever the reader is dragging
_RAMP = ("#b866d6", "#7479ee", "#2394dc", "#0aa396", "#4aa02c")  # from the smallest value to the largest
_SYMBOLS = (
    "circle",
    "square",
    "diamond",
    "x",
    "triangle-down",
    "cross",
    "triangle-left",
    "pentagon",
    "hourglass",
    "bowtie",
)

_INK = "#3a4452"  # on white; the app's chart.css swaps the two for its theme's
_GRID = "rgba(125,134,148,0.18)"


class Chart(Protocol[Arguments]):
    def __call__(self, *arguments: Arguments.args, **options: Arguments.kwargs) -> go.Figure: ...
    def spec(self, *arguments: Arguments.args, **options: Arguments.kwargs) -> Spec: ...


def chart(spec: Callable[Arguments, Spec]) -> Chart[Arguments]:
    """Turns a function that returns plain dictionaries into one that returns a Plotly figure.

    The app calls the original, as `.spec`, because Plotly's checks take far longer than working a chart out.
    """

    @wraps(spec)
    def as_figure(*arguments: Arguments.args, **options: Arguments.kwargs) -> go.Figure:
        return go.Figure(spec(*arguments, **options))

    vars(as_figure)["spec"] = spec
    return cast(Chart[Arguments], as_figure)


@dataclass(frozen=True)
class Style:
    """Each colour has its own marker shape, so that colour is never the only signal."""

    colour: str
    symbol: str = "circle"
    dash: str = "solid"

    @classmethod
    def nth(cls, index: int) -> "Style":
        """For things that have no order."""
        lap, place = divmod(index, len(PALETTE))
        return cls(PALETTE[place], _SYMBOLS[(place + lap) % len(_SYMBOLS)])

    @classmethod
    def ranked(cls, rank: int, count: int) -> "Style":
        """For things that have an order: violet for the first of `count`, through blue, to green for the last."""
        place = rank / (count - 1) if count > 1 else 0.5
        stops = np.linspace(0, 1, len(_RAMP))
        channels = zip(*(bytes.fromhex(colour[1:]) for colour in _RAMP), strict=True)
        mixed = bytes(round(np.interp(place, stops, channel)) for channel in channels)
        return cls(f"#{mixed.hex()}", _SYMBOLS[rank % len(_SYMBOLS)])

    def marker(self, size: int = 7) -> Spec:
        return {"color": self.colour, "symbol": self.symbol, "size": size}

    def line(self, width: float = 2.4) -> Spec:
        return {"color": self.colour, "dash": self.dash, "width": width}


def tint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def literal(words: str, most: int = 60) -> str:
    """Users' text for any part of a chart, where Plotly would otherwise read tags, templates and TeX."""
    short = words if len(words) <= most else words[: most - 1] + "…"
    return html.escape(short, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def font(colour: str | Sequence[str] = GREY) -> Spec:
    return {"size": TEXT_SIZE, "color": colour}


def axis(title: str, **more: Any) -> Spec:
    return {
        "title": {"text": title, "standoff": 8, "font": {"size": TEXT_SIZE}},
        "tickfont": {"size": TEXT_SIZE},
        "exponentformat": "e",
        "minexponent": 10,
        "separatethousands": bool(np.ptp(more.get("range", 0)) > 2000),  # a shorter axis may hold years
        "zeroline": False,
        **more,
    }


def log_axis(title: str, low: float, high: float) -> Spec:
    """Labelled at powers of ten where it spans several."""
    first, last = math.log10(low), math.log10(high)
    spec = axis(title, type="log", range=[first, last], tickformat=",~g")  # or Plotly prints some ticks small
    if last - first > 1.5:
        powers = range(math.ceil(first), math.floor(last) + 1, math.ceil((last - first) / 7))
        spec |= {"tickvals": [10.0**power for power in powers], "ticktext": [number(10.0**power) for power in powers]}
    return spec


def padded(low: float, high: float, share: float = 0.06) -> list[float]:
    margin = share * (high - low) or 1e-3 * abs(high) or 1.0
    return [float(low - margin), float(high + margin)]


def series(x: ArrayLike, y: ArrayLike, name: str = "", mode: str = "lines", **more: Any) -> Spec:
    """A trace. One with a name is in the legend."""
    points = {"x": np.ascontiguousarray(x, dtype=float), "y": np.ascontiguousarray(y, dtype=float)}
    return {"type": "scatter", "mode": mode, "name": name, "showlegend": bool(name), **points, **more}


def cloud(x: ArrayLike, y: ArrayLike, name: str = "", colour: str = GREY, hover: str = "%{x}, %{y}") -> Spec:
    """Rows as points that can be hovered; or, when there are too many for a browser, as one image of counts."""
    rows = np.size(x)
    if rows <= MOST_POINTS:
        size, opacity = np.interp(rows, [50, 400, 2000], [8, 6, 4]), np.interp(rows, [50, 2000], [0.85, 0.45])
        marker = {"color": tint(colour, round(opacity, 2)), "size": round(size)}
        return series(x, y, name, "markers", marker=marker, hovertemplate=f"{hover}<extra></extra>")
    across, up, counts = density(np.asarray(x, dtype=float), np.asarray(y, dtype=float))
    shades = np.ceil(9 * np.log1p(counts) / np.log1p(max(counts.max(), 4))).astype(np.uint8)
    scale = [[0, tint(colour, 0)], [0.1, tint(colour, 0.4)], [1, tint(colour, 1)]]
    image = {"type": "heatmap", "x": across, "y": up, "z": shades, "zmin": 0, "zmax": 9, "colorscale": scale}
    return image | {"name": name, "showlegend": bool(name), "showscale": False, "hoverinfo": "skip"}


def cloud_note(drawn: int, rows: int) -> str:
    """What to say under a `cloud` that was given `drawn` of the table's rows. Empty if each row is a point."""
    if drawn <= MOST_POINTS:
        return "" if drawn == rows else f"A random {drawn:,} of the {rows:,} rows are drawn."
    which = "Rows are" if drawn == rows else f"{drawn:,} of the {rows:,} rows are"
    return f"{which} binned for drawing: a stronger colour holds more."


def rule(value: float, label: str = "", vertical: bool = False, colour: str = GREY, place: str = "end") -> Spec:
    """A dashed line right across the chart, with its label at the "start" or the "end"."""
    along, across = ("y", "x") if vertical else ("x", "y")
    ends = {f"{along}ref": "paper", f"{along}0": 0, f"{along}1": 1, f"{across}0": value, f"{across}1": value}
    anchors = {"xanchor": "left", "textangle": 0, "yanchor": "top"} if vertical else {"yanchor": "top"}
    caption = {"text": label, "textposition": place, "font": font(colour), **anchors}
    return {"type": "line", "line": {"color": colour, "dash": "dash", "width": 1.2}, "label": caption, **ends}


def figure(data: list[Spec], xaxis: Spec, yaxis: Spec, **layout: Any) -> Spec:
    has_legend = any(trace.get("showlegend") for trace in data)
    base = {
        "template": {},
        "font": {"size": TEXT_SIZE, "color": _INK, "family": '"Source Sans", "Segoe UI", Helvetica, sans-serif'},
        "colorway": PALETTE,
        # Roomy, since Plotly draws twice when it has to widen a margin. The toolbar has the right one to itself.
        "margin": {"l": 84, "r": 30, "t": 44 if has_legend else 12, "b": 56, "pad": 4},
        "modebar": {"orientation": "v", "bgcolor": tint(GREY, 0), "color": GREY, "activecolor": BLUE},
        "showlegend": has_legend,
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "font": {"size": TEXT_SIZE}},
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": "white", "bordercolor": GREY, "font": font(_INK), "namelength": -1},
    }
    whole: Spec = base | {"xaxis": xaxis, "yaxis": yaxis} | layout
    for name, given in whole.items():
        if name.startswith(("xaxis", "yaxis")):
            whole[name] = {"showgrid": name.startswith("y"), "gridcolor": _GRID, "zeroline": False, "automargin": True}
            whole[name] |= given
    return {"data": data, "layout": whole}
