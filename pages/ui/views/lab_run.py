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
def descend(steps: int) -> tuple[lab.Standing, Floats]:
    return lab.descend(three_houses().X, three_houses().y, steps)


def printout(houses: Problem) -> None:
    end, costs = descend(lab.STEPS)
    st.markdown(
        f"**The whole run.** After {in_steps(lab.STEPS)} it ends at w = [{', '.join(number(w, 4) for w in end.w)}] and "
        f"b = {number(end.b, 4)}. The predictions are still far from their targets."
    )
    (left, right), (whole, tail) = st.columns(2, gap="large"), _run_charts(houses)
    with left:
        show(whole, "lab-whole", "The cost over the whole run", 260)
        rows = [[f"iteration {k} (after {in_steps(k + 1)})", f"{costs[k + 1]:.2f}"] for k in range(0, lab.STEPS, 100)]
        text.table(["The plain loop prints", "Cost"], rows)
    with right:
        show(tail, "lab-tail", "The cost from step 100", 260)
        figures = enumerate(zip(end.predictions, houses.y, strict=True))
        text.table(["", "Prediction", "Target"], [[f"i = {i}", f"{f:.2f}", in_full(y)] for i, (f, y) in figures])


@cache
def _run_charts(houses: Problem) -> tuple[charts.Spec, charts.Spec]:
    (run,) = sweep(houses, [lab.ALPHA], lab.STEPS)
    return charts.costs.spec(run, ["the whole run"]), charts.costs.spec(run, ["from step 100"], first=100)


def open_questions(houses: Problem) -> None:
    answers, chart = _answers(houses)
    st.markdown(answers)
    show(chart, "lab-what-next", "The lab's run continued, with the rate doubled, and with scaling", 360)


@cache
def _answers(houses: Problem) -> tuple[str, charts.Spec]:
    raw, scaled = houses.scaled("none"), houses.scaled("zscore")
    same, doubled = sweep(raw, [lab.ALPHA, 2 * lab.ALPHA], lab.CONTINUED_STEPS)
    (quick,) = sweep(scaled, [safe_rate(scaled)], lab.CONTINUED_STEPS)
    million, ten_million, hundred_million = same.costs_at([1e6, 1e7, 1e8])
    answers = (
        "**Why is the flat curve not finished?** The first few steps settle the weight of size, whose values are in "
        f"the thousands. The other weights creep: the cost is {million:.2f} after a million steps, {ten_million:.2f} "
        f"after ten million and {number(hundred_million, 1)} after a hundred million.\n\n"
        f"**What does doubling α do?** The limit is {number(raw.alpha_limit, 4)}, so {in_full(doubled.alpha)} "
        f"diverges: its cost rises from step {doubled.turns_up_at}.\n\n"
        f"**What does scaling do?** With z-scores the limit is {number(scaled.alpha_limit, 4)}, and α = "
        f"{in_full(quick.alpha)} converges in {in_steps(quick.steps_needed)}. Three houses cannot fix five parameters, "
        "so it ends at another of the many exact fits."
    )
    labels = in_full(same.alpha), f"{in_full(doubled.alpha)}, doubled", f"{in_full(quick.alpha)}, z-scored"
    return answers, charts.costs.spec([same, doubled, quick], labels, gap=True, log_steps=True)


def speed(_: Problem) -> None:
    length = choices().length
    st.markdown(
        "**Loop or vector?** Both work out w·x + b. "
        "The loop returns to Python for each feature; the dot product stays in compiled code."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.typed_box("Features, up to 2,000,000", "length", f"{length:,}", width=180)
        wanted = st.button("Time both", type="primary")
    controls.show_mistyped("length")
    if wanted:
        with job_queue.HEAVY.turn("Timing…"):
            looped, vectorised = timing.loop_against_dot(length)
        rows = [
            ["Loop", duration(looped)],
            ["Dot product", duration(vectorised)],
            ["Ratio", number(looped / vectorised, 2)],
        ]
        text.table([f"One prediction, n = {length:,}", "Time"], rows)


def shortcut(houses: Problem) -> None:
    disagreement, chart = _loop_against_formula(houses)
    st.markdown(
        "**How can the app know step one billion?** "
        "The cost is a bowl, and along each of the bowl's own axes a step "
        r"multiplies the distance to the bottom by the same number, $1 - \alpha\lambda$, where $\lambda$ is the "
        r"curvature that way. So $k$ steps multiply it by $(1 - \alpha\lambda)^k$, and any step is as quick "
        r"to find as the first. A run diverges when $\alpha\lambda$ passes 2 along any axis. "
        f"Over these {lab.STEPS:,} steps, the loop and that formula differ by at most "
        f"{number(disagreement, 1)} of the cost."
    )
    show(chart, "loop-and-closed-form", "The plain loop's costs over the closed-form curve", 340)


@cache
def _loop_against_formula(houses: Problem) -> tuple[float, charts.Spec]:
    costs = descend(lab.STEPS)[1]
    (run,) = sweep(houses.scaled("none"), [lab.ALPHA], lab.STEPS)
    return lab.largest_disagreement(costs, run), charts.loop_and_formula.spec(run, costs[1:].tolist())
