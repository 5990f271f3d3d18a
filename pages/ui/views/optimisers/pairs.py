"""How do momentum's α and β go together?"""

from functools import partial
from pathlib import Path

import streamlit as st

from linreg import Momentum, charts
from linreg.descent import MomentumMap, best_rate, momentum_map
from linreg.words import in_full
from pages.ui.state.visit import current_visit
from pages.ui.state.workspace import Workspace
from pages.ui.views.optimisers.choices import Choices, box, row
from pages.ui.views.optimisers.shown import HEIGHT, Shown, start_argument
from pages.ui.widgets import controls, text
from pages.ui.widgets.chart import show
from pages.ui.widgets.waiting import spinning

_MAP = "momentum-map"
_NAMES, _STYLES = ("best", "tried"), (charts.BEST_STYLE, charts.TRIED_STYLE)
_clicks = st.components.v2.component(
    "linreg_cell_clicks", js=Path(__file__).with_name("cell_clicks.js").read_text(encoding="utf-8")
)


def build(work: Workspace, choices: Choices) -> Shown:
    beta = choices.map_beta
    found = spinning("Trying each pair…", work.cached, momentum_map, work.scaled, work.start)
    alpha = choices.map_rate or work.cached(best_rate, work.scaled, 1, work.start, Momentum(beta)).alpha
    result = work.cached(MomentumMap.trying, found, alpha, beta)
    pair = f"{in_full(alpha)}, {in_full(beta)}"
    code = [f"result = linreg.momentum_map(scaled{start_argument(work)}).trying({pair})"]
    note = "Ripples can make a pair converge a little sooner than the map says. The steps in this table are exact."
    draw = partial(_draw, work, result)
    return Shown(result.finding, draw, result.runs, _NAMES, _STYLES, code, "charts.momentum_map(result)", note)


def boxes(work: Workspace, choices: Choices) -> None:
    with row():
        box("Rate α", "map_rate", "the best for β", width=140)
        box("Momentum β", "map_beta", width=110)
        controls.start_from_zero(work)
        text.note("Click the map to try a pair.")


def _draw(work: Workspace, result: MomentumMap) -> None:
    left, right = st.columns([3, 2])
    with left:
        show(work.cached(charts.momentum_map.spec, result), _MAP, "Steps to converge for each α and β", HEIGHT)
    with right:
        show(work.cached(_costs, result), "pair-costs", "The cost of the best pair and of the one tried", HEIGHT)
        _clicks(key="map-clicks", data=_MAP, on_cell_change=partial(_try_cell, result))


def _costs(result: MomentumMap) -> charts.Spec:
    return charts.costs.spec(result.runs, _NAMES, _STYLES, gap=True, log_steps=True)


def _try_cell(result: MomentumMap) -> None:
    match st.session_state["map-clicks"].get("cell"):
        case [int(row), int(column)] if 0 <= row < len(result.betas) and 0 <= column < len(result.alphas):
            current_visit().edit(map_rate=float(result.alphas[column]), map_beta=float(result.betas[row]))
