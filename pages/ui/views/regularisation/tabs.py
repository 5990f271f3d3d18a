"""The Regularisation page's tabs."""

from functools import partial

import streamlit as st

from linreg import InputError, Problem, charts
from linreg.charts.motion import MOST_PENALISED_WEIGHTS, PENALTY_WEIGHTS
from linreg.fit import PenaltyPath, learning_curve, penalised_descent, penalty_path, two_weights
from linreg.words import number
from pages.ui.state.visit import current_visit
from pages.ui.views.regularisation.problem import PenalisedProblem
from pages.ui.widgets import controls, text
from pages.ui.widgets.chart import show


def weights(penalised: PenalisedProblem, path: PenaltyPath, lambda_: float) -> None:
    which = f", of the {MOST_PENALISED_WEIGHTS} that matter most" if path.problem.n > MOST_PENALISED_WEIGHTS else ""
    caption = f"Each line is one weight{which}. As λ grows to the right, the penalty pulls them towards 0."
    show(penalised.cached(charts.penalty_weights.spec, path), PENALTY_WEIGHTS, caption, 320)

    shrunk, plain = penalised.cached(path.at, lambda_, 0.0).weights
    figures = {"Weight": shrunk, "With no penalty": plain}
    if path.scaled.scaling != "none":
        figures = {"Scaled weight": shrunk, "With no penalty": plain, "Unscaled": shrunk / path.scaled.divisor}
    digits = 6 if isinstance(path.problem, Problem) else 4  # high powers fix fewer
    columns = {title: [number(weight, digits) for weight in column] for title, column in figures.items()}
    if path.kind == "lasso":
        columns["Stays 0 from λ"] = [number(each, 3) if each else "never used" for each in path.leaves_at]
    b = number(penalised.cached(path.model, lambda_).b, digits)
    footnote = (
        f"These are the weights at λ = {number(lambda_)}. The penalty adds "
        f"{'λ Σ|w| / m' if path.kind == 'lasso' else 'λ Σw² / 2m'} to the cost, where m is the number of rows. "
        f"The intercept is never penalised, and is {b} in the data's units."
    )
    rows = zip(path.problem.names, *columns.values(), strict=True)
    text.table(["Feature", *columns], rows, footnote=footnote, keep=1)


def zeros(penalised: PenalisedProblem, chosen: tuple[int, int] | None) -> None:
    problem = penalised.scaled.problem
    options = dict(enumerate(problem.names, 1))
    try:
        if chosen is None or max(chosen) > problem.n:
            first, second = map(problem.names.index, penalised.cached(two_weights, penalised.scaled).names)
            chosen = first + 1, second + 1
        ask_pair(options, *chosen)
        pair = penalised.cached(two_weights, penalised.scaled, tuple(options[each] for each in chosen))
    except InputError as error:
        text.notice(str(error))
        return
    text.paragraph(
        "Take just two features. A penalty acts like a fence round their two weights: a diamond for the lasso, and a "
        f"circle for ridge. The fit is the point inside the fence that has the lowest cost. {pair.finding}"
    )
    for column, kind in zip(st.columns(2), ("lasso", "ridge"), strict=True):
        with column:
            chart = penalised.cached(charts.penalty_contours.spec, pair, kind)
            show(chart, f"{kind}-contours", f"The blue contours show the cost. The orange dot is the {kind} fit.")


def ask_pair(options: dict[int, str], first: int, second: int) -> None:
    edit = current_visit().edit
    menu = partial(controls.menu, options=options, width=220)
    with st.container(horizontal=True):
        menu("One feature", "reg_first", value=first, change=lambda new: edit(reg_pair=(new, second)))
        menu("Another feature", "reg_second", value=second, change=lambda new: edit(reg_pair=(first, new)))


def descent(penalised: PenalisedProblem, path: PenaltyPath, lambda_: float) -> None:
    if path.kind == "lasso":
        lambda_ = penalised.cached.with_spinner("Cross-validating…", penalty_path, penalised.scaled, "ridge").best
        text.note("The lasso's cost has sharp corners, which gradient descent cannot follow. So this tab shows ridge.")
    runs = penalised.cached(penalised_descent, penalised.scaled, lambda_)
    text.paragraph(str(runs.finding))
    left, right = st.columns([1, 2])
    with left:
        caption = "The bowl's shape from above. Rounder is faster."
        show(penalised.cached(charts.penalised_bowl.spec, runs), "penalised-bowl", caption)
    with right:
        caption = "How far each run's cost is above its lowest value, after each step."
        show(penalised.cached(charts.penalised_costs.spec, runs), "penalised-costs", caption, 340)


def more_rows(penalised: PenalisedProblem, path: PenaltyPath, lambda_: float) -> None:
    curve = penalised.cached.with_spinner("Refitting on fewer rows…", learning_curve, path, lambda_)
    text.paragraph(str(curve.finding))
    caption = "The two errors as the model is fitted to more and more rows. The penalty per row stays the same."
    show(penalised.cached(charts.learning.spec, curve), "learning-curve", caption)
