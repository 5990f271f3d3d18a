"""Which rate suits one optimiser?"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

import streamlit as st

from linreg import Run, Sweep, charts, explain
from linreg.charts import (
    COSTS,
    PATHS,
    WARNING,
    CostView,
    Frame,
    Mark,
    Zone,
    costs_with_slider,
    paths_with_slider,
    run_frames,
)
from linreg.descent import (
    Plane,
    Setup,
    at_each_rate,
    best_run,
    check_work,
    checked_setup,
    outcome,
    slider_rates,
    suggested_rates,
)
from linreg.limits import MAX_RATES
from linreg.words import in_full, limit_text, number
from pages.ui.state.workspace import Workspace
from pages.ui.views.optimisers.choices import Choices, box, method_arguments, method_boxes, row, steps_box
from pages.ui.views.optimisers.shown import Shown, own_runs, start_argument
from pages.ui.widgets import controls, motion, text
from pages.ui.widgets.chart import show
from pages.ui.widgets.waiting import spinning

_HEIGHT = 300  # leaves the choice of optimiser in view
_VIEW = CostView(gap=True, log_steps=True)


@dataclass(frozen=True)
class _Request:
    """The slider's frames are the same whichever rates are listed, so a cache does not tell those apart."""

    setup: Setup
    listed: tuple[float, ...] = field(compare=False)


def build(work: Workspace, choices: Choices) -> Shown:
    setup = checked_setup(work.scaled, choices.steps, work.start, *choices.method)
    alphas = choices.opt_alphas or suggested_rates(setup)
    frames, by_rate = spinning("Descending…", work.cached, _at_every_stop, _Request(setup, alphas))
    runs = Sweep(by_rate[each] for each in alphas) if by_rate.keys() >= {*alphas} else own_runs(work, choices, alphas)
    arguments = f"{list(alphas)!r}, {choices.steps:_}{start_argument(work)}{method_arguments(choices)}"
    return Shown(
        finding=work.cached(explain, tuple(runs)),
        draw=partial(_draw, work, setup, runs, *_slider(work, choices.opt_rate, setup, runs, frames)),
        runs=runs,
        names=[f"α = {in_full(alpha)}" for alpha in alphas],
        styles=charts.run_styles(runs),
        code=[f"result = linreg.sweep(scaled, {arguments})"],
        chart_call="charts.costs(result, gap=True, log_steps=True)",
        note="These verdicts are what was seen within the run." if setup.is_stepped else "",
    )


def boxes(work: Workspace, choices: Choices) -> None:
    with row():
        method_boxes(choices)
        steps_box(choices)
        box("Learning rates α", "opt_alphas", "a suitable ladder", width=190)
        controls.start_from_zero(work)


def _slider(
    work: Workspace, chosen: float | None, setup: Setup, runs: Sweep, frames: list[Frame]
) -> tuple[list[Frame], float]:
    """Its frames and its rate. Until it is moved, it rests near half the best rate, so as not to hide that curve."""
    stops, near = [frame.value for frame in frames], (best_run(runs) or runs[0]).alpha / 2
    alpha = chosen or min(stops, key=lambda stop: abs(stop - near))
    if alpha not in stops:
        frames = sorted([*frames, work.cached(_frame_at, setup, alpha)], key=lambda frame: frame.value)
    return frames, alpha


def _draw(work: Workspace, setup: Setup, runs: Sweep, frames: list[Frame], alpha: float) -> None:
    left, right = st.columns([3, 2])
    with left:
        show(work.cached(costs_with_slider, tuple(runs), _VIEW), COSTS, "Cost above the minimum for each rate", _HEIGHT)
    with right:
        if Plane.of(runs[0]):
            show(work.cached(paths_with_slider, tuple(runs)), PATHS, "Each rate's path", _HEIGHT)
        else:
            text.notice("Every feature is constant, so only the intercept moves and there is no plane to draw.")

    stops, listed = [frame.value for frame in frames], [run.alpha for run in runs]
    with st.container(horizontal=True, vertical_alignment="center", key="try-a-rate"):
        zones = [Zone(setup.limit, math.inf, "diverges", WARNING)] if setup.limit else []
        motion.slider("Learning rate", "opt_rate", frames, alpha, True, zones, _marks(setup, stops))
        is_kept = alpha in listed or len(listed) >= MAX_RATES
        controls.remedy("Keep this rate", {"opt_alphas": tuple(sorted({*listed, alpha}))}, disabled=is_kept)


def _at_every_stop(request: _Request) -> tuple[list[Frame], dict[float, Run]]:
    """The slider's frames; and the listed runs, which cost little more if they take their steps at the same time."""
    setup, stops, listed = request.setup, slider_rates(request.setup), {}
    if setup.is_stepped:
        check_work(setup, len(request.listed))

    def runs_at_the_stops() -> Iterator[Run]:
        for run in at_each_rate(setup, sorted({*stops, *request.listed})):
            if run.alpha in request.listed:
                listed[run.alpha] = run
            if run.alpha in stops:
                yield run

    return _frames(runs_at_the_stops()), listed


def _frame_at(setup: Setup, alpha: float) -> Frame:
    (frame,) = _frames(at_each_rate(setup, [alpha]))
    return frame


def _frames(runs: Iterator[Run]) -> list[Frame]:
    first = next(runs)
    return run_frames(first, chain([first], runs), _VIEW, Plane.of(first) is not None, _describe)


def _describe(run: Run) -> str:
    return outcome(run).sentence


def _marks(setup: Setup, stops: list[float]) -> list[Mark]:
    """Powers of ten, clear of the label of the zone that diverges; and the limit, if there is one."""
    low, high = math.log10(stops[0]), math.log10(setup.limit / 2 if setup.limit else stops[-1])
    powers = range(math.ceil(low), math.floor(high) + 1, math.ceil((high - low) / 6))
    marks = [Mark(10.0**power, number(10.0**power)) for power in powers]
    if setup.limit:
        marks.append(Mark(setup.limit, f"limit {limit_text(setup.limit, stops)}", strong=True))
    return marks
