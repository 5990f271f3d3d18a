"""How much noise does each batch size bring, and what quietens it?"""

from functools import partial

import streamlit as st

from linreg import ScaledProblem, charts, sweep
from linreg.descent import BATCH_SIZES, BatchComparison, Verdict, compare_batches, gentle_rate
from linreg.words import batch_name, capitalised, in_full
from pages.ui.state.workspace import Workspace
from pages.ui.views.optimisers.choices import STEPS_TO_HOVER, Choices, box, row, schedule_menu, steps_box
from pages.ui.views.optimisers.shown import HEIGHT, Shown, start_argument
from pages.ui.widgets import controls, text
from pages.ui.widgets.chart import show
from pages.ui.widgets.waiting import spinning


def build(work: Workspace, choices: Choices) -> Shown:
    alpha, steps = choices.noise_rate or _opening_rate(work), choices.steps
    size, schedule = choices.noise_batch, choices.noise_schedule
    result = spinning(
        "Descending…", work.cached, compare_batches, work.scaled, alpha, steps, work.start, size, schedule
    )
    arguments = f"{in_full(alpha)}, {steps:_}{start_argument(work)}, batch_size={size}, schedule={schedule!r}"
    return Shown(
        finding=result.finding,
        draw=partial(_draw, work, result),
        runs=result.runs,
        names=[batch_name(run.setup.batch_size) for run in result.runs],
        styles=charts.noise_styles(result),
        code=[f"result = linreg.compare_batches(scaled, {arguments})"],
        chart_call="charts.noise(result)",
        note="The cost is always that on all the rows. A verdict on batches is what was seen within the run.",
    )


def boxes(work: Workspace, choices: Choices) -> None:
    m = work.problem.m
    sizes = sorted({min(size, m) for size in (*BATCH_SIZES, choices.noise_batch, m)})
    options = {size: capitalised(batch_name(size if size < m else None)) for size in sizes}
    with row():
        controls.menu("Follow", "noise_batch", options, min(choices.noise_batch, m), width=170)
        box("Rate α", "noise_rate", in_full(_opening_rate(work)))
        schedule_menu("noise_schedule")
        steps_box(choices)
        controls.start_from_zero(work)


def _opening_rate(work: Workspace) -> float:
    return spinning("Descending…", work.cached, _rate_that_hovers, work.scaled)


def _rate_that_hovers(scaled: ScaledProblem) -> float:
    """The least of three rates at which batches hover while all the rows converge, or else the one nearest to that.

    It is found at the view's opening settings, so that changing those leaves the rate alone.
    """
    gentle, steps = gentle_rate(scaled), STEPS_TO_HOVER
    rates = [float(f"{times * gentle:.0e}") for times in (1, 3.3, 10)]  # as in 0.03, 0.1, 0.3
    on_batches = sweep(scaled, rates, steps, batch_size=Choices.noise_batch)
    hovering = [run.alpha for run in on_batches if run.verdict is Verdict.HOVERING]
    if not hovering:
        return gentle
    converging = [run.alpha for run in sweep(scaled, hovering, steps) if run.verdict is Verdict.CONVERGED]
    return min(converging, default=max(hovering))


def _draw(work: Workspace, result: BatchComparison) -> None:
    show(work.cached(charts.noise.spec, result), "batch-noise", "Cost above the minimum for each batch size", HEIGHT)
    with st.container(horizontal=True, vertical_alignment="center"):
        if work.scaled.min_cost == 0:
            text.notice("This fit is exact, so every batch agrees on the minimum, and there is no noise there.")
        for offer in result.remedies:
            rate = offer.alphas[0] if offer.alphas else None
            suggested = {"noise_rate": rate, "noise_batch": offer.batch_size, "noise_schedule": offer.schedule}
            controls.remedy(offer.label, {name: value for name, value in suggested.items() if value is not None})
        if result.remedies:
            text.note("Each was run, and lowers the late gap.")
