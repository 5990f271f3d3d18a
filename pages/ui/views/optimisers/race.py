"""Which optimiser wins here?"""

from functools import partial

import streamlit as st

from linreg import charts
from linreg.charts.motion import answer, race_frames, race_styles, standings
from linreg.descent import RATES_TRIED, Race, best_rate, race
from linreg.words import in_steps
from pages.ui.state.visit import current_visit
from pages.ui.state.workspace import Workspace
from pages.ui.views.optimisers import choices as ask
from pages.ui.views.optimisers.choices import OptimiserChoices
from pages.ui.views.optimisers.tabs import CHART_HEIGHT, CONTOURS, ViewResult
from pages.ui.widgets import controls, motion, text
from pages.ui.widgets.chart import show

LABEL, SUBJECT = "The race", "Optimisers: other ways to choose each step"
MORE_OPTIONS = ("opt_axis", "opt_own")
CHART = "race-costs"
_COSTS_CAPTION = "Each curve is one optimiser's cost. The first to fall below the finish line and stay there wins."
_STANDINGS_CAPTION = "The {} that each needs, on a log scale. “Untuned” keeps the usual β = 0.9, and not the best β."
_SEARCHING = "Finding each optimiser's best settings…"


def work_out(work: Workspace, choices: OptimiserChoices) -> ViewResult:
    steps = choices.steps
    result = work.cached.with_spinner(_SEARCHING, race, work.scaled, steps, work.start)
    code = [f"result = linreg.race(scaled, {steps:_}{ask.start_argument(work)})"]
    if choices.opt_own:
        if choices.opt_rate is None:
            own = work.cached.with_spinner(_SEARCHING, best_rate, work.scaled, steps, work.start, *choices.method)
        else:
            (own,) = ask.chosen_runs(work, choices, (choices.opt_rate,))
        result = result.joined_by(own)
        code += [f"(own,) = {ask.sweep_call(work, choices, [own.alpha])}", "result = result.joined_by(own)"]
    if choices.opt_axis == "passes":
        result = result.by_passes()
        code.append("result = result.by_passes()")
    return ViewResult(
        finding=result.finding,
        draw=partial(_draw, work, result),
        runs=result.runs,
        names=result.labels,
        styles=race_styles(result),
        code=code,
        chart_call="charts.race(result)",
        note=(
            "Each optimiser races with the best settings that a search found. Untuned momentum keeps β at 0.9. "
            "Plain descent, momentum and Nesterov have a formula, so they can be followed to the finish. "
            f"The others are tried at {RATES_TRIED} learning rates, and are stopped after {in_steps(steps)}."
        ),
        buttons=partial(controls.remedies, result.finding),
    )


def main_controls(work: Workspace, choices: OptimiserChoices) -> None:
    ask.steps_box(choices)


def more_options(work: Workspace, choices: OptimiserChoices) -> None:
    ask.segments("The race counts", "opt_axis", {"steps": "Count steps", "passes": "Count passes over the data"})
    controls.switch("Add your own run", "opt_own")
    if choices.opt_own:
        ask.optimiser_controls(choices)
        ask.box("Learning rate", "opt_rate", "the best")
        ask.batch_controls()


def _draw(work: Workspace, result: Race) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        costs = charts.race.spec if current_visit().focus else _costs_without_legend  # a frame has no standings
        show(work.cached(costs, result), CHART, _COSTS_CAPTION, CHART_HEIGHT)
        reveal = [CHART] if result.in_passes else [CHART, CONTOURS]
        motion.player("race", work.cached(race_frames, result), reveal)
    with right:
        if not text.is_withheld():
            caption = _STANDINGS_CAPTION.format("passes" if result.in_passes else "steps")
            show(work.cached(standings, result), "race-standings", caption, CHART_HEIGHT)


def _costs_without_legend(result: Race) -> charts.Spec:
    """The standings name the colours. While they are withheld, the legend has to."""
    drawing = charts.race.spec(result)
    layout = drawing["layout"]
    return drawing | {"layout": answer(layout | {"showlegend": False, "margin": layout["margin"] | {"t": 12}}, layout)}
