"""What does scaling do, and what does skipping it cost?"""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from linreg import Run, charts, compare_scalings
from linreg.charts.motion import MOST_COMPARED, MOST_RANGES, SCALING_STYLES, answer
from linreg.descent import SAFE_SHARE, ScalingComparison
from linreg.scaling import SCALING_RULES
from linreg.words import data_value, in_full, number, step_count
from pages import main
from pages.ui.state.links.codecs import SWITCH
from pages.ui.state.links.parameters import in_link, parameter, tab
from pages.ui.state.visit import current_visit
from pages.ui.state.workspace import Workspace, workspace
from pages.ui.widgets import controls, take_home, text
from pages.ui.widgets.chart import show

FOCUS = ("before-and-after", "scaling-choice")
_HEIGHT = 350


@in_link
@dataclass(frozen=True)
class ScalingChoices:
    scaling_view: str = tab("comparison", "ranges", "distributions", "bowl", "code")
    plain_cost: bool = parameter(SWITCH, False)


def render() -> None:
    work, choices = workspace(), current_visit().settings.part(ScalingChoices)
    comparison = work.cached(compare_scalings, work.problem)
    # The page always has a scaling to show, so with none chosen it shows the best.
    scaling = work.shared.scaling if work.shared.scaling != "none" else comparison.best_scaled.scaled.scaling
    text.lead_with(
        "Feature scaling", work.cached(ScalingComparison.finding_for, comparison, scaling), work.table_context
    )

    left, right = st.columns(2, gap="medium")
    with left:
        which = "the two largest and two smallest features" if work.problem.n > MOST_COMPARED else "each feature"
        caption = f"The bars show the range of {which}, from the lowest value to the highest, before and after scaling."
        show(work.cached(charts.before_and_after.spec, work.problem.scaled(scaling)), FOCUS[0], caption, _HEIGHT)
        scaling_choice(scaling)
    with right:
        basics = "The cost is how wrong the model is."
        caption = answer(f"{basics} A curve may look flat, but it keeps falling until its mark.", basics)
        show(work.cached(charts.scaling_effect.spec, comparison, scaling), "scaling-effect", caption, _HEIGHT)
    controls.tabs(
        "scaling_view",
        {
            "comparison": ("Every scaling", partial(all_scalings, work, comparison, choices)),
            "bowl": ("The bowl", partial(bowls, work, comparison, scaling)),
            "ranges": ("The numbers", partial(ranges, work, scaling)),
            "distributions": ("Histograms", partial(distributions, work)),
            "code": (take_home.TAB, partial(code, scaling)),
        },
    )


def scaling_choice(scaling: str) -> None:
    titles = {name: rule.title for name, rule in reversed(SCALING_RULES.items()) if name != "none"}
    widget = controls.by_index(controls.bound("scaling", scaling, options=tuple(titles)), list(titles))
    with st.container(key="scaling-choice"):
        st.radio("Try another way to scale", list(titles), format_func=titles.__getitem__, horizontal=True, **widget)
        text.note(f"Each value x becomes {SCALING_RULES[scaling].formula}.")


def all_scalings(work: Workspace, comparison: ScalingComparison, choices: ScalingChoices) -> None:
    def steps_and_rate(run: Run) -> list[str]:
        repeat = {"scaling": run.scaled.scaling, "alphas": (run.alpha,), "iters": run.num_iters, "start": None}
        link = text.link(in_full(run.alpha), "rates", **repeat, try_rate=run.alpha, log_steps=True)
        return [step_count(run.steps_needed), link]

    rows = [
        [
            text.swatch(SCALING_STYLES[trial.scaled.scaling].colour, trial.title),
            *steps_and_rate(trial.fastest),
            *steps_and_rate(trial.safe),
            number(trial.scaled.alpha_limit, 4),
            SCALING_RULES[trial.scaled.scaling].formula,
        ]
        for trial in comparison.trials
    ]
    header = ["Scaling", "Fewest steps", "Fastest rate", "Steps at a safe rate", "Safe rate", "Limit", "Formula"]
    footnote = (
        f"A rate above the limit diverges, and the safe rate is {SAFE_SHARE:.0%} of the limit. Press a rate to "
        "watch it on the Learning rates page. Each feature is scaled on its own, and the target is never scaled."
    )
    text.table(header, rows, words=(0, 6), footnote=footnote, keep=1)
    measure = "the cost" if choices.plain_cost else "how far the cost is above its lowest value"
    caption = f"Each curve shows {measure} under one scaling, at that scaling's fastest learning rate."
    show(work.cached(charts.scalings.spec, comparison, not choices.plain_cost), "scalings", caption, 380)
    controls.switch("Show the cost itself", "plain_cost")


def bowls(work: Workspace, comparison: ScalingComparison, chosen: str) -> None:
    text.paragraph(
        "These contours show the cost from above, like a map of a bowl. A step must be short enough not to overshoot "
        "across the bowl, so gradient descent needs very many steps to travel along a long, narrow one."
    )
    for side, scaling, name in zip(st.columns(2), ("none", chosen), ("bowl-before", "bowl-after"), strict=True):
        with side:
            show(work.cached(charts.scaling_bowl.spec, comparison, scaling), name, str(comparison.trial(scaling).bowl))


def ranges(work: Workspace, scaling: str) -> None:
    problem, scaled = work.problem, work.problem.scaled(scaling)
    low, high = scaled.transform([problem.low, problem.high])
    rows = [
        [
            name,
            f"{data_value(problem.low[j])} to {data_value(problem.high[j])}",
            f"{number(low[j], 4)} to {number(high[j], 4)}",
            *map(number, (scaled.offset[j], scaled.divisor[j])),
        ]
        for j, name in enumerate(problem.names)
    ]
    footnote = "To scale a value, subtract the offset from it and then divide by the divisor."
    text.table(["Feature", "Before", "After", "Offset", "Divisor"], rows, footnote=footnote, keep=2)
    take_home.offer_scaled_table(problem, scaled)
    if problem.n > MOST_COMPARED:
        which = f"the first {MOST_RANGES} features" if problem.n > MOST_RANGES else "all the features"
        for side, each, when in zip(st.columns(2), (problem.scaled("none"), scaled), ("before", "after"), strict=True):
            with side:
                show(work.cached(charts.ranges.spec, each), f"ranges-{when}", f"The ranges of {which} {when} scaling.")


def distributions(work: Workspace) -> None:
    features = {work.columns.keys[feature.column]: feature for feature in work.recipe.features}
    key = work.shared.column if work.shared.column in features else next(iter(features))
    controls.menu("Feature", "column", {key: feature.column for key, feature in features.items()}, key, width=280)
    name = features[key].names[0]
    caption = f"Each histogram counts the rows by their '{name}'. Scaling changes the axis, but never the shape."
    show(work.cached(charts.scaled_histograms.spec, work.problem, name), "scaled-distributions", caption)


def code(scaling: str) -> None:
    take_home.show(
        *take_home.problem_lines(),
        "comparison = linreg.compare_scalings(problem)",
        f"print(comparison.finding_for({scaling!r}))",
        f"charts.before_and_after(problem.scaled({scaling!r}))",
    )


if __name__ == "__main__":
    main()
