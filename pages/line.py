"""What is a cost, and what does descent do to a line?"""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from linreg import InputError, Problem, Run
from linreg.charts import (
    CONTOURS,
    MISSES,
    SLICE,
    Scene,
    Spec,
    cloud_note,
    line_descent_frames,
    line_rate_frames,
    puppet,
)
from linreg.course import Guess
from linreg.descent import slider_rates
from linreg.scaling import SCALING_RULES
from linreg.words import COST_DIGITS, counted, number
from pages import main
from pages.ui.state.dataset import Columns
from pages.ui.state.fit_caches import cache_for
from pages.ui.state.links.codecs import COLUMN, RATE, real, several
from pages.ui.state.links.parameters import in_link, parameter, tab
from pages.ui.state.memo import Cache
from pages.ui.state.points import x_options
from pages.ui.state.visit import Visit, current_visit
from pages.ui.state.workspace import rows_of
from pages.ui.widgets import controls, motion, rate_slider, take_home, text
from pages.ui.widgets.chart import show

_HEIGHT = 310


@in_link
@dataclass(frozen=True)
class LineChoices:
    line_view: str = tab("misses", "surface", "code")
    line_x: str | None = parameter(COLUMN, of_the_table=True, column_kinds=("number", "date"))
    line: tuple[float, float] = parameter(several(real(-1e9, 1e9), 2, 2, repeats=True), (-1.0, -1.0))  # Guess.ends
    line_rate: float | None = parameter(RATE)


def sidebar(visit: Visit) -> tuple[str, ...]:
    return ("data", "target", "scaling")


def render() -> None:
    visit = current_visit()
    dataset, shared, choices = visit.dataset, visit.shared, visit.settings.part(LineChoices)
    target, options = dataset.target(shared), x_options(visit)
    if not options:
        raise InputError("A line needs a column of numbers or dates besides the target, and this table has none.")
    features = [key for key in shared.features or () if key in options]
    key = choices.line_x if choices.line_x in options else dataset.closest(shared, features or options)
    ask_feature = partial(controls.menu, "Feature", "line_x", options, key, width=170)
    columns = dataset.columns(shared.derived)
    try:
        problem, cached = dataset.fits(one_feature, columns, target, options[key], dataset.is_sample)
        guess = Guess.from_ends(problem.scaled(shared.scaling), *choices.line)
        scene, figures = cached(staged, cached(Scene.around, guess))
    except InputError:
        ask_feature()  # another feature is the way out
        raise
    rows = cached(rows_of, problem, columns)
    text.lead_with(" · ".join([dataset.title, rows, SCALING_RULES[shared.scaling].title]), guess.finding)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        ask_feature()
        controls.remedy("Show the best line", {"line": scene.best.ends})
        motion.handles("line", cached(puppet, scene), choices.line)

    captions = {
        MISSES: "Drag the line, or either end of it",
        CONTOURS: "Or drag its dot across the bowl",
        SLICE: "The tangent's slope is ∂J/∂w",
    }
    for column, (name, caption), figure in zip(st.columns([5, 4, 4]), captions.items(), figures, strict=True):
        with column:
            text.note(caption)
            show(figure, name, caption, _HEIGHT)

    stops = cached(slider_rates, guess.scaled)
    run = guess.descend(choices.line_rate or min(stops, key=lambda stop: abs(stop - guess.scaled.alpha_limit / 10)))
    frames = [
        *cached(line_rate_frames, scene, guess.descend(stops[0]), stops),
        *cached(line_rate_frames, scene, run, (run.alpha,)),
    ]
    rate_slider.slider("line_rate", run.setup, frames, run.alpha)
    motion.player("line", cached(line_descent_frames, run), [CONTOURS], "Let descent take over", from_start=True)
    controls.tabs(
        "line_view",
        {
            "misses": ("From misses to cost", partial(misses, scene, guess)),
            "surface": ("The bowl as a surface", partial(surface, cached, scene, guess, run)),
            "code": (take_home.TAB, partial(code, guess)),
        },
    )


def one_feature(columns: Columns, target: str, feature: str, is_sample: bool) -> tuple[Problem, Cache]:
    problem = Problem.from_table(columns.table, target, [feature], derived=columns.derived)
    return problem, cache_for(problem.m, 1, is_sample, size=16)


def staged(scene: Scene) -> tuple[Scene, list[Spec]]:
    """The scene, with what it has worked out, and its charts. The browser puts the visitor's line on them."""
    level = Guess.from_ends(scene.scaled, *LineChoices.line)
    return scene, [scene.misses(level), scene.contours(level), scene.cost_slice(level)]


def misses(scene: Scene, guess: Guess) -> None:
    problem = guess.problem
    x, y = (values[scene.squared] for values in scene.drawn)
    predicted = guess.predict(x)
    rows = [list(map(number, row)) for row in zip(x, y, predicted, predicted - y, (predicted - y) ** 2, strict=True)]
    which = "" if len(x) == problem.m else f"These are the {len(x)} rows that have squares in the chart. "
    sum_up = (
        f"{which}Over all {counted(problem.m, 'row')} the squares average {number(2 * guess.cost, COST_DIGITS)}, "
        f"and half of that is the cost, {number(guess.cost, COST_DIGITS)}."
    )
    footnote = f"{sum_up} {cloud_note(len(scene.drawn[0]), problem.m)}"
    text.table([problem.names[0], problem.target, "Your line", "Miss", "Squared"], rows, words=(), footnote=footnote)


def surface(cached: Cache, scene: Scene, guess: Guess, run: Run) -> None:
    chart = cached(Scene.surface, scene, guess, run)
    show(chart, "line-surface", "The cost bowl in three dimensions, with descent's path", 520)
    text.note("Drag to turn it. Each axis has its own scale, so judge the bowl's shape by the contours above.")


def code(guess: Guess) -> None:
    take_home.show(
        *take_home.problem_lines(guess.problem.names, missing="drop"),
        f"guess = linreg.Guess(problem.scaled({guess.scaled.scaling!r}), w={guess.w!r}, b={guess.b!r})",
        "print(linreg.explain(guess))",
        "charts.misses(guess)",
    )


if __name__ == "__main__":
    main()
