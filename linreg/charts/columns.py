"""Charts of a table's columns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg.arrays import Floats
from linreg.charts.figure import BLUE, ORANGE, TEXT_SIZE, Spec, axis, chart, cloud, figure, literal
from linreg.errors import InputError
from linreg.features import Derived, drawn_rows, histogram, with_derived
from linreg.features.frames import as_table
from linreg.problem import Problem
from linreg.reading import Table, kind_of
from linreg.words.names import listed

MOST_HISTOGRAMS = 10
MOST_CORRELATED = 20
_MOST_LEVELS = 20


@dataclass(frozen=True, eq=False)
class Bars:
    """One histogram."""

    title: str
    edges: Floats
    counts: Floats
    ticks: Spec

    @classmethod
    def of(cls, name: str, values: pd.Series) -> "Bars":
        if kind_of(values) != "text":
            ticks = {"type": "date"} if kind_of(values) == "date" else {}
            return cls(name, *histogram(_positions(values)), ticks | {"nticks": 5})
        counts = values.value_counts().head(_MOST_LEVELS)
        title = name if len(counts) < _MOST_LEVELS else f"commonest of {name}"
        edges = np.arange(-0.5, len(counts), dtype=np.float64)
        return cls(title, edges, counts.to_numpy(float), name_ticks(list(counts.index)))


@chart
def scatter(table: pd.DataFrame | Table, column: str, target: str, derived: Sequence[Derived] = ()) -> Spec:
    """One column against the target. The rows of a category are spread a little, so that they can be told apart."""
    frame = _columns(table, [column, target], derived)
    rows = drawn_rows(len(frame))
    values, y = frame[column].take(rows), frame[target].take(rows)
    if kind_of(y) != "number":
        raise InputError(f"The target '{target}' does not hold numbers. Choose another target.")
    xaxis = axis(literal(column))
    match kind_of(values):
        case "text":
            levels = list(values.value_counts().head(_MOST_LEVELS).index)
            places = values.cat.set_categories(levels).cat.codes.to_numpy()
            x = np.where(places < 0, np.nan, places + np.random.default_rng(0).uniform(-0.18, 0.18, len(places)))
            xaxis |= name_ticks(levels)
            points = cloud(x, y, colour=BLUE, hover="%{y:,.6~g}")
        case "date":
            xaxis["type"] = "date"
            points = cloud(_positions(values), y, colour=BLUE, hover="%{x}, %{y:,.6~g}")
        case "number":
            points = cloud(values, y, colour=BLUE)
    return figure([points], xaxis, axis(literal(target, 45)))


@chart
def histograms(table: pd.DataFrame | Table, columns: Sequence[str] = (), derived: Sequence[Derived] = ()) -> Spec:
    """A histogram of each of these columns, or of the table's first ten."""
    frame = _columns(table, columns, derived)
    return histogram_grid([Bars.of(name, frame[name]) for name in columns or frame.columns[:MOST_HISTOGRAMS]])


@chart
def correlations(problem: Problem) -> Spec:
    """The correlations among the target and the twenty features that correlate most with it."""
    every_name = [*(problem.names[j] for j in problem.varying), problem.target]
    shown = np.sort(np.argsort(-abs(problem.correlations[-1]))[: MOST_CORRELATED + 1])
    names = [every_name[j] for j in shown]
    heatmap = {
        "type": "heatmap",
        "z": np.round(problem.correlations[np.ix_(shown, shown)], 2) + 0.0,  # adding 0 turns −0 into 0
        "zmin": -1,
        "zmax": 1,
        "colorscale": [[0, ORANGE], [0.5, "#eef1f5"], [1, BLUE]],
        "colorbar": {"thickness": 10, "tickfont": {"size": TEXT_SIZE}},
        "customdata": [[f"{literal(a, 40)} and {literal(b, 40)}" for a in names] for b in names],
        "hovertemplate": "%{customdata}: %{z:.2f}<extra></extra>",
        "texttemplate": "%{z:.2f}" if len(names) <= 12 else "",
        "textfont": {"color": "#1b2430"},
        "xgap": 2,
        "ygap": 2,
    }
    ticks = axis("", showgrid=False) | name_ticks(names)
    return figure([heatmap], ticks, ticks | {"autorange": "reversed"}, height=max(380, 140 + 26 * len(names)))


def histogram_grid(panels: Sequence[Bars]) -> Spec:
    """One figure that holds these histograms, two to a row."""
    rows = math.ceil(len(panels) / 2)
    data, axes = [], {}
    for place, bars in enumerate(panels, start=1):
        suffix = "" if place == 1 else str(place)  # Plotly's axes are x, x2, x3, …
        is_on_the_left = place % 2 == 1
        data.append(
            {
                "type": "bar",
                "x": (bars.edges[:-1] + bars.edges[1:]) / 2,
                "y": bars.counts,
                "width": 0.92 * np.diff(bars.edges),
                "marker": {"color": BLUE},
                "hovertemplate": "%{y:,} rows<extra></extra>",
                "xaxis": f"x{suffix}",
                "yaxis": f"y{suffix}",
            }
        )
        axes[f"xaxis{suffix}"] = axis(literal(bars.title, 28)) | bars.ticks
        axes[f"yaxis{suffix}"] = axis("Rows" if is_on_the_left else "", nticks=4)
    grid = {"rows": rows, "columns": 2, "pattern": "independent", "xgap": 0.22, "ygap": 0.45}
    return figure(data, grid=grid, height=60 + 190 * rows, **axes)


def name_ticks(names: Sequence[str]) -> Spec:
    """Ticks that label the places 0, 1, 2, … of an axis with these names."""
    return {"tickvals": list(range(len(names))), "ticktext": [literal(name, 20) for name in names]}


def _columns(table: pd.DataFrame | Table, needed: Sequence[str], derived: Sequence[Derived]) -> pd.DataFrame:
    frame = with_derived(as_table(table).frame, tuple(derived))
    if absent := [name for name in needed if name not in frame]:
        raise InputError(f"The table has no column named {listed(absent)}. Choose from {listed(list(frame), 8)}.")
    return frame


def _positions(values: pd.Series) -> Floats:
    """Numbers as they are, and dates as the milliseconds that Plotly reads on a date axis."""
    if kind_of(values) == "date":
        return (values.to_numpy("datetime64[us]") - np.datetime64(0, "us")) / np.timedelta64(1, "ms")
    return values.to_numpy(float)
