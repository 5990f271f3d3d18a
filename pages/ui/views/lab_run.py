"""The Lab's second half: the course's run, and what it leaves open."""

from dataclasses import dataclass
from functools import cache, lru_cache

import streamlit as st

from linreg import Problem, charts, sample, sweep
from linreg.arrays import Floats
from linreg.course import lab, timing
from linreg.descent import safe_rate
from linreg.words import duration, in_full, in_steps, number
from pages.ui.server import job_queue
from pages.ui.state.links.codecs import VALUE, several, whole
from pages.ui.state.links.parameters import in_link, parameter, tab
from pages.ui.state.visit import current_visit
from pages.ui.widgets import controls, text
from pages.ui.widgets.chart import show

MOST_STEPS = 10_000


@in_link
@dataclass(frozen=True)
class LabChoices:
    lab_view: str = tab("notation", "prediction", "cost", "gradient", "update", "run", "next", "speed", "check", "code")
    i: int = parameter(whole(0, 2), 0)
    j: int = parameter(whole(0, 3), 0)
    weights: tuple[float, ...] | None = parameter(several(VALUE, 5, 5, repeats=True))
    step: int = parameter(whole(0, MOST_STEPS), 0)
    length: int = parameter(whole(1, 2_000_000), 100_000)


def choices() -> LabChoices:
    return current_visit().settings.part(LabChoices)


@cache
def three_houses() -> Problem:
    frame = sample("three_houses")
    return Problem.from_table(frame, frame.columns[-1])


@lru_cache(maxsize=16)
def descend(steps: int) -> tuple[lab.FormulaValues, Floats]:
    return lab.descend(three_houses().X, three_houses().y, steps)


def printout(houses: Problem) -> None:
    end, costs = descend(lab.STEPS)
    weights = ", ".join(number(w, 4) for w in end.w)
    text.paragraph(
        f"The whole run repeats that step {lab.STEPS:,} times. It ends at w = [{weights}] and b = {number(end.b, 4)}, "
        "and its predictions are still far from the real prices."
    )
    (left, right), (whole, tail) = st.columns(2, gap="large"), _run_charts(houses)
    with left:
        show(whole, "lab-whole", "This is the cost after each step. It drops at once, and then looks flat.", 260)
        rows = [[f"iteration {k} (after {in_steps(k + 1)})", f"{costs[k + 1]:.2f}"] for k in range(0, lab.STEPS, 100)]
        text.table(["What the course's code prints", "Cost"], rows)
    with right:
        show(tail, "lab-tail", "This is a close-up from step 100. The cost is still falling, slowly.", 260)
        figures = enumerate(zip(end.predictions, houses.y, strict=True))
        rows = [[f"i = {i}", f"{f:.2f}", in_full(y)] for i, (f, y) in figures]
        text.table(["House", "Prediction", "Real price"], rows)


@cache
def _run_charts(houses: Problem) -> tuple[charts.Spec, charts.Spec]:
    (run,) = sweep(houses, [lab.ALPHA], lab.STEPS)
    return charts.costs.spec(run, [" "]), charts.costs.spec(run, [" "], first=100)


def open_questions(houses: Problem) -> None:
    answers, chart = _answers(houses)
    for answer in answers:
        text.paragraph(answer)
    show(chart, "lab-what-next", "Each curve shows how far one of these three runs is above the lowest cost.", 360)


@cache
def _answers(houses: Problem) -> tuple[list[str], charts.Spec]:
    raw, scaled = houses.scaled("none"), houses.scaled("zscore")
    same, doubled = sweep(raw, [lab.ALPHA, 2 * lab.ALPHA], lab.CONTINUED_STEPS)
    (quick,) = sweep(scaled, [safe_rate(scaled)], lab.CONTINUED_STEPS)
    million, ten_million, hundred_million = same.costs_at([1e6, 1e7, 1e8])
    answers = [
        "Why is the run so slow? Size has values in the thousands, so the first few steps settle its weight. The other "
        f"weights change very slowly: the cost is {million:.2f} after a million steps, {ten_million:.2f} after ten "
        f"million and {number(hundred_million, 1)} after a hundred million.",
        f"Would a larger learning rate help? Very little. Above {number(raw.alpha_limit, 4)} the steps are too large, "
        f"so twice the rate, {in_full(doubled.alpha)}, diverges: its cost grows from step {doubled.turns_up_at}.",
        f"Would scaling help? Yes. With z-scores, the learning rate {in_full(quick.alpha)} converges in "
        f"{in_steps(quick.steps_needed)}. It ends at other weights, because many sets of five parameters predict three "
        "houses exactly.",
    ]
    labels = in_full(same.alpha), f"{in_full(doubled.alpha)}, doubled", f"{in_full(quick.alpha)}, z-scored"
    return answers, charts.costs.spec([same, doubled, quick], labels, gap=True, log_steps=True)


def speed(_: Problem) -> None:
    length = choices().length
    text.paragraph(
        "The loop and the dot product give the same prediction. With many features the dot product is much faster, "
        "because NumPy does all the multiplying in one call. This is called vectorisation."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.typed_box("Number of features", "length", f"{length:,}", width=180)
        wanted = st.button("Time both", type="primary")
    controls.show_mistyped("length")
    if wanted:
        with job_queue.timing_job():
            looped, vectorised = timing.loop_against_dot(length)
        rows = [
            ["Loop", duration(looped)],
            ["Dot product", duration(vectorised)],
            ["Times faster", number(looped / vectorised, 2)],
        ]
        text.table([f"One prediction, n = {length:,}", "Time"], rows)


def shortcut(houses: Problem) -> None:
    disagreement, chart = _loop_against_formula(houses)
    text.paragraph(
        "How can this app know the cost after a billion steps? The cost is shaped like a bowl. In each of the bowl's "
        "main directions, every step multiplies the distance to the bottom by the same number. So a formula can raise "
        f"that number to a power, and jump to any step. Over these {lab.STEPS:,} steps, the loop and the formula "
        f"differ by at most {number(disagreement, 1)} of the cost."
    )
    show(chart, "loop-and-closed-form", "The rings come from the real loop, and the line from the formula.", 340)


@cache
def _loop_against_formula(houses: Problem) -> tuple[float, charts.Spec]:
    costs = descend(lab.STEPS)[1]
    (run,) = sweep(houses.scaled("none"), [lab.ALPHA], lab.STEPS)
    return lab.largest_disagreement(costs, run), charts.loop_and_formula.spec(run, costs[1:].tolist())
