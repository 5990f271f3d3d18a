"""What does scaling do, and what does skipping it cost?"""

from dataclasses import dataclass
from functools import partial

import numpy as np
import streamlit as st

from linreg import Run, charts, compare_scalings
from linreg.descent import SAFE_SHARE, ScalingComparison
from linreg.scaling import SCALING_RULES
from linreg.words import in_full, number, step_count
from pages import main
from pages.ui.state.links.codecs import SWITCH
from pages.ui.state.links.parameters import in_link, parameter, tab
from pages.ui.state.visit import current_visit
from pages.ui.state.workspace import Workspace, workspace
from pages.ui.widgets import controls, take_home, text
from pages.ui.widgets.chart import show


@in_link
@dataclass(frozen=True)
class ScalingChoices:
    scaling_view: str = tab("comparison", "ranges", "distributions", "bowl", "code")
    plain_cost: bool = parameter(SWITCH, False)


def render() -> None:
    work, choices = workspace(), current_visit().settings.part(ScalingChoices)
    comparison = work.cached(compare_scalings, work.problem)
    text.lead_with(work.context_without_start, comparison.finding)
    chart = work.cached(charts.scalings.spec, comparison, not choices.plain_cost)
    show(chart, "scalings", "Cost against steps under each scaling", 380)
    controls.switch("Show the cost itself", "plain_cost")
    controls.tabs(
        "scaling_view",
        {
            "comparison": ("The four scalings", partial(scalings, comparison)),
            "bowl": ("The bowl", partial(bowls, work, comparison)),
            "ranges": ("Offsets and ranges", partial(ranges, work)),
            "distributions": ("Distributions", partial(distributions, work)),
            "code": (take_home.TAB, partial(code, choices)),
        },
    )


def scalings(comparison: ScalingComparison) -> None:
    def rate_and_steps(run: Run) -> list[str]:
        repeat = {"scaling": run.scaled.scaling, "alphas": (run.alpha,), "iters": run.num_iters, "start": None}
        return [text.link(in_full(run.alpha), "rates", **repeat, log_steps=True), step_count(run.steps_needed)]

    rows = [
        [
            text.swatch(charts.SCALING_STYLES[trial.scaled.scaling].colour, trial.title),
            SCALING_RULES[trial.scaled.scaling].formula,
            number(trial.scaled.alpha_limit, 4),
            *rate_and_steps(trial.fastest),
            *rate_and_steps(trial.safe),
        ]
        for trial in comparison.trials
    ]
    header = [
        "Scaling",
        "Formula",
        "Rate limit",
        "Fastest rate",
        "Its steps",
        f"{SAFE_SHARE:.0%} of limit",
        "Its steps",
    ]
    footnote = "Press a rate to run it on Learning rates. Each feature is scaled on its own, and the target never is."
    text.table(header, rows, words=(0, 1), footnote=footnote)


def bowls(work: Workspace, comparison: ScalingComparison) -> None:
    chosen = work.shared.scaling if work.shared.scaling != "none" else comparison.best_scaled.scaled.scaling
    for side, scaling, name in zip(st.columns(2), ("none", chosen), ("bowl-before", "bowl-after"), strict=True):
        trial = comparison.trial(scaling)
        with side:
            text.paragraph(trial.bowl.lead)
            show(work.cached(charts.scaling_bowl.spec, comparison, scaling), name, f"The cost bowl: {trial.title}")
            text.note(trial.bowl.detail)
    text.note("The narrow way limits the rate, and the long way sets how far there is to go.")


def ranges(work: Workspace) -> None:
    problem, scaled = work.problem, work.scaled
    for side, shown, when in zip(st.columns(2), (problem.scaled("none"), scaled), ("before", "after"), strict=True):
        with side:
            show(work.cached(charts.ranges.spec, shown), f"ranges-{when}", f"Each feature's range {when} scaling")
    low, high = scaled.transform(problem.low), scaled.transform(problem.high)
    figures = np.column_stack([scaled.offset, scaled.divisor, problem.low, problem.high, low, high])
    header = ["Feature", "Offset", "Divisor", "Min before", "Max before", "Min after", "Max after"]
    footnote = "Scaled = (x − offset) / divisor. Choose another scaling in the sidebar."
    if problem.n > charts.MOST_RANGES:
        footnote += f" The charts show the first {charts.MOST_RANGES} features."
    rows = [[name, *map(number, row)] for name, row in zip(problem.names, figures, strict=True)]
    text.table(header, rows, footnote=footnote)
    take_home.offer_scaled_table(problem, scaled)


def distributions(work: Workspace) -> None:
    features = {work.columns.keys[feature.column]: feature for feature in work.recipe.features}
    key = work.shared.column if work.shared.column in features else next(iter(features))
    controls.menu("Feature", "column", {key: feature.column for key, feature in features.items()}, key, width=280)
    name = features[key].names[0]
    chart = work.cached(charts.scaled_histograms.spec, work.problem, name)
    show(chart, "scaled-distributions", "One feature's histogram under each scaling")
    text.note(f"Scaling moves and stretches the axis of '{name}'. The shape stays the same.")


def code(choices: ScalingChoices) -> None:
    take_home.show(
        *take_home.problem_lines(),
        "comparison = linreg.compare_scalings(problem)",
        "print(linreg.explain(comparison))",
        f"charts.scalings(comparison, gap={not choices.plain_cost})",
    )


if __name__ == "__main__":
    main()
