"""How much penalty predicts best, and which features survive it?"""

from functools import partial

import streamlit as st

from linreg import InputError, Problem, charts
from linreg.charts import motion as frames
from linreg.fit import PENALTIES, PenaltyPath, learning_curve, penalised_descent, penalty_path, two_weights
from linreg.words import in_full, number
from pages import main
from pages.ui.state.links.codecs import or_empty
from pages.ui.state.points import chosen_curve
from pages.ui.state.visit import Visit, current_visit
from pages.ui.views import penalised_problem as problem
from pages.ui.views.penalised_problem import LAMBDA, PenalisedProblem, PenaltyChoices
from pages.ui.widgets import controls, motion, take_home, text
from pages.ui.widgets.chart import show

FOCUS = (frames.PENALTY_FIT, "reg_lambda-slider")
_SUBJECT = "Regularisation: a penalty for large weights"


def sidebar(visit: Visit) -> tuple[str, ...]:
    shown = problem.as_shown(visit)
    if shown.settings["reg_on"] == "features":
        return "data", "target", "features", "scaling"
    return ("scaling",) if chosen_curve(shown) else ("data", "target", "scaling")


def render() -> None:
    shown = problem.as_shown(current_visit())
    choices = shown.settings.part(PenaltyChoices)
    try:
        penalised = problem.current_problem(shown)
        path = penalised.cached.with_spinner("Cross-validating…", penalty_path, penalised.scaled, choices.reg_penalty)
    except InputError as error:
        way_out(shown, error)
        return
    # Resting on the best λ would give a withheld finding away.
    resting = float(path.lambdas[0]) if text.is_withheld() else path.best
    lambda_ = choices.reg_lambda or resting
    finding = penalised.cached(path.finding_at, lambda_)
    text.lead_with(_SUBJECT, finding, penalised.context)
    fit_and_slider(penalised, path, resting, lambda_)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        ask_penalty()
        problem.ask(shown)
        if lambda_ != path.best:
            controls.remedy("Use the best λ", {"reg_lambda": None})
        controls.remedies(finding)
        if choices.reg_on == "features":
            same_model = {"penalty": path.kind, "lambda_": lambda_, "model": None}
            text.paragraph(text.link("Predict with this model", "predict", **same_model))
    with controls.more_options(*problem.changed_options(shown)):
        with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
            controls.typed_box("Penalty strength λ", "reg_lambda", in_full(lambda_), or_empty(LAMBDA), width=150)
            problem.ask_about_powers(shown, penalised)
        controls.show_mistyped("reg_lambda")
    controls.tabs(
        "reg_view",
        {
            "weights": ("Errors and weights", partial(errors_and_weights, penalised, path, lambda_)),
            "zeros": ("Why the lasso drops features", partial(zeros, penalised, choices.reg_pair)),
            "descent": ("Gradient descent", partial(descent, penalised, path, lambda_)),
            "rows": ("Would more rows help?", partial(more_rows, penalised, path, lambda_)),
            "code": (take_home.TAB, partial(code, shown, penalised, path, lambda_)),
        },
    )


def way_out(shown: Visit, error: InputError) -> None:
    text.headline(_SUBJECT, "There is no model to penalise.")
    text.notice(str(error), "error")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        problem.ask(shown)
        problem.ask_about_powers(shown, None)


def fit_and_slider(penalised: PenalisedProblem, path: PenaltyPath, resting: float, lambda_: float) -> None:
    """The chart is drawn at the resting λ, and the slider's frame moves it to `lambda_`."""
    cached = penalised.cached
    stops = cached(frames.penalty_frames, path)
    if lambda_ not in path.lambdas:
        stops = sorted([*stops, *cached(frames.penalty_frames, path, (lambda_,))], key=lambda frame: frame.value)
    show(cached(charts.penalty_fit.spec, path, resting), frames.PENALTY_FIT, penalised.caption, 300)
    places = (path.best, frames.answer("★ best")), (stops[0].value, "weak"), (stops[-1].value, "strong")
    marks = [frames.Mark(*place) for place in places]
    motion.slider("Drag the penalty's strength", "reg_lambda", stops, lambda_, log=True, marks=marks)


def ask_penalty() -> None:
    """A λ means something else under the other penalty, so it goes back to the best."""
    switch = controls.bound(
        "reg_penalty", change=lambda new: current_visit().edit(reg_penalty=new, reg_lambda=None), argument="default"
    )
    hint = "Ridge makes every weight smaller. The lasso can make a weight exactly 0, which drops that feature."
    st.segmented_control("Kind of penalty", PENALTIES, format_func=str.capitalize, required=True, help=hint, **switch)


def errors_and_weights(penalised: PenalisedProblem, path: PenaltyPath, lambda_: float) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        caption = (
            "Training error is measured on the rows that the fit saw, and validation error on rows that it did not."
        )
        show(penalised.cached(charts.penalty_errors.spec, path), frames.PENALTY_ERRORS, caption, 340)
    with right:
        most = frames.MOST_PENALISED_WEIGHTS
        which = f", of the {most} that matter most" if path.problem.n > most else ""
        caption = f"Each line is one weight{which}. As λ grows to the right, the penalty pulls them towards 0."
        show(penalised.cached(charts.penalty_weights.spec, path), frames.PENALTY_WEIGHTS, caption, 340)

    shrunk, plain = penalised.cached(path.at, lambda_, 0.0).weights
    digits = 6 if isinstance(path.problem, Problem) else 4  # high powers fix fewer
    is_scaled = path.scaled.scaling != "none"
    columns = {"Scaled weight" if is_scaled else "Weight": [number(weight, digits) for weight in shrunk]}
    if path.kind == "lasso":
        columns["Stays 0 from λ"] = [number(each, 3) if each else "never used" for each in path.leaves_at]
    columns["With no penalty"] = [number(weight, digits) for weight in plain]
    if is_scaled:
        columns["In the data's units"] = [number(weight, digits) for weight in shrunk / path.scaled.divisor]
    b = number(penalised.cached(path.model, lambda_).b, digits)
    footnote = (
        f"These are the weights at λ = {number(lambda_)}. The penalty adds "
        f"{'λ Σ|w| / m' if path.kind == 'lasso' else 'λ Σw² / 2m'} to the cost, where m is the number of rows. "
        f"The intercept is never penalised, and is {b} in the data's units."
    )
    rows = zip(path.problem.names, *columns.values(), strict=True)
    text.table(["Feature", *columns], rows, footnote=footnote, keep=1)


def zeros(penalised: PenalisedProblem, chosen: tuple[int, int] | None) -> None:
    names = penalised.scaled.problem.names
    options = dict(enumerate(names, 1))
    try:
        if chosen is None or max(chosen) > len(names):
            first, second = map(names.index, penalised.cached(two_weights, penalised.scaled).names)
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


def code(shown: Visit, penalised: PenalisedProblem, path: PenaltyPath, lambda_: float) -> None:
    take_home.show(
        *problem.code_lines(shown, penalised),
        f"path = linreg.penalty_path(scaled, {path.kind!r})",
        f"lambda_ = {'path.best' if lambda_ == path.best else in_full(lambda_)}",
        "model = path.model(lambda_)",
        "print(path.finding_at(lambda_))",
        "charts.penalty_fit(path, lambda_)",
    )
    holds_rows = shown.settings["reg_on"] == "features" or not chosen_curve(shown)
    take_home.offer_slider_file(
        "linreg-penalty.html", lambda: charts.live(frames.penalty_view(path, lambda_)), holds_rows
    )


if __name__ == "__main__":
    main()
