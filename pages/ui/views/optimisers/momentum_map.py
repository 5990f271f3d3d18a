"""How do momentum's α and β go together?"""

from functools import partial
from pathlib import Path

import streamlit as st

from linreg import Momentum, charts
from linreg.charts.motion import PAIR_STYLES
from linreg.descent import MomentumMap, best_rate, momentum_map
from linreg.words import in_full
from pages.ui.state.visit import current_visit
from pages.ui.state.workspace import Workspace
from pages.ui.views.optimisers import choices as ask
from pages.ui.views.optimisers.choices import OptimiserChoices
from pages.ui.views.optimisers.tabs import CHART_HEIGHT, ViewResult
from pages.ui.widgets import text
from pages.ui.widgets.chart import show

LABEL, SUBJECT = "Momentum", "Momentum's two settings"
MORE_OPTIONS = ()
CHART = "momentum-map"
_MAP_CAPTION = "Each spot on this map is one learning rate and one β. The yellow ones need the fewest steps."
_COSTS_CAPTION = "Each curve shows the cost: how wrong the model still is. The first to stay under the dashes wins."
_clicks = st.components.v2.component(
    "linreg_cell_clicks", js=Path(__file__).with_name("cell_clicks.js").read_text(encoding="utf-8")
)


def work_out(work: Workspace, choices: OptimiserChoices) -> ViewResult:
    beta = choices.map_beta
    found = work.cached.with_spinner("Trying each pair of settings…", momentum_map, work.scaled, work.start)
    alpha = choices.map_rate or _best_rate_for(work, beta)
    result = work.cached(MomentumMap.trying, found, alpha, beta)
    pair = f"{in_full(alpha)}, {in_full(beta)}"
    return ViewResult(
        finding=result.finding,
        draw=partial(_draw, work, result),
        runs=result.runs,
        names=result.names,
        styles=PAIR_STYLES,
        code=[f"result = linreg.momentum_map(scaled{ask.start_argument(work)}).trying({pair})"],
        chart_call="charts.momentum_map(result)",
        note=(
            "Momentum allows a learning rate 1 + β times as large as plain gradient descent does: see the red line. "
            "A run can converge a little sooner than the map says, but the steps in this table are exact."
        ),
    )


def main_controls(work: Workspace, choices: OptimiserChoices) -> None:
    best = in_full(_best_rate_for(work, choices.map_beta))
    ask.box("Learning rate", "map_rate", f"{best} (chosen for you)", width=200)
    ask.box("Momentum β", "map_beta")


def _best_rate_for(work: Workspace, beta: float) -> float:
    return work.cached(best_rate, work.scaled, 1, work.start, Momentum(beta)).alpha


def _draw(work: Workspace, result: MomentumMap) -> None:
    text.invite("click on the coloured map to change your settings. Can you make the orange curve fall sooner?")
    left, right = st.columns(2, gap="medium")
    with left:
        show(work.cached(_costs, result), "pair-costs", _COSTS_CAPTION, CHART_HEIGHT)
    with right:
        show(work.cached(charts.momentum_map.spec, result), CHART, _MAP_CAPTION, CHART_HEIGHT)
        _clicks(key="map-clicks", data=CHART, on_cell_change=partial(_try_cell, result))


def _costs(result: MomentumMap) -> charts.Spec:
    return charts.costs.spec(result.runs, result.names, PAIR_STYLES, gap=True, log_steps=True)


def _try_cell(result: MomentumMap) -> None:
    match st.session_state["map-clicks"].get("cell"):
        case [int(row), int(column)] if 0 <= row < len(result.betas) and 0 <= column < len(result.alphas):
            current_visit().edit(map_rate=float(result.alphas[column]), map_beta=float(result.betas[row]))
