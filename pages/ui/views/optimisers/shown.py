"""What each view hands to the page, and the tabs that the page makes of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import streamlit as st

from linreg import Finding, Momentum, Optimiser, Plain, Run, Sweep, export, sweep
from linreg.charts import Style
from linreg.descent import SCHEDULE_RULES
from linreg.words import capitalised, gap_text, number, steps_needed_text
from pages.ui.state.workspace import Workspace
from pages.ui.views.optimisers.choices import Choices
from pages.ui.widgets import controls, take_home, text
from pages.ui.widgets.waiting import spinning

HEIGHT = 360


@dataclass(frozen=True)
class Shown:
    finding: Finding
    draw: Callable[[], None]
    runs: Sequence[Run]
    names: Sequence[str]
    styles: Sequence[Style]
    code: Sequence[str]  # from `scaled` to `result`
    chart_call: str
    note: str = ""


def own_runs(work: Workspace, choices: Choices, alphas: tuple[float, ...]) -> Sweep:
    return spinning("Descending…", work.cached, sweep, work.scaled, alphas, choices.steps, work.start, *choices.method)


def start_argument(work: Workspace) -> str:
    return f", start={work.start!r}" if work.start else ""


def runs_tab(shown: Shown) -> None:
    header = ["Run", "Verdict", "Steps needed", "Late gap", "Settings"]
    rows = [
        [
            text.swatch(style.colour, name),
            text.badge(run.verdict, run.verdict),
            steps_needed_text(run.steps_needed, run.setup.is_stepped),
            "" if run.diverged or run.verdict == "converged" else gap_text(run.late_gap),
            run.setup.label,
        ]
        for run, name, style in zip(shown.runs, shown.names, shown.styles, strict=True)
    ]
    footnote = (
        f"Converged means staying within 0.01% of the exact minimum, {number(shown.runs[0].scaled.min_cost)}, plus a "
        "billionth of the cost of guessing the mean. The late gap is the most that the cost lies above that minimum in "
        f"the last tenth of a run. {shown.note}"
    )
    text.table(header, rows, words=(0, 1, 4), footnote=footnote)
    rules(shown.runs)


def rules(runs: Sequence[Run]) -> None:
    kinds = {type(run.setup.optimiser): run.setup.optimiser for run in runs}
    rows = [[capitalised(each.name), each.rule + _constants(each)] for each in kinds.values()]
    schedules = dict.fromkeys(run.setup.schedule for run in runs if run.setup.schedule != "constant")
    rows += [[f"{capitalised(name)} decay", SCHEDULE_RULES[name]] for name in schedules]
    footnote = "θ is b and the weights, and g the gradient on a step's rows. v and s start at 0, and t counts from 1."
    text.table(["Update rule", ""], rows, words=(0, 1), footnote=footnote)


def code_tab(work: Workspace, shown: Shown) -> None:
    take_home.show(*take_home.scaled_lines(work), *shown.code, "print(linreg.explain(result))", shown.chart_call)
    problem, runs = work.problem, shown.runs
    with st.container(horizontal=True):
        take_home.offer_script("linreg-optimisers.zip", problem, runs)
        controls.download("Cost curves", "linreg-costs.csv", lambda: export.costs_csv(runs))
        controls.download("Weights", "linreg-weights.csv", lambda: export.weights_csv(runs))
    longest = max(run.num_iters for run in runs)
    text.note(f"The script needs only NumPy. It takes every step one by one, and the longest run has {longest:,}.")


def _constants(optimiser: Optimiser) -> str:
    """Those that no control sets."""
    return "" if isinstance(optimiser, Momentum | Plain) else f", with {optimiser.settings}"
