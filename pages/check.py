"""Why does my own code not match?"""

from dataclasses import dataclass
from functools import partial

import numpy as np
import streamlit as st

from linreg import InputError, ScaledProblem, charts, diagnose_costs, sweep
from linreg.checking import CostsDiagnosis, PrintedCosts, printed_cost, read_printed
from linreg.course import lab
from linreg.descent import typable
from linreg.limits import MAX_FEATURES
from linreg.samples import SAMPLES
from linreg.words import counted, in_full, number
from pages import main
from pages.ui.server.cache import Cache
from pages.ui.state.links.codecs import RATE, VALUE, Codec, one_of, several
from pages.ui.state.links.parameters import in_link, parameter, tab
from pages.ui.state.visit import Visit, current_visit
from pages.ui.state.workspace import workspace
from pages.ui.views.lab_sections import three_houses
from pages.ui.widgets import controls, glossary, take_home, text
from pages.ui.widgets.chart import show
from pages.ui.widgets.sidebar import CHOICES

Start = tuple[tuple[float, ...], float]

FOCUS = ("pasted-costs", "paste")

_SUBJECT = "Check your own gradient descent code"
_AGAINST = {"lab": "The Lab's three houses", "sidebar": "Another table"}
_MOST_ROWS = 1000
_LONGEST_IN_LINK = 1000  # characters, which keeps the whole address within what mail and chat programs pass on
_ON_THREE_HOUSES = Cache(48)  # a class pastes much the same costs
_KEPT = "pasted text"
# Streamlit shows a hint in the box for as long as it holds text that has not been sent.
_NO_VERDICT_WHILE_EDITING = """<style>
body:has(.st-key-check_costs [data-testid="InputInstructions"] span:not(:empty)) .st-key-verdict :is(h1, h1 + p) {
  visibility: hidden;
}</style>"""
_CHECK_LINES = """import linreg

report = linreg.check(
    cost=compute_cost, gradient=compute_gradient, descent=gradient_descent,  # or model=YourClass
    X=X_train, y=y_train, alpha=alpha,  # your data and learning rate
)
print(report)"""


def for_link(costs: PrintedCosts) -> PrintedCosts:
    """The first 50 costs at most, which say the most about a loop."""
    shorter = (costs.first(count) for count in range(50, 0, -1))
    return next(each for each in shorter if len(str(each)) <= _LONGEST_IN_LINK)


@in_link
@dataclass(frozen=True)
class CheckChoices:
    check_view: str = tab("functions", "numbers", "code")
    check_against: str | None = parameter(one_of(*_AGAINST))
    check_rate: float | None = parameter(RATE)
    check_start: tuple[float, ...] = parameter(several(VALUE, 1, MAX_FEATURES + 1, repeats=True), (0.0,))
    check_costs: PrintedCosts | None = parameter(Codec(read_printed, lambda costs: str(for_link(costs))))  # noqa: RUF009


def against(visit: Visit) -> str:
    """Someone who has uploaded a table means that one."""
    return visit.settings["check_against"] or ("lab" if visit.shared.data in SAMPLES else "sidebar")


def sidebar(visit: Visit) -> tuple[str, ...]:
    return CHOICES if against(visit) == "sidebar" else ()


def render() -> None:
    visit = current_visit()
    choices = visit.settings.part(CheckChoices)
    top = st.container(key="verdict")
    inputs, picture = st.columns([2, 3], gap="medium")
    with inputs:  # first, so that they are there to put an error right
        widget = controls.by_index(controls.bound("check_against", against(visit)), list(_AGAINST))
        st.radio("Your code's data", list(_AGAINST), format_func=_AGAINST.__getitem__, horizontal=True, **widget)
        if against(visit) == "lab":
            scaled, cached, context = three_houses().scaled("none"), _ON_THREE_HOUSES, "Three houses · No scaling"
            rate = choices.check_rate or lab.ALPHA
        else:
            work = workspace()
            scaled, cached, context = work.scaled, work.cached, work.context_without_start
            rate = choices.check_rate or typable(scaled.alpha_limit / 10, 1)
        with st.container(key="paste"):
            ask_for_costs(visit, scaled, rate)
        with controls.more_options("check_start"):
            shown = ", ".join(map(in_full, choices.check_start))
            controls.typed_box("Your starting weights and then b, or one number for all", "check_start", shown)
            controls.show_mistyped("check_start")
        start = start_of(choices.check_start, scaled.problem.n)

    diagnosis = cached(diagnose_costs, scaled, choices.check_costs, rate, start) if choices.check_costs else None
    with top:
        if diagnosis:
            text.lead_with(_SUBJECT, diagnosis.finding, context)
            st.html(_NO_VERDICT_WHILE_EDITING)
        else:
            lead = "Paste the costs that your code printed, and see whether correct code prints the same."
            detail = "The cost measures how wrong the predictions are. If yours differ, we look for the mistake."
            text.headline(_SUBJECT, lead, detail, context)
    with picture:
        if diagnosis:
            caption = "The dots are your costs. The solid line is the cost that correct code has after each step."
            show(cached(charts.pasted_costs.spec, diagnosis), "pasted-costs", caption, 340)
        else:
            caption = "This is the cost that correct code has after each step. Your costs will appear here as dots."
            show(cached(correct_curve, scaled, rate, start), "pasted-costs", caption, 340)
    controls.tabs(
        "check_view",
        {
            "functions": ("Check your functions", functions),
            "numbers": ("The costs side by side", partial(side_by_side, diagnosis)),
            "code": (take_home.TAB, partial(code, diagnosis, start)),
        },
    )


def ask_for_costs(visit: Visit, scaled: ScaledProblem, rate: float) -> None:
    """The pasted text stays in this visit, even if it cannot be read. A link holds only its numbers."""

    def accept(pasted: str) -> None:
        costs, refusal = None, ""
        try:
            costs = read_printed(pasted) if pasted.strip() else None
        except InputError as error:
            refusal = str(error)
        st.session_state[_KEPT] = pasted, costs, refusal
        visit.edit(check_costs=costs)
        if costs:  # the learning rate and the data on show become the visitor's own
            visit.edit(check_rate=visit.settings["check_rate"] or rate, check_against=against(visit))

    costs = visit.settings["check_costs"]
    pasted, read_as, refusal = st.session_state.get(_KEPT, ("", None, ""))
    if read_as != costs:  # they came from a link
        pasted, refusal = costs.as_lines() if costs else "", ""
    sample = "Step 1: Cost 2529.46\nStep 2: Cost 765.83\n… or a list of numbers"
    st.text_area(
        "The costs that your code printed", placeholder=sample, **controls.bound("check_costs", pasted, accept)
    )
    with st.container():
        if refusal:
            text.notice(refusal, "error")
        elif costs and len(for_link(costs)) < len(costs):
            text.note(f"All {len(costs):,} costs are compared. A link holds only the first {len(for_link(costs))}.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        hint = glossary.meaning("learning rate")
        controls.typed_box("Your learning rate", "check_rate", in_full(rate), help=hint, width=150)
        st.button("Check", type="primary")  # leaving the box sends its text
        if not pasted.strip():
            st.button("Try an example", on_click=lambda: accept(example_with_a_mistake(scaled, rate)))
    controls.show_mistyped("check_rate")


def example_with_a_mistake(scaled: ScaledProblem, rate: float) -> str:
    """What a loop prints if it divides its gradient by m twice."""
    costs = sweep(scaled, [rate / scaled.problem.m])[0].costs_at(np.arange(1, 11))
    return "\n".join(f"Step {at}: Cost {cost:.7g}" for at, cost in enumerate(costs, start=1))


def correct_curve(scaled: ScaledProblem, rate: float, start: Start | None) -> charts.Spec:
    return charts.costs.spec(sweep(scaled, [rate], 10, start=start), ["correct code"])


def start_of(values: tuple[float, ...], n: int) -> Start | None:
    """One number serves for every weight, or for b as well."""
    if not any(values):
        return None
    if len(values) <= 2:
        return (values[0],) * n, values[-1]
    if len(values) != n + 1:
        raise InputError(f"The start has {len(values)} numbers. Give {counted(n, 'weight')} and then b, or just one.")
    return values[:-1], values[-1]


def functions() -> None:
    text.paragraph(
        "Costs can only hint at a mistake. To test the code itself, run these lines in the notebook that has your "
        "functions. They say whether it is correct, and name any mistake with a small example. This page runs no code."
    )
    st.code(_CHECK_LINES, wrap_lines=True)
    take_home.how_to_install()


def side_by_side(diagnosis: CostsDiagnosis | None) -> None:
    if not diagnosis:
        text.paragraph("Paste your costs above, and they appear here beside those of correct code.")
        return
    printed = diagnosis.printed.first(_MOST_ROWS)
    digits = max(6, printed.digits)
    columns = zip(diagnosis.correct.steps, printed.values, diagnosis.correct_costs, diagnosis.agrees, strict=False)
    rows = [
        [f"{step:,}", "yes" if agrees else "no", printed_cost(theirs, digits), number(correct, digits)]
        for step, theirs, correct, agrees in columns
    ]
    footnote = f"These are the first {counted(len(printed), 'cost')}. The course's iteration 0 is after one step."
    text.table(["Steps taken", "Same?", "Your cost", "Correct code's cost"], rows, words=(), footnote=footnote)


def code(diagnosis: CostsDiagnosis | None, start: Start | None) -> None:
    if not diagnosis:
        text.paragraph("Paste your costs above, and the lines of Python that check them appear here.")
        return
    if against(current_visit()) == "lab":
        lines = ["scaled = linreg.Problem.from_table(linreg.sample('three_houses'), 'price').scaled('none')"]
    else:
        lines = take_home.scaled_lines(workspace())
    given_start = f", start={start!r}" if start else ""
    take_home.show(
        *lines,
        f"costs = {str(diagnosis.printed)!r}",
        f"diagnosis = linreg.diagnose_costs(scaled, costs, {diagnosis.correct.rate!r}{given_start})",
        "print(linreg.explain(diagnosis))",
        "charts.pasted_costs(diagnosis)",
    )


if __name__ == "__main__":
    main()
