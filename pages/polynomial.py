"""Which degree fits, and did descent finish?"""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st

from linreg import Degrees, InputError, charts, descend_polynomial
from linreg.descent import SAFE_SHARE
from linreg.fit import FOLDS
from linreg.limits import MAX_DEGREE, MAX_ITERATIONS
from linreg.polynomial import PolynomialRun, PowerOverflow, equation
from linreg.words import in_full, number, step_count
from pages import main
from pages.ui.state.links.codecs import RATE, SWITCH, or_empty, several, whole
from pages.ui.state.links.parameters import in_link, parameter, tab
from pages.ui.state.points import Points, chosen_curve, current_points
from pages.ui.state.visit import Visit, current_visit
from pages.ui.widgets import choose_points, controls, motion, take_home, text
from pages.ui.widgets.chart import show

_CHART = "polynomial"


@in_link
@dataclass(frozen=True)
class PolynomialChoices:
    poly_view: str = tab("equation", "errors", "residuals", "cost", "code")
    degree: int = parameter(whole(1, MAX_DEGREE), 2)
    compare: tuple[int, ...] = parameter(several(whole(1, MAX_DEGREE), 0, 4), ())
    poly_rate: float | None = parameter(RATE)
    poly_iters: int = parameter(whole(1, MAX_ITERATIONS), 100_000)
    centre: bool = parameter(SWITCH, False)
    beyond: bool = parameter(SWITCH, False)
    watch: bool = parameter(SWITCH, False)
    held_out: bool = parameter(SWITCH, False)


def sidebar(visit: Visit) -> tuple[str, ...]:
    return ("scaling",) if chosen_curve(visit) else ("data", "target", "scaling")


def render() -> None:
    visit = current_visit()
    choices = visit.settings.part(PolynomialChoices)
    try:
        points = current_points(visit)
        fit = descended(points, choices.degree, choices)
    except InputError as error:
        text.headline("Polynomial", "This polynomial cannot be fitted.", str(error))
        way_out(visit, choices, error)
        return
    own_rate = f" · α = {in_full(choices.poly_rate)}" if choices.poly_rate else ""
    text.lead_with(points.context(visit.shared.scaling, choices.centre) + own_rate, fit.finding)

    others = tuple(degree for degree in choices.compare if degree <= points.degrees.most)
    chart = points.cached(charts.polynomial.spec, fit, others, choices.beyond, choices.held_out, choices.watch)
    show(chart, _CHART, "The points, with the exact polynomial", 350)
    frames = points.cached(charts.degree_frames, points.degrees, fit.degree, _CHART, choices.beyond, choices.held_out)
    motion.slider("Degree", "degree", frames, choices.degree, marks=points.cached(charts.degree_marks, points.degrees))
    if choices.watch:
        motion.player("descent", points.cached(charts.polynomial_frames, fit, _CHART, choices.beyond))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        choose_points.ask(visit)
        offer_remedies(fit)
    what_to_draw(points, fit, others, choices)
    controls.tabs(
        "poly_view",
        {
            "equation": ("Equation and steps", partial(equation_and_steps, points, others, choices)),
            "errors": ("Error by degree", partial(errors, points, choices)),
            "residuals": ("Residuals", partial(residuals, points, fit)),
            "cost": ("Cost curve", partial(cost, points, fit, choices)),
            "code": (take_home.TAB, partial(code, visit, others, choices)),
        },
    )


def descended(points: Points, degree: int, choices: PolynomialChoices) -> PolynomialRun:
    descent = choices.poly_rate, choices.poly_iters, current_visit().shared.scaling, choices.centre
    return points.cached(descend_polynomial, points.degrees, degree, *descent)


def way_out(visit: Visit, choices: PolynomialChoices, error: InputError) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        choose_points.ask(visit)
        st.number_input("Degree", 1, MAX_DEGREE, width=130, **controls.bound("degree"))
        if isinstance(error, PowerOverflow) and not choices.centre:
            controls.remedy("Centre x", {"centre": True}, type="primary")


def offer_remedies(fit: PolynomialRun) -> None:
    controls.remedies(fit.finding)
    if fit.finding.judgement == "too high":
        same_fit = {"reg_on": "powers", "reg_degree": fit.degree, "reg_centre": fit.centred, "reg_lambda": None}
        text.paragraph(text.link(f"Or keep degree {fit.degree}, and add a penalty", "regularisation", **same_fit))


def what_to_draw(points: Points, fit: PolynomialRun, others: tuple[int, ...], choices: PolynomialChoices) -> None:
    degrees = fit.degrees
    with st.container(horizontal=True, gap="medium", vertical_alignment="center"):
        controls.switch("Held-out rows", "held_out")
        controls.switch("Run past the data", "beyond")
        controls.switch("Watch descent", "watch")
        overlay = controls.bound(
            "compare", list(choices.compare), lambda new: current_visit().edit(compare=tuple(new)), argument="default"
        )
        look: dict[str, Any] = {"placeholder": "Overlay degrees", "label_visibility": "collapsed", "width": 190}
        st.multiselect("Overlay degrees", range(1, MAX_DEGREE + 1), max_selections=4, **look, **overlay)
        if choices.held_out:
            text.note(f"The ringed points are one of the {FOLDS} parts that cross-validation holds out in turn.")
        if binned := points.cached(binning_note, degrees):
            text.note(binned)
        if others != choices.compare:
            text.notice(f"'{degrees.name}' has too few distinct values to overlay a degree above {degrees.most}.")


def binning_note(degrees: Degrees) -> str:
    return charts.cloud_note(len(charts.drawn_points(degrees)), len(degrees.x))


def ask_descent(fit: PolynomialRun, choices: PolynomialChoices) -> None:
    share = f"{SAFE_SHARE:.0%} of the limit"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = "Rate α (yours)" if choices.poly_rate else f"Rate α ({share})"
        controls.typed_box(label, "poly_rate", in_full(fit.run.alpha), or_empty(RATE), width=190)
        controls.iterations_box("poly_iters")
        if choices.poly_rate:
            controls.remedy(f"Use {share}", {"poly_rate": None})
        controls.switch("Centre x first", "centre")
    controls.show_mistyped("poly_rate", "poly_iters")


def equation_and_steps(points: Points, others: tuple[int, ...], choices: PolynomialChoices) -> None:
    degrees, fit = points.degrees, descended(points, choices.degree, choices)
    st.code(points.cached(equation, fit.exact, degrees.low, degrees.high), language=None, wrap_lines=True)
    text.note(
        f"The exact fit, with x as '{degrees.name}' and y as '{degrees.target}'. In a spreadsheet, write ^ for **."
    )
    ask_descent(fit, choices)

    def row(degree: int, choices: PolynomialChoices) -> list[str]:
        start = [str(degree), f"x − {in_full(degrees.centre)}".replace("− -", "+ ") if choices.centre else "x"]
        try:
            run = descended(points, degree, choices).run
        except PowerOverflow:
            return [*start, "–", "overflows", "–", "–", "–"]
        figures = number(run.final_cost), number(run.scaled.min_cost), step_count(run.steps_needed)
        return [*start, in_full(run.alpha), text.badge(run.verdict, run.verdict), *figures]

    rows = [row(degree, choices) for degree in dict.fromkeys([choices.degree, *others])]
    if not choices.centre and degrees.centre:
        rows.append(row(choices.degree, replace(choices, centre=True)))
    footnote = (
        "Far from zero, as with years, x, x² and x³ are almost the same shape, and scaling cannot change a shape. "
        "Centring x, by subtracting a round number near its mean, does."
    )
    header = ["Degree", "Powers of", "Rate", "Descent", "Its cost", "Exact minimum", "Steps needed"]
    text.table(header, rows, words=(0, 1, 3), footnote=footnote)


def errors(points: Points, choices: PolynomialChoices) -> None:
    chart = points.cached(charts.degree_errors.spec, points.degrees, choices.degree)
    show(chart, "error-by-degree", "Training and held-out error by degree")
    text.note(
        f"Errors of the exact fits. Cross-validation fits all but one of {FOLDS} random parts of the rows and predicts "
        "that part, in turn. Training error never rises with the degree; held-out error can."
    )


def residuals(points: Points, fit: PolynomialRun) -> None:
    show(points.cached(charts.polynomial_residuals.spec, fit), "polynomial-residuals", "Residuals against x")


def cost(points: Points, fit: PolynomialRun, choices: PolynomialChoices) -> None:
    ask_descent(fit, choices)
    show(points.cached(cost_curve, fit), "polynomial-cost", "Cost against steps")


def cost_curve(fit: PolynomialRun) -> charts.Spec:
    return charts.costs.spec(fit.run, log_steps=True)


def code(visit: Visit, others: tuple[int, ...], choices: PolynomialChoices) -> None:
    descent = f"{choices.poly_rate}, {choices.poly_iters:_}, {visit.shared.scaling!r}, centred={choices.centre}"
    switches = {"others": list(others), "beyond": choices.beyond, "held_out": choices.held_out, "watch": choices.watch}
    drawing = "".join(f", {name}={value}" for name, value in switches.items() if value)
    take_home.show(
        *choose_points.code_lines(visit),
        f"fit = linreg.descend_polynomial(degrees, {choices.degree}, {descent})",
        "print(linreg.explain(fit))",
        f"charts.polynomial(fit{drawing})",
    )


if __name__ == "__main__":
    main()
