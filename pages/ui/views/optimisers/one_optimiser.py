"""Which learning rate suits one optimiser?"""

from functools import partial

from linreg import Run, Sweep, charts, explain
from linreg.charts import Style
from linreg.charts.motion import DRAGGED_COLOUR, CostView, RateCharts
from linreg.descent import Setup, Verdict, best_run, checked_setup, suggested_rates
from linreg.words import in_full
from pages.ui.state.visit import Visit, current_visit
from pages.ui.state.workspace import Workspace, workspace_of
from pages.ui.views.optimisers import choices as ask
from pages.ui.views.optimisers.choices import OptimiserChoices
from pages.ui.views.optimisers.tabs import ViewResult
from pages.ui.widgets import rate_slider, text

LABEL, SUBJECT = "Try one", "Learning rates for one optimiser"
MORE_OPTIONS = ("opt_batch", "opt_schedule", "opt_alphas")


def setup_of(visit: Visit) -> Setup:
    work, choices = workspace_of(visit), visit.settings.part(OptimiserChoices)
    return checked_setup(work.scaled, choices.steps, work.start, *choices.method)


def work_out(work: Workspace, choices: OptimiserChoices) -> ViewResult:
    setup = setup_of(current_visit())
    chosen = ask.chosen_runs(work, choices, choices.opt_alphas or suggested_rates(setup))
    listed = tuple(chosen) if choices.opt_alphas else _slow_best_and_large(chosen)
    pictures = work.cached(_pictures, listed, text.is_withheld())
    runs = pictures.with_run(rate_slider.run_of("opt_rate", pictures, work.cached))
    alphas = [run.alpha for run in runs]
    code = [f"result = {ask.sweep_call(work, choices, alphas[: len(listed)])}"]
    code += [f"result += {ask.sweep_call(work, choices, [alpha])}  # the slider" for alpha in alphas[len(listed) :]]
    return ViewResult(
        finding=work.cached(explain, runs),
        draw=partial(rate_slider.show_with_charts, "opt_rate", pictures, work.cached, player="optimisers"),
        runs=runs,
        names=[f"{in_full(run.alpha)}{'' if run in listed else ' (slider)'}" for run in runs],
        styles=[*charts.run_styles(listed), Style(DRAGGED_COLOUR)][: len(runs)],
        code=code,
        chart_call=f"charts.costs(result, gap={pictures.view.gap}, log_steps=True)",
        note="These results are what was seen in these steps. A longer run may differ." if setup.is_stepped else "",
        buttons=partial(rate_slider.keep_button, "opt_rate", pictures, work.cached, "opt_alphas"),
    )


def _slow_best_and_large(runs: Sweep) -> tuple[Run, ...]:
    """These curves ripple, so more than three would hide each other."""
    return tuple(dict.fromkeys([runs[0], best_run(runs) or runs[0], runs[-1]]))


def _pictures(listed: tuple[Run, ...], is_withheld: bool) -> RateCharts:
    """The plain cost is the easiest to read, but hovering shows only in the cost above the minimum."""
    hovers = any(run.verdict is Verdict.HOVERING for run in listed)
    pictures, best = RateCharts(listed, CostView(gap=hovers, log_steps=True)), best_run(listed)
    # Until it is moved, the slider rests on the best listed rate, so that it adds no curve.
    if best and best.alpha in pictures.rates and not is_withheld:
        pictures.resting_rate = best.alpha
    return pictures


def main_controls(work: Workspace, choices: OptimiserChoices) -> None:
    ask.optimiser_controls(choices)
    ask.steps_box(choices)


def more_options(work: Workspace, choices: OptimiserChoices) -> None:
    ask.box("Learning rates to compare", "opt_alphas", "suggested rates", width=240)
    ask.batch_controls()
