"""Which rate should I use, and why do the others fail?"""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from linreg import charts, descent, explain, export
from linreg.charts import COSTS, MOST_WEIGHTS, PATHS, CostView, costs_with_slider, paths_with_slider, step_frames
from linreg.descent import Plane, main_components
from linreg.limits import MAX_ITERATIONS
from linreg.words import direction_text, in_full, in_steps, number, step_count
from pages import main
from pages.ui.state.links.codecs import RATE, SWITCH, whole
from pages.ui.state.links.parameters import in_link, parameter, tab
from pages.ui.state.visit import current_visit
from pages.ui.state.workspace import Workspace, workspace
from pages.ui.widgets import controls, motion, take_home, text
from pages.ui.widgets.chart import show
from pages.ui.widgets.rate_slider import try_a_rate

# For an address with no parameters: few enough steps to see each rate's own way of falling.
FIRST_VIEW = {"alphas": (0.003, 0.01, 0.03, 0.1, 0.3, 1.1), "iters": 50}
_HEIGHT = 330


@in_link
@dataclass(frozen=True)
class RatesChoices:
    view: str = tab("verdicts", "valley", "path", "weights", "downloads")
    gap: bool = parameter(SWITCH, False)
    log_steps: bool = parameter(SWITCH, False)
    from_step: int = parameter(whole(0, MAX_ITERATIONS), 0)
    try_rate: float | None = parameter(RATE)


def render() -> None:
    work, choices = workspace(), current_visit().settings.part(RatesChoices)
    shared, runs = work.shared, tuple(work.runs)
    finding, plane = work.cached(explain, runs), Plane.of(runs[0])
    view = CostView(choices.gap, choices.log_steps, choices.from_step if choices.from_step < shared.iters else 0)
    text.lead_with(work.context, finding)
    with st.container(horizontal=True):
        controls.remedies(finding)

    left, right = st.columns(2)
    with left:
        show(work.cached(costs_with_slider, runs, view), COSTS, "Cost against steps for each learning rate", _HEIGHT)
    with right:
        if plane:
            show(work.cached(paths_with_slider, runs), PATHS, "Each rate's path across the cost's contours", _HEIGHT)
        else:
            text.notice("Every feature is constant, so only the intercept moves and there is no plane to draw.")
    try_a_rate(work, view, choices.try_rate, with_path=plane is not None)
    motion.player("rates", work.cached(step_frames, shared.iters), reveal=[COSTS, PATHS])

    sweep_boxes(work)
    axis_switches(choices, view, shared.iters)
    controls.tabs(
        "view",
        {
            "verdicts": ("Verdicts", partial(verdicts, work)),
            "valley": ("Every rate at once", partial(valley, work)),
            "path": ("The path", partial(path, work, plane)),
            "weights": ("The weights", partial(weights, work, choices.log_steps)),
            "downloads": (take_home.TAB, partial(take_it_home, work, view)),
        },
    )


def sweep_boxes(work: Workspace) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        shown = ", ".join(map(in_full, work.shared.alphas))
        controls.typed_box("Learning rates α", "alphas", shown, placeholder="Up to 20, such as 0.1, 5e-7")
        controls.iterations_box()
        if len(work.problem.varying) == 1:
            shown = ", ".join(map(in_full, work.shared.start or (0, 0)))
            controls.typed_box("Start at w, b", "start", shown, width=150, help="In the chart's units, for every run.")
            controls.start_from_zero(work)
        hint = "Seven rates below the limit, and for contrast one that diverges."
        controls.remedy("Suggest rates", {"alphas": work.cached(descent.ladder, work.scaled)}, help=hint)
    controls.show_mistyped("alphas", "iters", "start", "from_step")


def axis_switches(choices: RatesChoices, view: CostView, iters: int) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        controls.switch("Distance from the minimum (log)", "gap")
        controls.switch("Log steps", "log_steps")
        controls.typed_box("From step", "from_step", f"{choices.from_step:,}", width=120)
        if view.first != choices.from_step:
            text.note(f"The run ends at step {iters:,}, so all of it is shown.")


def verdicts(work: Workspace) -> None:
    runs = work.runs
    rows = [
        [
            text.swatch(style.colour, in_full(run.alpha)),
            text.badge(run.verdict, run.verdict),
            number(run.final_cost),
            step_count(run.steps_needed),
            str(remark),
        ]
        for run, style, remark in zip(runs, charts.run_styles(runs), descent.remarks(runs), strict=True)
    ]
    footnote = (
        f"Converged means within 0.01% of the exact minimum, {number(work.problem.min_cost)}, plus a billionth of the "
        "cost of guessing the mean. The course's pick is the largest rate whose cost keeps falling. "
        "A run zig-zags when each step overshoots across the valley."
    )
    text.table(["Rate", "Verdict", "Final cost", "Steps needed", ""], rows, words=(0, 1, 4), footnote=footnote)
    for finding in work.problem.findings:
        text.notice(finding)


def valley(work: Workspace) -> None:
    alpha, steps = work.cached(descent.fastest_rate, work.scaled, work.runs[0].setup.start)
    text.paragraph(
        f"A rate near {in_full(alpha)} is the fastest of all, at {in_steps(steps)}. "
        "Smaller rates crawl; larger ones overshoot more and more, up to the cliff."
        if steps < float("inf")
        else "With this scaling every rate needs more than 10¹² steps. Scale the features to see the valley."
    )
    chart = work.cached(charts.valley.spec, tuple(work.runs))
    show(chart, "steps-by-rate", "Steps to converge against the learning rate")


def path(work: Workspace, plane: Plane | None) -> None:
    if plane is None:
        text.paragraph("A path needs a feature that varies.")
        return
    if not plane.is_whole:
        slow, steep = (direction_text(main_components(work.scaled, direction)) for direction in plane.directions)
        text.paragraph(
            f"The weights move in {len(work.runs[0].start)} dimensions. This is their shadow on the plane of the "
            f"steepest direction ({steep}) and the slowest other one ({slow}), measured from the minimum. "
            "The contours give the cost with every other direction at its best."
        )
    show(work.cached(charts.path.spec, tuple(work.runs)), "large-paths", "Each rate's path, drawn larger", height=560)


def weights(work: Workspace, log_steps: bool) -> None:
    run = work.chosen_run
    controls.menu("Rate", "rate", work.run_labels, run.alpha, width=260)
    show(charts.weights.spec(run, log_steps=log_steps), "weights", "Each weight against steps, with its exact value")
    left_out = max(len(work.problem.varying) - MOST_WEIGHTS, 0)
    text.note("Dashed lines are the exact values." + (f" The {left_out:,} smallest are not drawn." if left_out else ""))


def take_it_home(work: Workspace, view: CostView) -> None:
    problem, scaled, runs = work.problem, work.scaled, work.runs
    options = "".join(f", {name}={value}" for name, value in vars(view).items() if value)
    take_home.show(
        *take_home.scaled_lines(work),
        f"runs = {take_home.sweep_call(work, work.shared.alphas)}",
        "print(linreg.explain(runs))",
        f"charts.costs(runs{options})",
    )
    with st.container(horizontal=True):
        take_home.offer_script("linreg-sweep.zip", problem, runs)
        controls.download("Cost curves", "linreg-costs.csv", lambda: export.costs_csv(runs))
        controls.download("Weights", "linreg-weights.csv", lambda: export.weights_csv(runs))
        take_home.offer_scaled_table(problem, scaled)
    text.note(
        f"The script needs only NumPy. It takes each of the {in_steps(work.shared.iters)} one by one, so a long run "
        "takes long. To save a chart as a picture, point at it and press the camera."
    )


if __name__ == "__main__":
    main()
