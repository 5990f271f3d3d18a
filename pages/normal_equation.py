"""Does gradient descent agree with the exact answer, and if not, why?"""

import math
import time
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from linreg import Finding, Model, Problem, Run, charts, compute_cost, explain, fit, sweep
from linreg.charts.motion import AGREEMENT, Frame, agreement_frames
from linreg.course import timing
from linreg.descent import safe_rate, slider_rates
from linreg.words import duration, in_steps, number
from pages import main
from pages.ui.server import memory
from pages.ui.server.cache import Cache
from pages.ui.state.links.codecs import RATE
from pages.ui.state.links.parameters import in_link, parameter, tab
from pages.ui.state.slider_rate import RateSlider
from pages.ui.state.visit import Visit, current_visit
from pages.ui.state.workspace import Workspace, workspace, workspace_of
from pages.ui.widgets import controls, rate_slider, take_home, text
from pages.ui.widgets.chart import show

FOCUS = (AGREEMENT, "exact_rate-slider")
RATE_SLIDER = RateSlider(
    "exact_rate", lambda visit: workspace_of(visit).runs[0].setup, lambda visit: rate_in_range(visit)
)
_LEADING_PARAMETERS = 7
_SHARED_MINUTES = 10
_measurements = Cache(1, memory.LARGE_JOB)


@in_link
@dataclass(frozen=True)
class ExactChoices:
    exact_view: str = tab("weights", "uncertainty", "time", "code")
    exact_rate: float | None = parameter(RATE)  # None is the chosen one of the listed rates


def render() -> None:
    work = workspace()
    alpha = current_visit().settings["exact_rate"] or work.chosen_run.alpha
    (run,) = work.cached(sweep, work.scaled, (alpha,), work.shared.iters, work.start)
    finding = work.cached(explain, run)
    text.lead_with("The normal equation: the exact answer", finding, work.context)
    (own,) = work.cached(agreement_frames, run.setup, (alpha,), _LEADING_PARAMETERS)
    left, right = st.columns(2, gap="medium")
    with left:
        picture(work, run, replace(own, headline=finding.headline))
        steps_and_remedies(work, run, finding)
    with right:
        both_answers(work, own)
    controls.tabs(
        "exact_view",
        {
            "weights": ("The formula", partial(the_formula, work, run)),
            "uncertainty": ("How sure are the weights?", partial(uncertainty, work)),
            "time": ("Which is faster?", race),
            "code": (take_home.TAB, partial(code, work, run)),
        },
    )


def rate_in_range(visit: Visit) -> float | None:
    """None if the chosen one of the listed rates will do."""
    work = workspace_of(visit)
    run = work.chosen_run
    return safe_rate(work.scaled) if run.diverged or run.alpha < slider_rates(run.setup)[0] else None


def picture(work: Workspace, run: Run, own: Frame) -> None:
    setup = work.runs[0].setup
    caption = "The curve rises as gradient descent gets closer to the exact weights."
    show(work.cached(charts.agreement.spec, run), AGREEMENT, caption, 290)
    stops = slider_rates(setup)[::-2]  # every second one, which keeps a change of data or steps quick
    frames = work.cached.with_spinner("Running gradient descent…", agreement_frames, setup, stops, _LEADING_PARAMETERS)
    rate_slider.slider("exact_rate", setup, [*frames, own], run.alpha)


def steps_and_remedies(work: Workspace, run: Run, finding: Finding) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.iterations_box()
        controls.remedies(finding, exact_rate=None if any(each.alphas for each in finding.remedies) else run.alpha)
        controls.start_from_zero(work)
        if not work.problem.unique and not run.diverged:  # as the headline says
            ridge = {"reg_on": "features", "reg_penalty": "ridge", "reg_lambda": None}
            text.paragraph(text.link("Get a single answer with a penalty", "regularisation", **ridge))
    controls.show_mistyped("iters")


def both_answers(work: Workspace, own: Frame) -> None:
    exact, moving = work.exact, [text.following(index, cell) for index, cell in enumerate(own.cells)]
    exact_values = fit.parameter_texts(exact, exact, first=_LEADING_PARAMETERS)
    rows = zip(["intercept", *exact.names], moving[::2], exact_values, moving[1::2], strict=False)
    more = len(exact.parameters) - _LEADING_PARAMETERS
    text.note("The model has an intercept, and a weight for each feature. Up to 8 digits are shown.")
    with st.container(key="both-answers"):
        header = ["Weight", "Gradient descent", "Normal equation", "Digits that match"]
        text.table(header, rows, footnote=f"The other {more:,} are in the table below." if more > 0 else "")


def the_formula(work: Workspace, run: Run) -> None:
    text.paragraph(
        "Write the model's numbers as one list, called θ (theta): first the intercept b, then a weight for each "
        "feature. Call the table of features X, with a first column of ones for b, and call the target's column y. "
        "The normal equation then gives the best θ."
    )
    st.latex(r"\theta = (X^\mathsf{T} X)^{-1} X^\mathsf{T} y")
    text.note("The small T swaps a table's rows with its columns. The small −1 is the inverse, a kind of division.")
    problem, exact = work.problem, work.exact
    loop = work.cached(timing.time_loop, problem)
    textbook, textbook_seconds = work.cached.with_spinner("Timing…", timing.timed, fit.textbook_solution, problem)
    labels = ["Cost", "R²", "Largest difference in a prediction", "Digits that match", "Time", "Intercept"]
    labels += [f"Weight of {name}" for name in problem.names]

    def column(model: Model, cost: float, seconds: float) -> list[str]:
        compared = ["", ""] if model is exact else work.cached(against_exact, model, exact, problem)
        scores = number(cost, 8), number(problem.r_squared(cost))
        return [*scores, *compared, duration(seconds), *work.cached(fit.parameter_texts, model, exact)]

    def nothing(reason: str) -> list[str]:
        return [reason, *["–"] * (len(labels) - 1)]

    of_exact = column(exact, problem.min_cost, work.cached.with_spinner("Timing…", timing.time_exact, problem))
    of_descent = (
        nothing("diverged") if run.diverged else column(run.model, run.final_cost, loop.for_steps(run.num_iters))
    )
    if isinstance(textbook, Finding):
        text.notice(str(textbook), "warning")
        of_textbook = nothing("fails")
    else:
        of_textbook = column(textbook, work.cached(cost_of, textbook, problem), textbook_seconds)
    footnote = (
        "The last column uses the formula as it is written. We solve the same equation without the inverse, which "
        f"keeps more digits. Gradient descent's time is estimated from {in_steps(loop.steps)} of a plain loop."
    )
    rows = zip(labels, of_descent, of_exact, of_textbook, strict=True)
    text.table(["Result", "Gradient descent", "Normal equation", "Formula as written"], rows, footnote=footnote)


def against_exact(model: Model, exact: fit.ExactModel, problem: Problem) -> list[str]:
    return [number(fit.largest_difference(model, exact, problem.X), 2), str(fit.agreeing_digits(model, exact))]


def cost_of(model: Model, problem: Problem) -> float:
    cost = compute_cost(problem.X, problem.y, model.w, model.b)
    return cost if cost >= problem.cost_floor else 0.0


def uncertainty(work: Workspace) -> None:
    problem, exact = work.problem, work.exact
    if fit.degrees_of_freedom(problem) < 1:
        text.notice("The fit passes through every row, so there is no noise to measure and no intervals to give.")
        return
    text.paragraph(
        "Another sample of rows would give somewhat different weights. Each weight's 95% confidence interval is the "
        "range in which its true value probably lies. If that range includes 0, the feature may have no effect."
    )
    dependence = work.cached(fit.explain_dependence, problem)
    if dependence.is_clear:
        text.paragraph(str(dependence))
    else:
        text.notice(str(dependence), "warning")
    rows = work.cached(interval_rows, problem, exact)
    footnote = (
        "The intervals assume that every row has independent noise of the same size. A column that is constant, or "
        "that repeats other columns, has none of these figures."
    )
    header = ["Feature", "Weight", "95% from", "95% to", "Standard error", "Variance inflation factor"]
    text.table(header, rows, footnote=footnote)


def interval_rows(problem: Problem, exact: fit.ExactModel) -> list[list[str]]:
    inflation = [math.nan, *fit.variance_inflation(problem)]
    figures = (
        fit.parameter_texts(exact, exact, 6),
        fit.standard_errors(problem),
        *fit.intervals(problem, exact),
        inflation,
    )
    return [
        [name, weight, number(low), number(high), number(error, 4), number(factor, 3)]
        for name, weight, error, low, high, factor in zip(["intercept", *problem.names], *figures, strict=True)
    ]


def race() -> None:
    text.paragraph(
        "More features slow the normal equation more than they slow gradient descent. This times both "
        f"on this server, with {timing.RACE_ROWS:,} random rows. "
        f"Visitors share one measurement for up to {_SHARED_MINUTES} minutes."
    )
    if st.button("Measure", type="primary"):
        period = int(time.monotonic() / 60 / _SHARED_MINUTES)
        st.session_state.race = _measurements.with_spinner("Timing…", measure, period)
    if results := st.session_state.get("race"):
        few, many = results[0], results[-1]
        text.paragraph(
            f"From {few.features} to {many.features} features, the normal equation went from {duration(few.exact)} to "
            f"{duration(many.exact)}, and {timing.RACE_STEPS:,} steps of gradient descent from "
            f"{duration(few.descent)} to {duration(many.descent)} (estimated from a tenth of a second of the loop)."
        )
        show(
            _measurements(charts.timings.spec, results),
            "time-by-features",
            "How long each method takes as features are added.",
        )


def measure(period: int) -> tuple[timing.Timing, ...]:
    """Cached, it runs once in each period."""
    return tuple(timing.race())


def code(work: Workspace, run: Run) -> None:
    take_home.show(
        *take_home.scaled_lines(work),
        "exact = linreg.normal_equation(scaled)",
        f"(run,) = {take_home.sweep_call(work, [run.alpha])}",
        "print(linreg.explain(run))",
        "charts.agreement(run)",
    )


if __name__ == "__main__":
    main()
