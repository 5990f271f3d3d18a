"""Why does my own code not match?"""

from dataclasses import dataclass
from functools import cache, partial

import streamlit as st

from linreg import InputError, Problem, ScaledProblem, charts, diagnose_costs, sample
from linreg.checking import CostsDiagnosis, PrintedCosts, example_output, printed_cost, read_printed
from linreg.course import lab
from linreg.limits import MAX_FEATURES
from linreg.samples import SAMPLES
from linreg.words import counted, in_full, number
from pages import main
from pages.ui.state.links.codecs import RATE, VALUE, one_of, several
from pages.ui.state.links.parameters import in_link, parameter, tab
from pages.ui.state.memo import Cache
from pages.ui.state.visit import Visit, current_visit
from pages.ui.state.workspace import workspace
from pages.ui.views import pasted_costs
from pages.ui.widgets import controls, take_home, text
from pages.ui.widgets.chart import show
from pages.ui.widgets.sidebar import CHOICES

Start = tuple[tuple[float, ...], float]

_AGAINST = {"lab": "The three houses", "sidebar": "Data from the sidebar"}
_MOST_ROWS = 1000
_ON_THREE_HOUSES = Cache(48)  # a class pastes much the same costs
_CHECK_LINES = """import linreg

report = linreg.check(
    cost=compute_cost, gradient=compute_gradient, descent=gradient_descent,  # any of your three
    X=X_train, y=y_train, alpha=alpha,  # optional: your data and rate
)
print(report)"""


@in_link
@dataclass(frozen=True)
class CheckChoices:
    check_view: str = tab("functions", "numbers", "code")
    check_against: str | None = parameter(one_of(*_AGAINST))
    check_rate: float | None = parameter(RATE)
    check_start: tuple[float, ...] = parameter(several(VALUE, 1, MAX_FEATURES + 1, repeats=True), (0.0,))
    check_costs: PrintedCosts | None = parameter(pasted_costs.COSTS)  # noqa: RUF009  (it is a field)


@dataclass(frozen=True)
class Basis:
    """The data that costs are compared on, and an example of a loop on it."""

    scaled: ScaledProblem
    context: str
    cached: Cache
    example_rate: float
    example_every: int

    @property
    def example(self) -> str:
        return self.cached(example_output, self.scaled, self.example_rate, self.example_every)


def against(visit: Visit) -> str:
    """Someone who has uploaded a table means that one."""
    return visit.settings["check_against"] or ("lab" if visit.shared.data in SAMPLES else "sidebar")


def sidebar(visit: Visit) -> tuple[str, ...]:
    return CHOICES if against(visit) == "sidebar" else ()


@cache
def three_houses() -> ScaledProblem:
    return Problem.from_table(sample("three_houses"), "price").scaled("none")


def basis_for(visit: Visit) -> Basis:
    if against(visit) == "lab":
        context = "The course's three houses · price from 4 features · No scaling"
        return Basis(three_houses(), context, _ON_THREE_HOUSES, lab.ALPHA, 100)
    work = workspace()
    gentle_rate = float(f"{work.scaled.alpha_limit / 10:.0e}")
    return Basis(work.scaled, work.context_without_start, work.cached, gentle_rate, 3)


def start_of(values: tuple[float, ...], n: int) -> Start | None:
    """One number serves for every weight, or for b as well."""
    if not any(values):
        return None
    if len(values) <= 2:
        return (values[0],) * n, values[-1]
    if len(values) != n + 1:
        raise InputError(
            f"The start has {len(values)} numbers. Give {counted(n, 'weight')} and then b, or one for all."
        )
    return values[:-1], values[-1]


def render() -> None:
    visit = current_visit()
    choices = visit.settings.part(CheckChoices)
    top = st.container()
    picture, inputs = st.columns([3, 2], gap="medium")
    with inputs:  # first, so that they are there to put an error right
        widget = controls.by_index(controls.bound("check_against", against(visit)), list(_AGAINST))
        st.radio("Compare on", list(_AGAINST), format_func=_AGAINST.__getitem__, horizontal=True, **widget)
        basis = basis_for(visit)
        rate = choices.check_rate or basis.example_rate
        loop_boxes(visit, choices, basis, rate)
        start = start_of(choices.check_start, basis.scaled.problem.n)

    costs = choices.check_costs or basis.cached(read_printed, basis.example)
    diagnosis = basis.cached(diagnose_costs, basis.scaled, costs, rate, start)
    with top:
        text.lead_with(basis.context if choices.check_costs else f"Example · {basis.context}", diagnosis.finding)
    with picture:
        chart = basis.cached(charts.pasted_costs.spec, diagnosis)
        show(chart, "pasted-costs", "Your costs over those of a right loop", 400)
    controls.tabs(
        "check_view",
        {
            "functions": ("Check your functions", functions),
            "numbers": ("Side by side", partial(side_by_side, diagnosis)),
            "code": (take_home.TAB, partial(code, diagnosis, start)),
        },
    )


def loop_boxes(visit: Visit, choices: CheckChoices, basis: Basis, rate: float) -> None:
    def paste(costs: PrintedCosts | None) -> None:
        """The rate and data on show become the visitor's own, and no longer follow the example."""
        if costs is None:
            visit.edit(check_costs=None, check_rate=None, check_start=CheckChoices.check_start)
            return
        visit.edit(check_costs=costs, check_rate=visit.settings["check_rate"] or rate)
        if against(visit) == "sidebar":
            visit.edit(check_against="sidebar")

    pasted_costs.box(choices.check_costs, basis.example, paste)
    with st.container(horizontal=True):
        controls.typed_box("Your rate α", "check_rate", in_full(rate))
        hint = "One number for every parameter, or the weights and then b, as your loop holds them."
        controls.typed_box("Your start", "check_start", ", ".join(map(in_full, choices.check_start)), help=hint)
    controls.show_mistyped("check_rate", "check_start")


def functions() -> None:
    text.paragraph(
        "Costs only hint at a mistake. To have it named, with a small worked case, run this beside your own functions. "
        "It runs on your computer: this page never runs anyone's code."
    )
    st.code(_CHECK_LINES, wrap_lines=True)


def side_by_side(diagnosis: CostsDiagnosis) -> None:
    printed = diagnosis.printed.first(_MOST_ROWS)
    digits = max(6, printed.digits)
    columns = zip(diagnosis.right.steps, printed.values, diagnosis.right_costs, diagnosis.agrees, strict=False)
    rows = [
        [f"{step:,}", printed_cost(theirs, digits), number(right, digits), "yes" if agrees else "no"]
        for step, theirs, right, agrees in columns
    ]
    footnote = "The course's iteration 0 is the cost after one step."
    if len(printed) < len(diagnosis.printed):
        footnote += f" These are the first {len(printed):,} costs."
    text.table(["Steps taken", "Yours", "A right loop", "Same, as rounded"], rows, words=(3,), footnote=footnote)


def code(diagnosis: CostsDiagnosis, start: Start | None) -> None:
    if against(current_visit()) == "lab":
        lines = ["scaled = linreg.Problem.from_table(linreg.sample('three_houses'), 'price').scaled('none')"]
    else:
        lines = take_home.scaled_lines(workspace())
    given_start = f", start={start!r}" if start else ""
    take_home.show(
        *lines,
        f"costs = {str(diagnosis.printed)!r}",
        f"diagnosis = linreg.diagnose_costs(scaled, costs, {diagnosis.right.rate!r}{given_start})",
        "print(linreg.explain(diagnosis))",
        "charts.pasted_costs(diagnosis)",
    )


if __name__ == "__main__":
    main()
