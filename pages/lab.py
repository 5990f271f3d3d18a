"""How does the algorithm work, step by step?"""

from functools import cache, partial

from linreg import Finding, Problem, charts, sweep
from linreg.course import lab
from linreg.words import in_full
from pages import main
from pages.ui.state.visit import Visit
from pages.ui.views import lab_sections
from pages.ui.widgets import controls, take_home, text
from pages.ui.widgets.chart import show

FOCUS = ("lab-cost",)

_SECTIONS = {
    "notation": lab_sections.notation,
    "prediction": lab_sections.prediction,
    "speed": lab_sections.speed,
    "cost": lab_sections.cost,
    "gradient": lab_sections.gradient,
    "update": lab_sections.update,
    "run": lab_sections.printout,
    "next": lab_sections.open_questions,
    "check": lab_sections.shortcut,
}
# A link may name any section. It opens that section's tab, with the section first.
_TABS = {
    "1. The data": ("notation",),
    "2. Prediction": ("prediction", "speed"),
    "3. Cost and gradient": ("cost", "gradient"),
    "4. The steps": ("update", "run"),
    "5. What next?": ("next", "check"),
}


def sidebar(visit: Visit) -> tuple[str, ...]:
    return ()


def render() -> None:
    houses = lab_sections.three_houses()
    context = f"Three houses · Learning rate {in_full(lab.ALPHA)} · No scaling"
    text.lead_with("Gradient descent, step by step", explained(), context)
    caption = "The solid line is the cost from step 10 to step 1,000. The dashed line shows what more steps would do."
    show(continued(), "lab-cost", caption, 200)
    text.paragraph("Open the tabs in order to work through each formula, with its code, on the three houses.")
    named = lab_sections.choices().lab_view
    tabs = {}
    for label, sections in _TABS.items():
        order = [named, *(name for name in sections if name != named)] if named in sections else list(sections)
        tabs[order[0]] = label, partial(draw_sections, order, houses)
    controls.tabs("lab_view", {**tabs, "code": (take_home.TAB, code)})


def draw_sections(names: list[str], houses: Problem) -> None:
    if "cost" in names:  # the cost and the gradient share them
        text.paragraph("The course's weights fit almost exactly. Change one, and watch the cost and the slopes grow.")
        lab_sections.ask_weights()
    for name in names:
        _SECTIONS[name](houses)


@cache
def explained() -> Finding:
    return lab.explain_lab(lab_sections.three_houses())


@cache
def continued() -> charts.Spec:
    return charts.continued.spec(sweep(lab_sections.three_houses(), [lab.ALPHA], lab.STEPS)[0])


def code() -> None:
    take_home.show(
        f"problem = linreg.Problem.from_table(linreg.sample('three_houses'), {lab_sections.three_houses().target!r})",
        "print(linreg.course.lab.explain_lab(problem))",
        f"(run,) = linreg.sweep(problem, [{in_full(lab.ALPHA)}], {lab.STEPS})",
        "charts.continued(run)",
    )


if __name__ == "__main__":
    main()
