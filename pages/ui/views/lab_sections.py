"""The Lab's sections: each formula beside its code, worked on the three houses, and then the whole run."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache, partial

import numpy as np
import streamlit as st

from linreg import Problem, charts, course, sample, sweep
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
_PARAMETERS = ("w₀", "w₁", "w₂", "w₃", "b")
_GIVEN = (*lab.GIVEN_W, lab.GIVEN_B)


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


def notation(houses: Problem) -> None:
    i, j = choices().i, choices().j
    text.paragraph(
        f"There are m = {houses.m} houses. Each has n = {houses.n} features, called x, and a price to predict, called "
        "y. Pick a house i and a feature j to circle its value. Both count from 0, as Python does."
    )
    rows = [[f"i = {at}", *map(in_full, row), in_full(houses.y[at])] for at, row in enumerate(houses.X)]
    rows[i][j + 1] = text.badge(rows[i][j + 1], "lit")
    header = ["House", *(f"j = {at}: {name}" for at, name in enumerate(houses.names)), f"y: {houses.target}"]
    with st.container(horizontal=True, gap="large"):
        _house_picker()
        st.radio("Feature j", range(houses.n), horizontal=True, **controls.bound("j", argument="index"))
    text.table(header, rows, words=(), keep=j + 1)
    st.markdown(
        rf"House {i}'s features are written $\mathbf{{x}}^{{({i})}} = ({', '.join(map(in_full, houses.X[i]))})$. "
        f"Its feature {j} is $x_{j}^{{({i})}} = {in_full(houses.X[i, j])}$, "
        f"and its price is $y^{{({i})}} = {in_full(houses.y[i])}$."
    )


def prediction(houses: Problem) -> None:
    text.paragraph(
        "To predict a price f(x), multiply each feature by its weight w, add the results, and then add the intercept "
        "b. The dot product w·x is a short way to write that sum. Change a weight below and watch the prediction."
    )
    formulas = [
        r"f(\mathbf{x}) = w_0x_0 + \dots + w_{n-1}x_{n-1} + b",
        r"f(\mathbf{x}) = \mathbf{w}\cdot\mathbf{x} + b",
    ]
    _beside(formulas, course.predict_single_loop, course.predict)
    ask_weights()
    _house_picker()
    now, i = _formula_values(houses), choices().i
    figures = zip(houses.names, now.w, houses.X[i], now.terms[i], strict=True)
    rows = [[name, number(w, 10), in_full(x), number(term, 10)] for name, w, x, term in figures]
    rows += [
        ["b", "", "", number(now.b, 10)],
        ["Prediction by loop", "", "", number(course.predict_single_loop(houses.X[i], now.w, now.b), 13)],
        ["Prediction by dot product", "", "", number(now.predictions[i], 13)],
    ]
    text.table(["Term", "w", "x", "w × x"], rows, keep=3)


def cost(houses: Problem) -> None:
    text.paragraph("A house's error is its predicted price minus its real price. Small errors give a small cost J.")
    _beside([r"J = \frac{1}{2m}\sum_{i}\left(f(\mathbf{x}^{(i)}) - y^{(i)}\right)^2"], course.compute_cost)
    now = _formula_values(houses)
    figures = enumerate(zip(now.predictions, houses.y, now.errors, strict=True))
    rows = [[f"i = {i}", number(f, 10), in_full(y), number(error, 5)] for i, (f, y, error) in figures]
    text.table(["House", "Prediction", "Real price", "Error"], rows, words=(), keep=3)
    text.paragraph(f"Square the errors, add them and divide by 2m = {2 * houses.m}: J = {number(now.cost, 5)}.")


def gradient(houses: Problem) -> None:
    text.paragraph(
        "The gradient is a list of slopes, one for each weight and one for b. The slope ∂J/∂w says how fast the cost "
        "grows when that weight grows. A feature with large values, such as size, gets a large slope."
    )
    error = r"\left(f(\mathbf{x}^{(i)}) - y^{(i)}\right)"
    formulas = [
        rf"\frac{{\partial J}}{{\partial b}} = \frac{{1}}{{m}}\sum_i {error}",
        rf"\frac{{\partial J}}{{\partial w_j}} = \frac{{1}}{{m}}\sum_i {error}\,x_j^{{(i)}}",
    ]
    _beside(formulas, course.compute_gradient)
    now = _formula_values(houses)
    slopes = zip(_PARAMETERS, (*now.dj_dw, now.dj_db), strict=True)
    text.table(["Parameter", "Slope of the cost"], [[name, number(slope, 5)] for name, slope in slopes])


def update(houses: Problem) -> None:
    text.paragraph("Each step moves every parameter downhill, by the learning rate α times its slope.")
    formulas = [rf"{p} \leftarrow {p} - \alpha\frac{{\partial J}}{{\partial {p}}}" for p in ("w_j", "b")]
    _beside(formulas, course.take_step)
    step = choices().step
    with st.container(horizontal=True):
        for label, count in ("Next step", 1), ("10 steps", 10), ("100 steps", 100):
            controls.remedy(label, {"step": step + count}, disabled=step + count > MOST_STEPS)
        controls.remedy("Back to zero", {"step": 0}, disabled=not step)
    before, after = descend(step)[0], descend(step + 1)[0]
    text.paragraph(
        f"Step {step + 1:,}, which the course calls iteration {step:,}, takes the cost from {number(before.cost)} to "
        f"{number(after.cost)}. Every slope is worked out before any parameter moves."
    )
    figures = zip(_PARAMETERS, (*before.w, before.b), (*before.dj_dw, before.dj_db), (*after.w, after.b), strict=True)
    rows = [[name, *map(number, values)] for name, *values in figures]
    text.table(["Parameter", "Before", "Slope", "After = before − α × slope"], rows, words=(), keep=3)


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
    labels = in_full(same.alpha), f"{in_full(doubled.alpha)}, doubled", "z-scores"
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


def _house_picker() -> None:
    st.radio("House i", range(3), horizontal=True, **controls.bound("i", argument="index"))


def _beside(formulas: list[str], *functions: Callable[..., object]) -> None:
    """The code shown is the code that runs, so the two cannot drift apart."""
    left, right = st.columns([5, 9], vertical_alignment="center")
    left.latex(r"\begin{gathered}" + r"\\[1.5em]".join(formulas) + r"\end{gathered}")
    right.code("\n".join(map(_source, functions)), wrap_lines=True)


@cache
def _source(function: Callable[..., object]) -> str:
    """Without its type annotations and docstring, which would bury the formula."""
    (definition,) = ast.parse(inspect.getsource(function)).body
    assert isinstance(definition, ast.FunctionDef)
    definition.returns, definition.body = None, definition.body[1:]
    for argument in definition.args.args:
        argument.annotation = None
    return ast.unparse(definition) + "\n"


def ask_weights() -> None:
    """Boxes for w and b, which start as the weights that the course hands out."""
    visit = current_visit()
    values = choices().weights or _GIVEN

    def change(at: int, value: float) -> None:
        now = choices().weights or _GIVEN
        visit.edit(weights=(*now[:at], value, *now[at + 1 :]))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        for at, name in enumerate(_PARAMETERS):
            controls.typed_box(
                name, name, in_full(values[at]), VALUE, partial(change, at), width=165 if name == "b" else 125
            )
        controls.remedy("The course's weights", {"weights": None}, disabled=values == _GIVEN)
    controls.show_mistyped(*_PARAMETERS)


def _formula_values(houses: Problem) -> lab.FormulaValues:
    values = choices().weights or _GIVEN
    return lab.FormulaValues.at(houses.X, houses.y, np.array(values[:-1]), values[-1])
