"""Which optimiser wins here?"""

import time
from functools import cache, partial

import streamlit as st

from linreg import ScaledProblem, charts
from linreg.descent import RATES_TRIED, Plane, Race, best_rate, race
from linreg.words import in_full, in_steps
from pages.ui.state.workspace import Workspace
from pages.ui.views.optimisers.choices import Choices, box, method_arguments, method_boxes, row, segments, steps_box
from pages.ui.views.optimisers.shown import HEIGHT, Shown, own_runs, start_argument
from pages.ui.widgets import controls, motion, text
from pages.ui.widgets.chart import show
from pages.ui.widgets.waiting import spinning

_PATIENCE = 0.4  # seconds, before a search shows its progress


def build(work: Workspace, choices: Choices) -> Shown:
    steps, start = choices.steps, start_argument(work)
    result = spinning("Racing…", work.cached, _searched, work.scaled, steps, work.start)
    code = [f"result = linreg.race(scaled, {steps:_}{start})"]
    if choices.opt_own:
        if choices.opt_rate is None:
            own = spinning("Racing…", work.cached, best_rate, work.scaled, steps, work.start, *choices.method)
        else:
            (own,) = own_runs(work, choices, (choices.opt_rate,))
        result = result.joined_by(own)
        code += [
            f"(own,) = linreg.sweep(scaled, [{in_full(own.alpha)}], {steps:_}{start}{method_arguments(choices)})",
            "result = result.joined_by(own)",
        ]
    if choices.opt_axis == "passes":
        result = result.by_passes()
        code.append("result = result.by_passes()")
    note = (
        f"Plain descent, momentum and Nesterov are exact. The rest are run for {in_steps(steps)} at {RATES_TRIED} "
        "rates, and get the best rate whose neighbours do well too; their verdicts are what was seen in those steps."
    )
    draw, styles = partial(_draw, work, result), charts.race_styles(result)
    return Shown(result.finding, draw, result.runs, result.names, styles, code, "charts.race(result)", note)


def boxes(work: Workspace, choices: Choices) -> None:
    with row():
        steps_box(choices)
        segments("The axis counts", "opt_axis", {"steps": "Count steps", "passes": "Count passes over the data"})
        controls.switch("Add your own run", "opt_own")
        controls.start_from_zero(work)
    if choices.opt_own:
        with row():
            method_boxes(choices)
            box("Rate α", "opt_rate", "the best")


def _searched(scaled: ScaledProblem, steps: int, start: tuple[tuple[float, ...], float] | None) -> Race:
    began, bar = time.monotonic(), cache(st.empty)  # even an empty bar takes room, so it is made when needed

    def report(share: float, runner: str) -> None:
        if time.monotonic() - began > _PATIENCE:
            bar().progress(share, f"Searching for the best settings: {runner}")

    result = race(scaled, steps, start, report)
    if time.monotonic() - began > _PATIENCE:
        bar().empty()
    return result


def _draw(work: Workspace, result: Race) -> None:
    left, right = st.columns([3, 2])
    with left:
        show(work.cached(charts.race.spec, result), "race-costs", "Each optimiser's cost above the minimum", HEIGHT)
    with right:
        if Plane.of(result.runs[0]):
            show(work.cached(charts.race_paths.spec, result), "race-paths", "Each optimiser's path", HEIGHT)
        else:
            text.notice("Every feature is constant, so only the intercept moves and there is no plane to draw.")
    motion.player("race", work.cached(charts.race_frames, result), reveal=["race-costs", "race-paths"])
    controls.remedies(result.finding)
