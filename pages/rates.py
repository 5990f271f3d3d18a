"""Which learning rate should I use, and why do the others fail?"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st

from linreg import Run, charts, explain, export
from linreg.charts.motion import COSTS, DRAGGED_COLOUR, MODEL, MOST_WEIGHTS, PATHS, CostView, RateCharts, verdict_cells
from linreg.descent import Plane, course_pick, fastest_rate, main_components, suggested_rates, what_a_script_repeats
from linreg.limits import MAX_ITERATIONS
from linreg.words import about_steps, direction_text, in_full, limits_for_other_costs, number
from pages import main
from pages.ui.state.links.codecs import RATE, SWITCH, whole
from pages.ui.state.links.parameters import in_link, parameter, tab
from pages.ui.state.slider_rate import RateSlider
from pages.ui.state.visit import current_visit
from pages.ui.state.workspace import Workspace, workspace, workspace_of
from pages.ui.widgets import controls, rate_slider, take_home, text
from pages.ui.widgets.chart import show

# For an address with no parameters: few enough rates and steps to see each rate's own way of falling.
FIRST_VIEW = {"alphas": (0.003, 0.03, 0.3, 1.1), "iters": 50, "try_rate": 0.3}
FOCUS = (COSTS, "try_rate-slider")
RATE_SLIDER = RateSlider("try_rate", lambda visit: workspace_of(visit).runs[0].setup)


@in_link
@dataclass(frozen=True)
class RatesChoices:
    view: str = tab("verdicts", "valley", "path", "weights", "downloads")
    gap: bool = parameter(SWITCH, False)
    log_steps: bool = parameter(SWITCH, False)
    from_step: int = parameter(whole(0, MAX_ITERATIONS), 0)
    try_rate: float | None = parameter(RATE)
    contours: bool = parameter(SWITCH, False)


def render() -> None:
    work, choices = workspace(), current_visit().settings.part(RatesChoices)
    listed, has_one_feature = tuple(work.runs), len(work.problem.varying) == 1
    view = CostView(choices.gap, choices.log_steps, choices.from_step if choices.from_step < work.shared.iters else 0)
    pictures = work.cached(RateCharts, listed, view, PATHS if choices.contours and has_one_feature else MODEL)
    tried = rate_slider.run_of("try_rate", pictures, work.cached)
    runs = pictures.with_run(tried)

    text.lead_with("Learning rates for gradient descent", work.cached(explain, runs), work.context)
    rate_slider.show_with_charts("try_rate", pictures, work.cached, player="rates")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        rates = ", ".join(map(in_full, work.shared.alphas))
        controls.typed_box("Learning rates to compare", "alphas", rates, placeholder="Up to 20, such as 0.1, 5e-7")
        rate_slider.keep_button("try_rate", pictures, work.cached, "alphas")
        controls.iterations_box()
        controls.remedies(work.cached(explain, listed), try_rate=None)
    controls.show_mistyped("alphas", "iters")
    with controls.more_options("gap", "log_steps", "from_step", "start", "contours"):
        more_options(work, choices, has_one_feature)
    controls.tabs(
        "view",
        {
            "verdicts": ("Results", partial(verdicts, work, tried)),
            "valley": ("Every rate at once", partial(valley, work, runs)),
            "path": ("Contours", partial(contours, work, runs)),
            "weights": ("The weights", partial(weights, work, choices.log_steps)),
            "downloads": (take_home.TAB, partial(take_it_home, work, pictures, tried)),
        },
    )


def more_options(work: Workspace, choices: RatesChoices, has_one_feature: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        controls.switch("Cost above the minimum, on a log scale", "gap")
        controls.switch("Steps on a log scale", "log_steps")
        if has_one_feature:
            controls.switch("Show the contours", "contours")
        controls.typed_box("Show from step", "from_step", f"{choices.from_step:,}", width=130)
        if has_one_feature:
            start = ", ".join(map(in_full, work.shared.start or (0, 0)))
            hint = "The first guess of every run. These are the w and b of the feature after scaling."
            controls.typed_box("Start at w, b", "start", start, width=150, help=hint)
            controls.start_from_zero(work)
        hint = "Seven learning rates that work on this data, and one that is too large."
        controls.remedy("Suggest rates", {"alphas": work.cached(suggested_rates, work.runs[0].setup)}, help=hint)
    if choices.from_step >= work.shared.iters:
        text.note(f"The runs end at step {work.shared.iters:,}, so all of their steps are shown.")
    controls.show_mistyped("start", "from_step")


def verdicts(work: Workspace, tried: Run) -> None:
    rows = [slider_row(tried)]
    for run, style in zip(work.runs, charts.run_styles(work.runs), strict=True):
        rate, verdict, *figures = verdict_cells(run)
        rows.append([text.swatch(style.colour, rate), text.badge(verdict, verdict), *figures])
    header = ["Learning rate", "Result", "Steps needed", "Final cost", "Note"]
    text.table(header, rows, words=(0, 1, 4), keep=2)
    pick = course_pick(work.runs)
    text.paragraph(
        f"A run has converged when its cost is within 0.01% of the lowest cost, {number(work.problem.min_cost)}. "
        "It zig-zags when each step overshoots the lowest point. The usual advice is to choose the largest learning "
        "rate whose cost keeps falling. "
        + (f"Of those in your list, that is {in_full(pick.alpha)}." if pick else "Your list has no such rate.")
    )
    text.note(limits_for_other_costs(work.scaled.alpha_limit, work.problem.m))
    for finding in work.problem.findings:
        text.notice(finding)


def slider_row(run: Run) -> list[str]:
    """The slider rewrites each of these cells while it is dragged."""
    rate, verdict, *figures = (text.following(index, cell) for index, cell in enumerate(verdict_cells(run)))
    badge = verdict.replace("<span", '<span class="lr-badge"', 1)
    return [text.Html(f"{text.swatch(DRAGGED_COLOUR, '')}{rate} (slider)"), text.Html(badge), *figures]


def styles_of(work: Workspace, runs: Sequence[Run]) -> tuple[charts.Style, ...]:
    """The colours that the first chart gives them."""
    return (*charts.run_styles(work.runs), charts.Style(DRAGGED_COLOUR))[: len(runs)]


def valley(work: Workspace, runs: Sequence[Run]) -> None:
    alpha, steps = work.cached(fastest_rate, work.scaled, runs[0].setup.start)
    text.paragraph(
        f"The fastest learning rate of all is about {in_full(alpha)}, which needs {about_steps(steps)}. "
        "Smaller rates take steps that are too short. Larger ones overshoot, and above the limit they diverge."
        if steps < float("inf")
        else "With this scaling, every learning rate needs more than 10¹² steps. Try another scaling in the sidebar."
    )
    caption = "The grey curve shows how many steps each learning rate needs. The marks are your rates."
    show(work.cached(charts.valley.spec, runs, styles_of(work, runs)), "steps-by-rate", caption)


def contours(work: Workspace, runs: Sequence[Run]) -> None:
    plane = Plane.of(runs[0])
    if plane is None:
        text.paragraph("Every feature is constant, so only the intercept changes, and there are no contours to draw.")
        return
    if not plane.is_whole:
        slow, steep = (direction_text(main_components(work.scaled, direction)) for direction in plane.directions)
        text.paragraph(
            f"The model has {len(runs[0].start)} parameters, but a picture has only two directions. Upwards is the "
            f"direction in which the cost is steepest ({steep}). Across is the other direction in which gradient "
            f"descent is slowest ({slow}). The contours give the cost when all the remaining directions are at their "
            "best."
        )
    show(
        work.cached(charts.path.spec, runs, None, styles_of(work, runs)),
        "large-paths",
        rate_slider.PATHS_CAPTION,
        height=560,
    )


def weights(work: Workspace, log_steps: bool) -> None:
    run = work.chosen_run
    controls.menu("Learning rate", "rate", work.run_labels, run.alpha, width=260)
    caption = "Each curve shows one weight after each step. The dashed line of the same colour is its best value."
    show(charts.weights.spec(run, log_steps=log_steps), "weights", caption)
    if (left_out := len(work.problem.varying) - MOST_WEIGHTS) > 0:
        text.note(f"Only the {MOST_WEIGHTS} largest weights are drawn, which leaves out {left_out:,}.")


def take_it_home(work: Workspace, pictures: RateCharts, tried: Run) -> None:
    problem, scaled, listed, runs = work.problem, work.scaled, work.shared.alphas, pictures.with_run(tried)
    options = "".join(f", {name}={value}" for name, value in vars(pictures.view).items() if value)
    take_home.show(
        *take_home.scaled_lines(work),
        f"runs = {take_home.sweep_call(work, listed)}",
        f"slider = {take_home.sweep_call(work, [tried.alpha])}",
        "print(linreg.explain(runs + slider))",
        f"charts.costs(runs{options})",
    )
    with st.container(horizontal=True):
        take_home.offer_script("linreg-sweep.zip", problem, runs)
        controls.download("Cost curves", "linreg-costs.csv", lambda: export.costs_csv(runs))
        controls.download("Weights", "linreg-weights.csv", lambda: export.weights_csv(runs))
        take_home.offer_scaled_table(problem, scaled)
    text.note(what_a_script_repeats(runs))
    take_home.offer_slider_file("linreg-rates.html", lambda: charts.live(pictures.slider_view(tried.alpha)))


if __name__ == "__main__":
    main()
