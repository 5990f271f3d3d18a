"""How much penalty predicts best, and which features survive it?"""

from functools import partial

import streamlit as st

from linreg import InputError, charts
from linreg.fit import FOLDS, PENALTIES, PenaltyPath, penalty_path
from linreg.words import in_full
from pages import main
from pages.ui.state.links.codecs import or_empty
from pages.ui.state.points import chosen_curve
from pages.ui.state.visit import Visit, current_visit
from pages.ui.views.regularisation import subject as subjects
from pages.ui.views.regularisation import views
from pages.ui.views.regularisation.subject import LAMBDA, PenaltyChoices, Subject
from pages.ui.widgets import controls, motion, take_home, text
from pages.ui.widgets.chart import show

_PANELS = (
    (charts.penalty_fit.spec, "The fit at the chosen λ"),
    (charts.penalty_weights.spec, "Each weight against λ"),
    (charts.penalty_errors.spec, "Training and held-out error against λ"),
)


def sidebar(visit: Visit) -> tuple[str, ...]:
    shown = subjects.as_shown(visit)
    if shown.settings["reg_on"] == "features":
        return "data", "target", "features", "scaling"
    return ("scaling",) if chosen_curve(shown) else ("data", "target", "scaling")


def render() -> None:
    shown = subjects.as_shown(current_visit())
    choices = shown.settings.part(PenaltyChoices)
    try:
        subject = subjects.current_subject(shown)
        path = subject.cached.in_turn("Cross-validating…", penalty_path, subject.scaled, choices.reg_penalty)
    except InputError as error:
        text.headline("Regularisation", "There is no fit to penalise.", str(error))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            subjects.ask(shown, None)
        subjects.ask_about_curve(shown)
        return
    lambda_ = choices.reg_lambda or path.best
    text.lead_with(subject.context, path.finding)
    panels(subject, path, lambda_)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        ask_penalty()
        ask_lambda(path, choices)
        controls.remedies(path.finding)
        subjects.ask(shown, subject)
    controls.show_mistyped("reg_lambda")
    notes(subject, path, lambda_, choices)
    subjects.ask_about_curve(shown)
    controls.tabs(
        "reg_view",
        {
            "weights": ("Weights", partial(views.weights, subject, path, lambda_)),
            "zeros": ("Why zeros?", partial(views.zeros, subject, choices.reg_pair)),
            "descent": ("Descent", partial(views.descent, subject, path, lambda_)),
            "rows": ("Would more rows help?", partial(views.more_rows, subject, path, lambda_)),
            "code": (take_home.TAB, partial(code, shown, subject, choices)),
        },
    )


def ask_penalty() -> None:
    """A λ means something else under the other penalty, so it goes back to the best."""
    switch = controls.bound(
        "reg_penalty", change=lambda new: current_visit().edit(reg_penalty=new, reg_lambda=None), argument="default"
    )
    st.segmented_control("Penalty", PENALTIES, format_func=str.capitalize, required=True, **switch)


def ask_lambda(path: PenaltyPath, choices: PenaltyChoices) -> None:
    label = "λ (yours)" if choices.reg_lambda else "λ (the best)"
    controls.typed_box(label, "reg_lambda", in_full(choices.reg_lambda or path.best), or_empty(LAMBDA), width=110)
    if choices.reg_lambda:
        controls.remedy("Use the best λ", {"reg_lambda": None})


def panels(subject: Subject, path: PenaltyPath, lambda_: float) -> None:
    frames = subject.cached(charts.penalty_frames, path)
    if lambda_ not in path.lambdas:
        typed = subject.cached(charts.penalty_frames, path, (lambda_,))
        frames = sorted([*frames, *typed], key=lambda frame: frame.value)
    for column, name, (draw, alt) in zip(st.columns(3), charts.PENALTY_PANELS, _PANELS, strict=True):
        with column:
            show(subject.cached(draw, path), name, alt, 340)
    motion.slider("Penalty λ", "reg_lambda", frames, lambda_, log=True, marks=[charts.Mark(path.best, "★ best")])


def notes(subject: Subject, path: PenaltyPath, lambda_: float, choices: PenaltyChoices) -> None:
    about = f"Held-out error is from {min(FOLDS, path.problem.m)}-fold cross-validation. "
    parts = [about, subject.cached(charts.penalty_note, path)]
    if choices.reg_on == "features":
        parts += [" ", text.link("Predict with this model", "predict", penalty=path.kind, lambda_=lambda_, model=None)]
    text.note(text.joined(*parts))


def code(shown: Visit, subject: Subject, choices: PenaltyChoices) -> None:
    lambda_ = in_full(choices.reg_lambda) if choices.reg_lambda else "path.best"
    take_home.show(
        *subjects.code_lines(shown, subject),
        f"path = linreg.penalty_path(scaled, {choices.reg_penalty!r})",
        f"model = path.model({lambda_})",
        "print(linreg.explain(path))",
        "charts.penalty_fit(path)",
    )


if __name__ == "__main__":
    main()
