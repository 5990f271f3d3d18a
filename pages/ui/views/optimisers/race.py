"""Which optimiser wins here?"""

from functools import partial

from linreg import charts
from linreg.charts.motion import race_frames, race_styles
from linreg.descent import RATES_TRIED, Race, best_rate, race
from linreg.words import in_steps
from pages.ui.state.workspace import Workspace
from pages.ui.views.optimisers import choices as ask
from pages.ui.views.optimisers.choices import OptimiserChoices
from pages.ui.views.optimisers.tabs import CHART_HEIGHT, CONTOURS, ViewResult
from pages.ui.widgets import controls, motion
from pages.ui.widgets.chart import show

LABEL, SUBJECT = "The race", "Optimisers: other ways to choose each step"
MORE_OPTIONS = ("opt_axis", "opt_own")
CHART = "race-costs"
_CAPTION = "Each curve shows how one optimiser's cost falls, step by step. The first to cross the finish line wins."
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
        names=result.names,
        styles=race_styles(result),
        code=code,
        chart_call="charts.race(result)",
        note=(
            "Each optimiser races with the best settings that a search found. “Momentum 0.9” keeps the usual β = 0.9. "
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
    show(work.cached(charts.race.spec, result), CHART, _CAPTION, CHART_HEIGHT)
    motion.player("race", work.cached(race_frames, result), reveal=[CHART] if result.in_passes else [CHART, CONTOURS])
