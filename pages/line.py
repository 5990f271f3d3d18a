"""What is a cost, and what does gradient descent do to a line?"""

from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from linreg import Guess, InputError, Run, charts
from linreg.charts.motion import CONTOURS, ERRORS, SLICE, LineCharts, descent_frames, draggable_line, line_rate_frames
from linreg.descent import Verdict, checked_setup, slider_rates, typable
from linreg.limits import MAX_ITERATIONS
from linreg.words import COST_DIGITS, about_steps, counted, data_value, number
from pages import main
from pages.ui.state.links.codecs import COLUMN, RATE, SWITCH, real, several, whole
from pages.ui.state.links.parameters import in_link, parameter, tab
from pages.ui.state.points import x_options
from pages.ui.state.slider_rate import RateSlider
from pages.ui.state.visit import Visit, current_visit
from pages.ui.state.workspace import Workspace, workspace_of
from pages.ui.widgets import controls, motion, rate_slider, take_home, text
from pages.ui.widgets.chart import show

FOCUS = (ERRORS, "line-handles")
RATE_SLIDER = RateSlider("line_rate", lambda visit: checked_setup(one_feature(visit).scaled))
_HEIGHT = 310


@in_link
@dataclass(frozen=True)
class LineChoices:
    line_view: str = tab("misses", "slice", "surface", "code")
    line_x: str | None = parameter(COLUMN, of_the_table=True, column_kinds=("number", "date"))
    line: tuple[float, float] = parameter(several(real(-1e9, 1e9), 2, 2, repeats=True), (-1.0, -1.0))  # Guess.ends
    line_rate: float | None = parameter(RATE)
    line_iters: int = parameter(whole(1, MAX_ITERATIONS), 50)
    squares: bool = parameter(SWITCH, False)


def sidebar(visit: Visit) -> tuple[str, ...]:
    return ("data", "target", "scaling")


def render() -> None:
    visit = current_visit()
    choices = visit.settings.part(LineChoices)
    ask_feature = partial(controls.menu, "Feature", "line_x", x_options(visit), feature_key(visit), width=190)
    try:
        work = one_feature(visit)
        # The reader sees w and b in the chart's own units. Only gradient descent works on the scaled feature.
        guess, start = (Guess.from_ends(each, *choices.line) for each in (work.problem.scaled("none"), work.scaled))
    except InputError:
        ask_feature()  # another feature is the way out
        raise
    cached = work.cached
    pictures = cached(LineCharts, guess.scaled, LineCharts.reach_for(guess), choices.squares)
    run = start.descend(choices.line_rate or typable(work.scaled.alpha_limit / 10, 2), choices.line_iters)
    text.lead_with("Fitting a line, and its cost", guess.finding, work.context)

    left, right = st.columns([4, 3], gap="medium")
    with left:
        marks = "squares are the squared errors" if choices.squares else "bars are the errors"
        which = "the points" if len(pictures.marked_points[0]) == work.problem.m else "a few points"
        caption = f"Drag the orange line, y = wx + b, to fit the points better. The blue {marks} of {which}."
        show(pictures.figures[ERRORS], ERRORS, caption, _HEIGHT)
        motion.handles("line", cached(draggable_line, pictures), choices.line)
        motion.player("line", cached(descent_frames, run), [CONTOURS], "Let gradient descent fit it", from_start=True)
        ways_on(run)
    with right:
        caption = (
            "A map of the cost: lines on the same oval have the same cost. The dot is your line; the star is best."
        )
        show(pictures.figures[CONTOURS], CONTOURS, caption, _HEIGHT)
        frames = cached(line_rate_frames, pictures, run.setup.at(1), slider_rates(run.setup))
        frames = [*frames, *cached(line_rate_frames, pictures, run.setup, (run.alpha,))]
        text.note("Gradient descent moves the line in steps, and the learning rate sets their size.")
        rate_slider.slider("line_rate", run.setup, frames, run.alpha)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            ask_feature()
            controls.remedy("Show the best line", {"line": pictures.best.ends})
    with controls.more_options("line_iters", "squares"):
        with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
            controls.iterations_box("line_iters")
            controls.switch("Draw each error as a square", "squares")
        controls.show_mistyped("line_iters")
        text.note("The scaling changes the path of gradient descent. The w and b here are always in the chart's units.")
    controls.tabs(
        "line_view",
        {
            "misses": ("From errors to the cost", partial(errors, pictures, guess)),
            "slice": ("The cost against w", partial(cost_slice, pictures, guess)),
            "surface": ("The bowl in 3D", partial(surface, pictures, guess, run)),
            "code": (take_home.TAB, partial(code, guess, choices.squares)),
        },
    )


def feature_key(visit: Visit) -> str:
    dataset, options, chosen = visit.dataset, x_options(visit), visit.settings["line_x"]
    if not options:
        raise InputError("A line needs a column of numbers or dates besides the target, and this table has none.")
    features = [key for key in visit.shared.features or () if key in options]
    return chosen if chosen in options else dataset.closest(visit.shared, features or options)


def one_feature(visit: Visit) -> Workspace:
    """The fit on the page's own feature, without the rows that lack it."""
    settings = visit.settings.changed(features=(feature_key(visit),), missing="drop", start=None)
    return workspace_of(replace(visit, settings=settings))


def ways_on(run: Run) -> None:
    """Buttons for a run that will not have finished."""
    if run.verdict is not Verdict.UNFINISHED:
        return
    needed = run.steps_needed or 0
    with st.container(horizontal=True):
        if needed <= MAX_ITERATIONS:
            controls.remedy(f"Let it finish, in {about_steps(needed)}", {"line_iters": int(needed)})
        if run.scaled.scaling != "zscore":
            controls.remedy("Speed it up with z-scores", {"scaling": "zscore", "line_rate": None})


def errors(pictures: LineCharts, guess: Guess) -> None:
    problem, (x, y) = guess.problem, pictures.marked_points
    rows = [
        [data_value(across), data_value(real), number(height), number(height - real), number((height - real) ** 2)]
        for across, real, height in zip(x, y, guess.predict(x), strict=True)
    ]
    which = "" if len(x) == problem.m else f"These are the {len(x)} rows whose errors are drawn in the chart. "
    footnote = (
        f"{which}Over all {counted(problem.m, 'row')}, the average squared error is "
        f"{number(2 * guess.cost, COST_DIGITS)}. Half of that is the cost, {number(guess.cost, COST_DIGITS)}. "
        f"{charts.cloud_note(len(pictures.points[0]), problem.m)}"
    )
    header = [problem.names[0], problem.target, "Your line predicts", "Error", "Squared error"]
    text.table(header, rows, words=(), footnote=footnote, keep=3)


def cost_slice(pictures: LineCharts, guess: Guess) -> None:
    caption = "The blue curve is the cost as w changes and b stays the same. Drag the dot along it."
    show(pictures.cost_slice(guess), SLICE, caption, _HEIGHT)
    along_w, along_b = (number(slope, 4) for slope in guess.slopes)
    text.paragraph(
        "The orange line touches the curve at your w. Its slope is the gradient for w, which is written ∂J/∂w, where J "
        f"is the cost. For the line that you chose, ∂J/∂w is {along_w} and ∂J/∂b is {along_b}."
    )


def surface(pictures: LineCharts, guess: Guess, run: Run) -> None:
    caption = "The height of the bowl is the cost. The orange path goes downhill from your line. Drag to turn the bowl."
    show(pictures.surface(guess, run), "line-surface", caption, 520)
    text.note("Each axis has its own scale, so the bowl's true shape may be longer or wider than this.")


def code(guess: Guess, squares: bool) -> None:
    take_home.show(
        *take_home.problem_lines(guess.problem.names, missing="drop"),
        f"guess = linreg.Guess(problem.scaled('none'), w={guess.w!r}, b={guess.b!r})",
        "print(linreg.explain(guess))",
        f"charts.misses(guess, squares={squares})",
    )


if __name__ == "__main__":
    main()
