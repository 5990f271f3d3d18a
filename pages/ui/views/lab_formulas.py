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
    with st.container(horizontal=True, gap="large"):
        _house_picker()
        st.radio("Feature j", range(houses.n), horizontal=True, **controls.bound("j", argument="index"))
    st.markdown(
        f"There are $m = {houses.m}$ examples and $n = {houses.n}$ features, counted from 0 as in the code. "
        rf"Example {i} is $\mathbf{{x}}^{{({i})}} = ({', '.join(map(in_full, houses.X[i]))})$, its feature {j} is "
        f"$x_{j}^{{({i})}} = {in_full(houses.X[i, j])}$, and its target is $y^{{({i})}} = {in_full(houses.y[i])}$."
    )
    rows = [[f"i = {at}", *map(in_full, row), in_full(houses.y[at])] for at, row in enumerate(houses.X)]
    rows[i][j + 1] = text.badge(rows[i][j + 1], "lit")
    text.table(["", *(f"j = {at}: {name}" for at, name in enumerate(houses.names)), f"y: {houses.target}"], rows)


def prediction(houses: Problem) -> None:
    formulas = [
        r"f(\mathbf{x}) = w_0x_0 + \dots + w_{n-1}x_{n-1} + b",
        r"f(\mathbf{x}) = \mathbf{w}\cdot\mathbf{x} + b",
    ]
    _beside(formulas, course.predict_single_loop, course.predict)
    ask_weights()
    _house_picker()
    now, i = _standing(houses), lab_run.choices().i
    figures = zip(houses.names, now.w, houses.X[i], now.terms[i], strict=True)
    rows = [[name, number(w, 10), in_full(x), number(term, 10)] for name, w, x, term in figures]
    rows += [
        ["b", "", "", number(now.b, 10)],
        ["Prediction by loop", "", "", number(course.predict_single_loop(houses.X[i], now.w, now.b), 13)],
        ["Prediction by dot product", "", "", number(now.predictions[i], 13)],
    ]
    text.table(["", "w", "x", "w × x"], rows)


def cost(houses: Problem) -> None:
    _beside([r"J = \frac{1}{2m}\sum_{i}\left(f(\mathbf{x}^{(i)}) - y^{(i)}\right)^2"], course.compute_cost)
    now = _standing(houses)
    figures = enumerate(zip(now.predictions, houses.y, now.errors, strict=True))
    rows = [[f"i = {i}", number(f, 10), in_full(y), number(error, 5)] for i, (f, y, error) in figures]
    text.table(["", "Prediction", "Target", "Error"], rows)
    text.paragraph(f"Square the errors, add them and divide by 2m = {2 * houses.m}: J = {number(now.cost, 5)}.")


def gradient(houses: Problem) -> None:
    error = r"\left(f(\mathbf{x}^{(i)}) - y^{(i)}\right)"
    formulas = [
        rf"\frac{{\partial J}}{{\partial b}} = \frac{{1}}{{m}}\sum_i {error}",
        rf"\frac{{\partial J}}{{\partial w_j}} = \frac{{1}}{{m}}\sum_i {error}\,x_j^{{(i)}}",
    ]
    _beside(formulas, course.compute_gradient)
    now = _standing(houses)
    footnote = (
        "Each slope is how fast the cost grows with that parameter. Large values of a feature make its slope large."
    )
    text.table(
        ["", *_PARAMETERS], [["Slope of J", *(number(s, 5) for s in (*now.dj_dw, now.dj_db))]], footnote=footnote
    )


def update(houses: Problem) -> None:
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
    rows = [
        [name, number(old), f"− {in_full(lab.ALPHA)} ×", number(slope), "=", number(new)]
        for name, old, slope, new in figures
    ]
    text.table(["", "Before", "− α ×", "Slope", "", "After"], rows)


def _house_picker() -> None:
    st.radio("Example i", range(3), horizontal=True, **controls.bound("i", argument="index"))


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


def _standing(houses: Problem) -> lab.Standing:
    values = lab_run.choices().weights or _GIVEN
    return lab.Standing.at(houses.X, houses.y, np.array(values[:-1]), values[-1])
