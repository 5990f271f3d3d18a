"""How much penalty predicts best, and which features survive it?"""

from functools import partial

import streamlit as st

from linreg import InputError, charts
from linreg.charts.motion import PENALTY_ERRORS, PENALTY_FIT, Mark, answer, penalty_frames, penalty_view
from linreg.fit import PENALTIES, PenaltyPath, penalty_path
from linreg.words import in_full
from pages import main
from pages.ui.state.links.codecs import or_empty
from pages.ui.state.points import chosen_curve
from pages.ui.state.visit import Visit, current_visit
from pages.ui.views.regularisation import problem, tabs
from pages.ui.views.regularisation.problem import LAMBDA, PenalisedProblem, PenaltyChoices
from pages.ui.widgets import controls, motion, take_home, text
from pages.ui.widgets.chart import show

FOCUS = (PENALTY_FIT, "reg_lambda-slider")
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
    pictures(penalised, path, resting, lambda_)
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
            "weights": ("Weights", partial(tabs.weights, penalised, path, lambda_)),
            "zeros": ("Why the lasso drops features", partial(tabs.zeros, penalised, choices.reg_pair)),
            "descent": ("Gradient descent", partial(tabs.descent, penalised, path, lambda_)),
            "rows": ("Would more rows help?", partial(tabs.more_rows, penalised, path, lambda_)),
            "code": (take_home.TAB, partial(code, shown, penalised, path, lambda_)),
        },
    )


def way_out(shown: Visit, error: InputError) -> None:
    text.headline(_SUBJECT, "There is no model to penalise.")
    text.notice(str(error), "error")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        problem.ask(shown)
        problem.ask_about_powers(shown, None)


def pictures(penalised: PenalisedProblem, path: PenaltyPath, resting: float, lambda_: float) -> None:
    """The charts are drawn at the resting λ, and the slider's frame moves them to `lambda_`."""
    cached = penalised.cached
    frames = cached(penalty_frames, path)
    if lambda_ not in path.lambdas:
        frames = sorted([*frames, *cached(penalty_frames, path, (lambda_,))], key=lambda frame: frame.value)
    left, right = st.columns(2, gap="medium")
    with left:
        show(cached(charts.penalty_fit.spec, path, resting), PENALTY_FIT, penalised.caption, 300)
        marks = [Mark(path.best, answer("★ best")), Mark(frames[0].value, "weak"), Mark(frames[-1].value, "strong")]
        motion.slider("Drag the penalty's strength", "reg_lambda", frames, lambda_, log=True, marks=marks)
    with right:
        caption = "The error on the data that was fitted (green), and on hidden data (blue). Lower is better."
        show(cached(charts.penalty_errors.spec, path, resting), PENALTY_ERRORS, caption, 370)


def ask_penalty() -> None:
    """A λ means something else under the other penalty, so it goes back to the best."""
    switch = controls.bound(
        "reg_penalty", change=lambda new: current_visit().edit(reg_penalty=new, reg_lambda=None), argument="default"
    )
    hint = "Ridge makes every weight smaller. The lasso can make a weight exactly 0, which drops that feature."
    st.segmented_control("Kind of penalty", PENALTIES, format_func=str.capitalize, required=True, help=hint, **switch)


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
    take_home.offer_slider_file("linreg-penalty.html", lambda: charts.live(penalty_view(path, lambda_)), holds_rows)


if __name__ == "__main__":
    main()
