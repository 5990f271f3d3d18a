"""Does descent agree with the exact answer, and if not, why?"""

import math
import time
from dataclasses import dataclass
from functools import partial

import streamlit as st

from linreg import Finding, Model, Problem, Run, charts, compute_cost, explain, fit
from linreg.course import timing
from linreg.words import duration, in_steps, number
from pages import main
from pages.ui.server import job_queue
from pages.ui.state.links.parameters import in_link, tab
from pages.ui.state.memo import Cache
from pages.ui.state.workspace import Workspace, workspace
from pages.ui.widgets import controls, take_home, text
from pages.ui.widgets.chart import show

_DIGITS = 8
_LEADING_WEIGHTS = 6
_SHARED_MINUTES = 10
_measurements = Cache(1)


@in_link
@dataclass(frozen=True)
class ExactChoices:
    exact_view: str = tab("weights", "uncertainty", "time", "code")


def render() -> None:
    work = workspace()
    run = work.chosen_run
    finding = work.cached(explain, run)
    text.lead_with(work.context, finding)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        controls.menu("Rate", "rate", work.run_labels, run.alpha, width=240, help="One of the Learning rates page's.")
        controls.iterations_box()
        controls.remedies(finding)
        controls.start_from_zero(work)
        if not work.problem.unique and not run.diverged:  # as the headline says
            ridge = {"reg_on": "features", "reg_penalty": "ridge", "reg_lambda": None}
            text.paragraph(text.link("Make it unique with a penalty", "regularisation", **ridge))
    controls.show_mistyped("iters")
    weights, picture = st.columns(2, gap="medium")
    with weights:
        st.latex(r"\text{exact: }\ \theta = (X^\mathsf{T} X)^{-1} X^\mathsf{T} y")
        leading_weights(work, run)
    with picture:
        chart = work.cached(charts.agreement.spec, run)
        show(chart, "distance-from-exact", "How far descent's weights are from the exact ones, against steps", 330)
    controls.tabs(
        "exact_view",
        {
            "weights": ("Three ways in full", partial(in_full_detail, work, run)),
            "uncertainty": ("How sure are the weights?", partial(uncertainty, work)),
            "time": ("Time against features", race),
            "code": (take_home.TAB, partial(code, work, run)),
        },
    )


def leading_weights(work: Workspace, run: Run) -> None:
    rows = work.cached(weight_rows, run, work.exact)
    more = len(rows) - _LEADING_WEIGHTS
    footnote = f"And {more:,} more, below." if more > 0 else ""
    text.table(["θ", "Descent", "Exact", "Digits agreed"], rows[:_LEADING_WEIGHTS], footnote=footnote)


def weight_rows(run: Run, exact: fit.ExactModel) -> list[tuple[str, ...]]:
    names = ["b, the intercept", *exact.names]
    if run.diverged:
        of_descent = agreeing = ["–"] * len(names)
    else:
        of_descent = printed(run.model, exact)
        agreeing = [str(count) for count in fit.digits_by_weight(run.model, exact)]
    return list(zip(names, of_descent, printed(exact, exact), agreeing, strict=True))


def printed(model: Model, exact: fit.ExactModel, most: int = _DIGITS) -> list[str]:
    """b and the weights, with no more digits than the exact ones can be trusted to."""
    return fit.parameter_texts(model, exact, most)


def in_full_detail(work: Workspace, run: Run) -> None:
    problem, exact = work.problem, work.exact
    loop = work.cached(timing.time_loop, problem)
    textbook, textbook_seconds = work.cached.in_turn("Timing…", timing.timed, fit.textbook_solution, problem)
    labels = ["Cost J", "R²", "Largest difference in a prediction", "Digits that agree", "Time", "b, the intercept"]
    labels += [f"w per unit of {name}" for name in problem.names]

    def column(model: Model, cost: float, seconds: float) -> list[str]:
        compared = ["", ""] if model is exact else work.cached(against_exact, model, exact, problem)
        scores = number(cost, _DIGITS), number(problem.r_squared(cost))
        return [*scores, *compared, duration(seconds), *work.cached(printed, model, exact)]

    def nothing(reason: str) -> list[str]:
        return [reason, *["–"] * (len(labels) - 1)]

    of_exact = column(exact, problem.min_cost, work.cached.in_turn("Timing…", timing.time_exact, problem))
    of_descent = (
        nothing("diverged") if run.diverged else column(run.model, run.final_cost, loop.for_steps(run.num_iters))
    )
    if isinstance(textbook, Finding):
        text.notice(str(textbook), "warning")
        of_textbook = nothing("fails")
    else:
        of_textbook = column(textbook, work.cached(cost_of, textbook, problem), textbook_seconds)
    footnote = (
        "The textbook way inverts XᵀX as written; the exact way solves the same equations without that inverse. "
        f"Descent's time is the plain loop's, extrapolated from {in_steps(loop.steps)} that were timed."
    )
    rows = zip(labels, of_descent, of_exact, of_textbook, strict=True)
    text.table(["", "Descent", "Exact", "Textbook"], rows, footnote=footnote)


def against_exact(model: Model, exact: fit.ExactModel, problem: Problem) -> list[str]:
    return [number(fit.largest_difference(model, exact, problem.X), 2), str(fit.agreeing_digits(model, exact))]


def cost_of(model: Model, problem: Problem) -> float:
    cost = compute_cost(problem.X, problem.y, model.w, model.b)
    return cost if cost >= problem.cost_floor else 0.0


def uncertainty(work: Workspace) -> None:
    problem, exact = work.problem, work.exact
    if fit.degrees_of_freedom(problem) < 1:
        text.notice("The fit passes through every row, leaving none to measure the noise with: there are no intervals.")
        return
    dependence = work.cached(fit.explain_dependence, problem)
    if dependence.is_clear:
        text.paragraph(str(dependence))
    else:
        text.notice(str(dependence), "warning")
    rows = work.cached(interval_rows, problem, exact)
    footnote = (
        "Intervals assume independent noise of equal size in every row. The variance inflation factor is how many "
        "times a weight's variance grows because other features resemble its own. A constant or exactly dependent "
        "column has none of these figures."
    )
    text.table(["", "Exact weight", "Standard error", "95% from", "to", "Variance inflation"], rows, footnote=footnote)


def interval_rows(problem: Problem, exact: fit.ExactModel) -> list[list[str]]:
    inflation = [math.nan, *fit.variance_inflation(problem)]
    figures = printed(exact, exact, 6), fit.standard_errors(problem), *fit.intervals(problem, exact), inflation
    return [
        [name, weight, number(error, 4), number(low), number(high), number(factor, 3)]
        for name, weight, error, low, high, factor in zip(["intercept", *problem.names], *figures, strict=True)
    ]


def race() -> None:
    text.paragraph(
        "The normal equation is said to slow down as features grow. This times it against the plain loop, "
        f"on this server, with {timing.RACE_ROWS:,} random rows. Visitors share one measurement for up to "
        f"{_SHARED_MINUTES} minutes."
    )
    if st.button("Measure", type="primary"):
        period = int(time.monotonic() / 60 / _SHARED_MINUTES)
        st.session_state.race = job_queue.HEAVY.cached("Timing…", _measurements, measure, period)
    if results := st.session_state.get("race"):
        few, many = results[0], results[-1]
        text.paragraph(
            f"From {few.features} to {many.features} features, the normal equation went from {duration(few.exact)} to "
            f"{duration(many.exact)}, and {timing.RACE_STEPS:,} steps of descent from {duration(few.descent)} to "
            f"{duration(many.descent)} (extrapolated from a tenth of a second of the real loop)."
        )
        show(_measurements(charts.timings.spec, results), "time-by-features", "Time against the number of features")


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
