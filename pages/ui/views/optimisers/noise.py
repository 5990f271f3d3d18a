"""How much noise does each batch size bring, and what reduces it?"""

from functools import partial

from linreg import ScaledProblem, charts, sweep
from linreg.charts.motion import noise_styles
from linreg.descent import BATCH_SIZES, BatchComparison, Verdict, compare_batches, gentle_rate, typable
from linreg.words import batch_name, capitalised, in_full
from pages.ui.state.workspace import Workspace
from pages.ui.views.optimisers import choices as ask
from pages.ui.views.optimisers.choices import RUNNING, STEPS_TO_HOVER, OptimiserChoices
from pages.ui.views.optimisers.tabs import CHART_HEIGHT, ViewResult
from pages.ui.widgets import controls, text
from pages.ui.widgets.chart import show

LABEL, SUBJECT = "Mini-batches", "Mini-batch gradient descent"
MORE_OPTIONS = ("noise_rate", "noise_schedule", "opt_steps")
CHART = "batch-noise"
_CAPTION = "Each curve shows the cost for one batch size. Lower is better. Try another size below."


def work_out(work: Workspace, choices: OptimiserChoices) -> ViewResult:
    alpha, steps = choices.noise_rate or _opening_rate(work), choices.steps
    size, schedule = choices.noise_batch, choices.noise_schedule
    result = work.cached.with_spinner(RUNNING, compare_batches, work.scaled, alpha, steps, work.start, size, schedule)
    arguments = f"{in_full(alpha)}, {steps:_}{ask.start_argument(work)}, batch_size={size}, schedule={schedule!r}"
    return ViewResult(
        finding=result.finding,
        draw=partial(_draw, work, result),
        runs=result.runs,
        names=result.names,
        styles=noise_styles(result),
        code=[f"result = linreg.compare_batches(scaled, {arguments})"],
        chart_call="charts.noise(result)",
        note="The cost is always measured on all the rows. A button suggests a change only if it was seen to help.",
        buttons=partial(_remedies, result),
    )


def main_controls(work: Workspace, choices: OptimiserChoices) -> None:
    m = work.problem.m
    sizes = sorted({min(size, m) for size in (*BATCH_SIZES, choices.noise_batch, m)})
    options = {size: capitalised(batch_name(size if size < m else None)) for size in sizes}
    controls.menu("Each step uses", "noise_batch", options, min(choices.noise_batch, m), width=210)


def more_options(work: Workspace, choices: OptimiserChoices) -> None:
    ask.box("Learning rate", "noise_rate", in_full(_opening_rate(work)))
    ask.schedule_menu("noise_schedule")
    ask.steps_box(choices)


def _opening_rate(work: Workspace) -> float:
    return work.cached.with_spinner(RUNNING, _rate_that_hovers, work.scaled)


def _rate_that_hovers(scaled: ScaledProblem) -> float:
    """The least of three rates at which batches hover while all the rows converge, or else the one nearest to that.

    It is found at the view's opening settings, so that changing those leaves the rate alone.
    """
    gentle, steps = gentle_rate(scaled), STEPS_TO_HOVER
    rates = [typable(times * gentle, 1) for times in (1, 3.3, 10)]  # as in 0.03, 0.1, 0.3
    on_batches = sweep(scaled, rates, steps, batch_size=OptimiserChoices.noise_batch)
    hovering = [run.alpha for run in on_batches if run.verdict is Verdict.HOVERING]
    if not hovering:
        return gentle
    converging = [run.alpha for run in sweep(scaled, hovering, steps) if run.verdict is Verdict.CONVERGED]
    return min(converging, default=max(hovering))


def _draw(work: Workspace, result: BatchComparison) -> None:
    show(work.cached(charts.noise.spec, result), CHART, _CAPTION, CHART_HEIGHT)
    if work.scaled.min_cost == 0:
        text.notice("This fit is exact, so every batch agrees on the minimum, and there is no noise there.")


def _remedies(result: BatchComparison) -> None:
    for offer in result.remedies:
        rate = offer.alphas[0] if offer.alphas else None
        suggested = {"noise_rate": rate, "noise_batch": offer.batch_size, "noise_schedule": offer.schedule}
        controls.remedy(offer.label, {name: value for name, value in suggested.items() if value is not None})
