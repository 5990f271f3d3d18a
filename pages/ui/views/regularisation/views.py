"""The Regularisation page's tabs."""

from functools import partial

import streamlit as st

from linreg import InputError, Problem, charts
from linreg.fit import PenaltyPath, learning_curve, penalised_descent, penalty_path, telling_pair, two_weights
from linreg.words import in_full, number
from pages.ui.state.visit import current_visit
from pages.ui.views.regularisation.subject import Subject
from pages.ui.widgets import controls, text
from pages.ui.widgets.chart import show
from pages.ui.widgets.waiting import spinning


def weights(subject: Subject, path: PenaltyPath, lambda_: float) -> None:
    penalised, plain = subject.cached(path.at, lambda_, 0.0).weights
    if path.scaled.scaling == "none":
        figures = {"Weight": penalised, "With no penalty": plain}
    else:
        in_units = penalised / path.scaled.divisor
        figures = {"Weight in the data's units": in_units, "Scaled": penalised, "Scaled, with no penalty": plain}
    digits = 6 if isinstance(path.problem, Problem) else 4  # high powers fix fewer
    columns = {title: [number(weight, digits) for weight in column] for title, column in figures.items()}
    if path.kind == "lasso":
        columns["Last leaves at λ"] = [number(each, 3, grouped=False) if each else "unused" for each in path.leaves_at]
    b = number(subject.cached(path.model, lambda_).b, digits)
    penalty = "λ Σ|w| / m" if path.kind == "lasso" else "λ Σw² / 2m"
    footnote = (
        f"At λ = {in_full(lambda_)}, adding {penalty} to the cost, for the scaled weights. "
        f"The intercept is never penalised, and is {b} in the data's units."
    )
    rows = zip(path.problem.names, *columns.values(), strict=True)
    text.table(["Feature", *columns], rows, footnote=footnote)


def zeros(subject: Subject, chosen: tuple[int, int] | None) -> None:
    problem = subject.scaled.problem
    options = dict(enumerate(problem.names, 1))
    try:
        if chosen is None or max(chosen) > problem.n:
            first, second = (problem.names.index(name) + 1 for name in subject.cached(telling_pair, subject.scaled))
            chosen = first, second
        ask_pair(options, *chosen)
        pair = subject.cached(two_weights, subject.scaled, tuple(options[each] for each in chosen))
    except InputError as error:
        text.notice(str(error))
        return
    text.paragraph(str(pair.finding))
    for column, kind in zip(st.columns(2), ("lasso", "ridge"), strict=True):
        with column:
            chart = subject.cached(charts.penalty_contours.spec, pair, kind)
            show(chart, f"{kind}-contours", f"Contours of the cost, touching the shape of the {kind} penalty")


def ask_pair(options: dict[int, str], first: int, second: int) -> None:
    edit = current_visit().edit
    menu = partial(controls.menu, options=options, width=220)
    with st.container(horizontal=True):
        menu("One feature", "reg_first", value=first, change=lambda new: edit(reg_pair=(new, second)))
        menu("Another", "reg_second", value=second, change=lambda new: edit(reg_pair=(first, new)))


def descent(subject: Subject, path: PenaltyPath, lambda_: float) -> None:
    if path.kind == "lasso":
        lambda_ = subject.cached.in_turn("Cross-validating…", penalty_path, subject.scaled, "ridge").best
        text.note("The lasso's cost has corners, where there is no gradient to follow. This is ridge, at its best λ.")
    runs = subject.cached(penalised_descent, subject.scaled, lambda_)
    text.paragraph(str(runs.finding))
    left, right = st.columns([1, 2])
    with left:
        show(
            subject.cached(charts.penalised_bowl.spec, runs), "penalised-bowl", "The bowl with and without the penalty"
        )
    with right:
        show(subject.cached(charts.penalised_costs.spec, runs), "penalised-costs", "Cost against steps for both", 340)


def more_rows(subject: Subject, path: PenaltyPath, lambda_: float) -> None:
    curve = spinning("Refitting on fewer rows…", subject.cached, learning_curve, path, lambda_)
    text.paragraph(str(curve.finding))
    show(subject.cached(charts.learning.spec, curve), "learning-curve", "Training and held-out error by number of rows")
    text.note("Each fold is fitted to more and more of the other folds' rows, with λ/m held fixed.")
