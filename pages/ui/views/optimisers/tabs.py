"""What each view hands to the page, and the tabs that the page makes of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import streamlit as st

from linreg import Finding, Run, charts, export
from linreg.charts import Style
from linreg.descent import SCHEDULE_RULES, Plane, named_runs_summary, what_a_script_repeats
from linreg.words import capitalised, number
from pages.ui.state.workspace import Workspace
from pages.ui.widgets import controls, take_home, text
from pages.ui.widgets.chart import show

CHART_HEIGHT = 330
CONTOURS = "optimiser-paths"


@dataclass(frozen=True)
class ViewResult:
    finding: Finding
    draw: Callable[[], None]
    runs: Sequence[Run]
    names: Sequence[str]
    styles: Sequence[Style]
    code: Sequence[str]  # the lines of Python that lead from `scaled` to `result`
    chart_call: str
    note: str = ""  # under the table of results
    buttons: Callable[[], None] = lambda: None


def results(result: ViewResult) -> None:
    summary = named_runs_summary("", result.names, result.runs)
    rows = [
        [text.swatch(style.colour, name), end, text.badge(verdict, verdict), settings]
        for (name, end, verdict, settings), style in zip(summary.rows, result.styles, strict=True)
    ]
    text.table(summary.header, rows, words=(0, 1, 2, 3), keep=1)
    minimum = number(result.runs[0].scaled.min_cost)
    text.paragraph(f"A run has converged when its cost stays within 0.01% of the minimum, {minimum}.")
    text.note(result.note)


def rules(result: ViewResult) -> None:
    setups, rows = [run.setup for run in result.runs], []
    for optimiser in {setup.optimiser.name: setup.optimiser for setup in setups}.values():
        constants = f", with {optimiser.settings}" if optimiser.divides_by_gradient else ""
        rows.append([capitalised(f"{optimiser.name} {optimiser.idea}."), optimiser.rule + constants])
    if any(setup.batch_size for setup in setups):
        rows.append(["With mini-batches, each step uses only a few random rows.", "g comes from those rows"])
    for name in dict.fromkeys(setup.schedule for setup in setups if setup.schedule != "constant"):
        rows.append([f"With {name} decay, the learning rate shrinks as the run goes on.", SCHEDULE_RULES[name]])
    text.table(["The idea", "The rule"], rows, words=(0, 1))
    text.note(
        "θ is the intercept and the weights, α is the learning rate, and g is the gradient. v and s are running "
        "totals that start at 0, and t counts the steps from 1."
    )


def contours(work: Workspace, result: ViewResult) -> None:
    plane = Plane.of(result.runs[0])
    if plane is None:
        text.paragraph("Every feature is constant, so only the intercept changes, and there are no contours to draw.")
        return
    figure = work.cached(charts.path.spec, tuple(result.runs), tuple(result.names), tuple(result.styles))
    show(figure, CONTOURS, "The cost seen from above, like a map. Each path shows one run's steps to the star.", 480)
    if not plane.is_whole:
        text.note("The model has more than two parameters, so this shows only the steepest direction and a slow one.")


def take_it_home(work: Workspace, result: ViewResult) -> None:
    take_home.show(*take_home.scaled_lines(work), *result.code, "print(linreg.explain(result))", result.chart_call)
    problem, runs = work.problem, result.runs
    with st.container(horizontal=True):
        take_home.offer_script("linreg-optimisers.zip", problem, runs)
        controls.download("Cost curves", "linreg-costs.csv", lambda: export.costs_csv(runs))
        controls.download("Weights", "linreg-weights.csv", lambda: export.weights_csv(runs))
    text.note(what_a_script_repeats(runs))
