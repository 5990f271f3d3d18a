"""Which degree fits, and did gradient descent finish?"""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from linreg import InputError, charts, descend_polynomial
from linreg.charts import motion as frames
from linreg.fit import FOLDS
from linreg.limits import MAX_DEGREE, MAX_ITERATIONS
from linreg.polynomial import PolynomialRun, PowerOverflow, equation
from linreg.words import about_steps, data_value, in_full, number, step_count
from pages import main
from pages.ui.state.links.codecs import RATE, SWITCH, or_empty, several, whole
from pages.ui.state.links.parameters import in_link, parameter, tab
from pages.ui.state.points import Points, chosen_curve, current_points
from pages.ui.state.slider_rate import RateSlider
from pages.ui.state.visit import Visit, current_visit
from pages.ui.widgets import choose_points, controls, motion, rate_slider, take_home, text
from pages.ui.widgets.chart import show

FOCUS = (frames.POLYNOMIAL, "degree-slider")
RATE_SLIDER = RateSlider("poly_rate", lambda visit: descended(visit, current_points(visit)).run.setup)
_SUBJECT = "Polynomial regression: fitting a curve"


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
        fit = descended(visit, points)
    except InputError as error:
        way_out(visit, error)
        return
    text.lead_with(_SUBJECT, fit.finding, points.context(visit.shared.scaling, choices.centre))
    others = tuple(degree for degree in choices.compare if degree <= points.degrees.most)
    drawing = frames.CurveOptions(others, choices.beyond, choices.held_out, choices.watch)
    pictures(visit, points, fit, drawing)
    with st.container(horizontal=True):
        choose_points.ask(visit)
    rate = () if choices.poly_view == "cost" else ("poly_rate",)  # that tab has a slider for it
    with controls.more_options(
        "compare", "beyond", "held_out", "watch", "noise", "size", "centre", "poly_iters", *rate
    ):
        more_options(visit, fit, choices)
    controls.tabs(
        "poly_view",
        {
            "equation": ("Columns and equation", partial(columns_and_equation, points, fit)),
            "errors": ("Every degree", partial(every_degree, points)),
            "residuals": ("Residuals", partial(residuals, points, fit)),
            "cost": ("Gradient descent", partial(descent, points, fit, drawing)),
            "code": (take_home.TAB, partial(code, visit, fit, drawing)),
        },
    )


def descended(visit: Visit, points: Points) -> PolynomialRun:
    arguments = (visit.settings[name] for name in ("degree", "poly_rate", "poly_iters", "scaling", "centre"))
    return points.cached(descend_polynomial, points.degrees, *arguments)


def way_out(visit: Visit, error: InputError) -> None:
    text.headline(_SUBJECT, "This polynomial cannot be fitted.")
    text.notice(str(error), "error")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        choose_points.ask(visit)
        st.number_input("Degree", 1, MAX_DEGREE, width=130, **controls.bound("degree"))
        if isinstance(error, PowerOverflow) and not visit.settings["centre"]:
            controls.remedy("Centre x", {"centre": True}, type="primary")


def pictures(visit: Visit, points: Points, fit: PolynomialRun, drawing: frames.CurveOptions) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        caption = "The dots are the data. The orange curve is the closest polynomial to them."
        caption += " " + points.left_out
        height = 300 + 20 * len(drawing.others)  # on a phone, each takes a line of the legend
        show(points.cached(charts.polynomial.spec, fit, *drawing), frames.POLYNOMIAL, caption, height)
        by_degree = frames.resting_on(fit, points.cached(frames.degree_frames, points.degrees, drawing))
        marks = [frames.Mark(degree, str(degree)) for degree in (1, 2, 3, 5, 10, 15, 20)]
        motion.slider("Drag the degree", "degree", by_degree, fit.degree, marks=marks)
        if drawing.watch:
            motion.player("descent", points.cached(frames.polynomial_frames, fit, drawing))
        with st.container(horizontal=True, vertical_alignment="center"):
            offer_remedies(fit)
    with right:
        caption = "Training error is measured on the points that the fit saw, and validation error on new points."
        show(points.cached(charts.degree_errors.spec, points.degrees, fit.degree), frames.DEGREE_ERRORS, caption, 370)


def offer_remedies(fit: PolynomialRun) -> None:
    controls.remedies(fit.finding)
    if remedy := fit.way_to_finish:
        rate = fit.alpha if remedy.alphas == (fit.alpha,) else None
        changes = {"scaling": remedy.scaling, "centre": remedy.centred, "poly_iters": remedy.num_iters}
        controls.remedy(remedy.label, changes | {"poly_rate": rate})
    if fit.finding.judgement == "too high":
        same_fit = {"reg_on": "powers", "reg_degree": fit.degree, "reg_centre": fit.centred, "reg_lambda": None}
        text.paragraph(text.link(f"Or keep degree {fit.degree}, and add a penalty", "regularisation", **same_fit))


def more_options(visit: Visit, fit: PolynomialRun, choices: PolynomialChoices) -> None:
    with st.container(horizontal=True, gap="medium", vertical_alignment="bottom"):
        if chosen_curve(visit):
            choose_points.ask_about_curve(controls.bound)
        chosen = list(choices.compare)
        overlay = controls.bound("compare", chosen, lambda new: visit.edit(compare=tuple(new)), argument="default")
        st.multiselect("Also draw these degrees", range(1, MAX_DEGREE + 1), max_selections=4, width=230, **overlay)
        controls.switch("Hide some points", "held_out", "Fits the curve without the ringed points, to test it on them.")
        controls.switch("Run past the data", "beyond", "Shows what the curve predicts beyond the first and last x.")
    if max(choices.compare, default=0) > fit.degrees.most:
        text.notice(f"'{fit.degrees.name}' has too few different values for a degree above {fit.degrees.most}.")
    with st.container(horizontal=True, gap="medium", vertical_alignment="bottom"):
        shown = in_full(choices.poly_rate) if choices.poly_rate else ""
        controls.typed_box("Learning rate", "poly_rate", shown, or_empty(RATE), width=150, placeholder="automatic")
        controls.iterations_box("poly_iters")
        controls.switch("Centre x first", "centre", "Subtracts a number near the mean from x, before taking powers.")
        controls.switch("Watch gradient descent", "watch")
    controls.show_mistyped("poly_rate", "poly_iters")


def columns_and_equation(points: Points, fit: PolynomialRun) -> None:
    degrees = points.degrees
    unscaled, zscored, centred = (
        points.cached(descend_polynomial, degrees, min(3, degrees.most), None, 1, scaling, centre).run
        for scaling, centre in (("none", False), ("zscore", False), ("zscore", True))
    )
    powers = degrees.powers(zscored.scaled.problem.n)
    x = points.cached(degrees.example_values)
    left, right = st.columns(2, gap="medium")
    with left:
        text.paragraph(
            "The powers of x are just more columns. Each gets its own weight, like any other feature, so this is "
            "still linear regression. Here are the columns for a few of the points:"
        )
        text.table(powers.names, [list(map(data_value, row)) for row in powers.rows_at(x)], words=())
    with right:
        without, scaled, best = (about_steps(run.steps_needed or 0) for run in (unscaled, zscored, centred))
        text.paragraph(
            "Columns of very different sizes slow gradient descent down, so we scale them. On these it needs "
            f"{without} without scaling, {scaled} with z-scores, and {best} if we also centre x."
        )
        scaled_rows = zscored.scaled.transform(powers.rows_at(x))
        text.table([f"{name}, scaled" for name in powers.names], [[f"{z:.2f}" for z in row] for row in scaled_rows], ())
    named = "" if degrees.name == "x" else f", where x is '{degrees.name}' and y is '{degrees.target}'"
    text.paragraph(f"This is the exact fit of degree {fit.degree}{named}. Here ** means “to the power of”.")
    st.code(points.cached(equation, fit.exact, degrees.low, degrees.high), language=None, wrap_lines=True)


def every_degree(points: Points) -> None:
    text.paragraph(
        f"To see how a curve does on new points, we split the points into {FOLDS} groups. We hide one group, fit "
        "the rest, and measure the error on the hidden points. Each group is hidden in turn. This is cross-validation."
    )
    errors = points.degrees.errors
    rows = [
        [str(degree), errors.judge(degree), number(errors.validation[degree], 4), number(errors.training[degree], 4)]
        for degree in range(1, points.degrees.most + 1)
    ]
    footnote = (
        "Each error is an RMSE. A dash means that too few points are left to fit that degree when a group is hidden. "
        "A curve strays if it goes far above or below all of the points."
    )
    text.table(["Degree", "Verdict", "Validation error", "Training error"], rows, (), footnote)


def residuals(points: Points, fit: PolynomialRun) -> None:
    caption = "Each dot shows how far one point is above or below the curve. A good fit leaves no pattern here."
    show(points.cached(charts.polynomial_residuals.spec, fit), "polynomial-residuals", caption)


def descent(points: Points, fit: PolynomialRun, drawing: frames.CurveOptions) -> None:
    costs = points.cached(frames.RateCharts, (fit.changed(alpha=None).run,), frames.CostView(log_steps=True), None)
    caption = "The cost after each step, at the slider's learning rate and at the one that this page would choose."
    show(costs.figures[frames.COSTS], frames.COSTS, caption, 300)
    by_rate = points.cached(frames.polynomial_rate_frames, fit, drawing, costs)
    rate_slider.slider("poly_rate", costs.setup, by_rate, fit.run.alpha)

    rows = [descent_row(fit, degree, fit.centred) for degree in dict.fromkeys([fit.degree, *drawing.others])]
    if not fit.centred and fit.degrees.centre:
        rows.append(descent_row(fit, fit.degree, True))
    footnote = (
        "When x is far from zero, as years are, the columns x, x² and x³ have almost the same shape. That slows "
        "gradient descent down, and scaling cannot change it. Centring x does: it subtracts a number near the mean."
    )
    header = ["Degree", "Powers of", "Result", "Steps needed", "Learning rate", "Cost reached", "Lowest cost"]
    text.table(header, rows, words=(), footnote=footnote)


def descent_row(fit: PolynomialRun, degree: int, centred: bool) -> list[str]:
    powers_of = f"x − {in_full(fit.degrees.centre)}".replace("− -", "+ ") if centred else "x"
    try:
        run = fit.changed(degree=degree, centred=centred).run
    except PowerOverflow:
        return [str(degree), powers_of, "overflows", "–", "–", "–", "–"]
    figures = in_full(run.alpha), number(run.final_cost), number(run.scaled.min_cost)
    return [str(degree), powers_of, text.badge(run.verdict, run.verdict), step_count(run.steps_needed), *figures]


def code(visit: Visit, fit: PolynomialRun, drawing: frames.CurveOptions) -> None:
    descent = f"{fit.alpha}, {fit.run.num_iters:_}, {visit.shared.scaling!r}, centred={fit.centred}"
    options = "".join(f", {name}={value}" for name, value in drawing._asdict().items() if value)
    take_home.show(
        *choose_points.code_lines(visit),
        f"fit = linreg.descend_polynomial(degrees, {fit.degree}, {descent})",
        "print(linreg.explain(fit))",
        f"charts.polynomial(fit{options})",
    )
    view = partial(frames.degree_view, fit, drawing)
    take_home.offer_slider_file("linreg-polynomial.html", lambda: charts.live(view()), not chosen_curve(visit))


if __name__ == "__main__":
    main()
