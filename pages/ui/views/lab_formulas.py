"""The Lab's first half: each formula beside the code that computes it, worked on the three houses."""

import inspect
from collections.abc import Callable
from functools import cache, partial

import numpy as np
import streamlit as st

from linreg import Problem, course
from linreg.course import lab
from linreg.words import in_full, number
from pages.ui.state.links.codecs import VALUE
from pages.ui.state.visit import current_visit
from pages.ui.views import lab_run
from pages.ui.widgets import controls, text

_PARAMETERS = ("w₀", "w₁", "w₂", "w₃", "b")
_GIVEN = (*lab.GIVEN_W, lab.GIVEN_B)


def notation(houses: Problem) -> None:
    i, j = lab_run.choices().i, lab_run.choices().j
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
    now, i = _formula_values(houses), lab_run.choices().i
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
    step = lab_run.choices().step
    with st.container(horizontal=True):
        for label, count in ("Next step", 1), ("10 steps", 10), ("100 steps", 100):
            controls.remedy(label, {"step": step + count}, disabled=step + count > lab_run.MOST_STEPS)
        controls.remedy("Back to zero", {"step": 0}, disabled=not step)
    before, after = lab_run.descend(step)[0], lab_run.descend(step + 1)[0]
    text.paragraph(
        f"Step {step + 1:,}, which the course calls iteration {step:,}, takes the cost from {number(before.cost)} to "
        f"{number(after.cost)}. Every slope is worked out before any parameter moves."
    )
    figures = zip(_PARAMETERS, (*before.w, before.b), (*before.dj_dw, before.dj_db), (*after.w, after.b), strict=True)
    rows = [[name, *map(number, values)] for name, *values in figures]
    text.table(["Parameter", "Before", "Slope", f"After = before − {in_full(lab.ALPHA)} × slope"], rows, words=(), keep=3)


def _house_picker() -> None:
    st.radio("House i", range(3), horizontal=True, **controls.bound("i", argument="index"))


def _beside(formulas: list[str], *functions: Callable[..., object]) -> None:
    """The code shown is the code that runs, so the two cannot drift apart."""
    left, right = st.columns([5, 9], vertical_alignment="center")
    left.latex(r"\begin{gathered}" + r"\\[1.5em]".join(formulas) + r"\end{gathered}")
    right.code("\n".join(map(_source, functions)), wrap_lines=True)


@cache
def _source(function: Callable[..., object]) -> str:
    return inspect.getsource(function)


def ask_weights() -> None:
    """Boxes for w and b, which start as the weights that the course hands out."""
    visit = current_visit()
    values = lab_run.choices().weights or _GIVEN

    def change(at: int, value: float) -> None:
        now = lab_run.choices().weights or _GIVEN
        visit.edit(weights=(*now[:at], value, *now[at + 1 :]))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        for at, name in enumerate(_PARAMETERS):
            controls.typed_box(
                name, name, in_full(values[at]), VALUE, partial(change, at), width=165 if name == "b" else 125
            )
        controls.remedy("The course's weights", {"weights": None}, disabled=values == _GIVEN)
    controls.show_mistyped(*_PARAMETERS)


def _formula_values(houses: Problem) -> lab.FormulaValues:
    values = lab_run.choices().weights or _GIVEN
    return lab.FormulaValues.at(houses.X, houses.y, np.array(values[:-1]), values[-1])
