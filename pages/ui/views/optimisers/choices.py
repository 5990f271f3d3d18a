"""What can be chosen on the Optimisers page, and the controls that its views share."""

from dataclasses import dataclass
from typing import Any, ClassVar

import streamlit as st

import linreg
from linreg import Momentum, Optimiser, Sweep, sweep
from linreg.descent import MAX_BETA, OPTIMISERS, SCHEDULES
from linreg.limits import MAX_CELLS, MAX_RATES
from linreg.words import capitalised, in_full
from pages.ui.state.links.codecs import RATE, SWITCH, one_of, or_empty, real, several, whole
from pages.ui.state.links.parameters import PARAMETERS, in_link, parameter, tab
from pages.ui.state.visit import current_visit
from pages.ui.state.workspace import Workspace
from pages.ui.widgets import controls

RUNNING = "Running gradient descent…"
MOST_STEPS = 10_000
STEPS_TO_SEARCH, STEPS_TO_HOVER = 500, 1000  # a search takes its steps at dozens of rates, and noise takes long to show
_BETA = real(0, MAX_BETA, f"a number from 0 to {MAX_BETA}, such as 0.9")
_SCHEDULE = one_of(*SCHEDULES)


@in_link
@dataclass(frozen=True)
class OptimiserChoices:
    PAGES: ClassVar = ("optimisers",)

    opt_view: str = parameter(one_of("race", "rates", "map", "noise"), "race")
    opt_tab: str = tab("runs", "rules", "path", "code")
    opt_steps: int | None = parameter(whole(1, MOST_STEPS))
    opt_axis: str = parameter(one_of("steps", "passes"), "steps")
    opt_own: bool = parameter(SWITCH, False)
    # One's own optimiser, in the race and in the sweep of rates.
    opt: str = parameter(one_of(*OPTIMISERS), "adam")
    opt_beta: float = parameter(_BETA, 0.9)
    opt_batch: int | None = parameter(whole(1, MAX_CELLS))
    opt_schedule: str = parameter(_SCHEDULE, "constant")
    opt_rate: float | None = parameter(RATE)
    opt_alphas: tuple[float, ...] | None = parameter(several(RATE, 1, MAX_RATES))
    map_rate: float | None = parameter(RATE)
    map_beta: float = parameter(_BETA, 0.9)
    noise_rate: float | None = parameter(RATE)
    noise_batch: int = parameter(whole(1, MAX_CELLS), 8)
    noise_schedule: str = parameter(_SCHEDULE, "constant")

    @property
    def steps(self) -> int:
        return self.opt_steps or (STEPS_TO_HOVER if self.opt_view == "noise" else STEPS_TO_SEARCH)

    @property
    def optimiser(self) -> Optimiser:
        kind = OPTIMISERS[self.opt]
        return kind(self.opt_beta) if issubclass(kind, Momentum) else kind()

    @property
    def method(self) -> tuple[Optimiser, int | None, str]:
        """`sweep`'s arguments after the start."""
        return self.optimiser, self.opt_batch, self.opt_schedule


def row() -> Any:
    return st.container(horizontal=True, vertical_alignment="bottom")


def segments(label: str, name: str, options: dict[str, str]) -> None:
    more: dict[str, Any] = {"format_func": options.__getitem__, "required": True, "label_visibility": "collapsed"}
    st.segmented_control(label, list(options), **more, **controls.bound(name, argument="default"))


def box(label: str, name: str, if_empty: str | None = None, width: int | str = 130) -> None:
    """With `if_empty`, the box may be emptied, and then shows those words."""
    value, codec = current_visit().settings[name], PARAMETERS[name].codec
    if value is None:
        shown = ""
    elif isinstance(value, tuple):
        shown = ", ".join(map(in_full, value))
    else:
        shown = f"{value:,}" if isinstance(value, int) else in_full(value)
    controls.typed_box(label, name, shown, or_empty(codec) if if_empty else codec, placeholder=if_empty, width=width)


def steps_box(choices: OptimiserChoices) -> None:
    controls.typed_box("Steps (iterations)", "opt_steps", f"{choices.steps:,}", width=130)


def schedule_menu(name: str) -> None:
    options = {key: "Stays constant" if key == "constant" else f"{capitalised(key)} decay" for key in SCHEDULES}
    hint = "With decay, the learning rate shrinks as the run goes on."
    controls.menu("Learning rate schedule", name, options, width=190, help=hint)


def optimiser_controls(choices: OptimiserChoices) -> None:
    controls.menu("Optimiser", "opt", {key: capitalised(kind.name) for key, kind in OPTIMISERS.items()}, width=160)
    if isinstance(choices.optimiser, Momentum):
        box("Momentum β", "opt_beta")


def batch_controls() -> None:
    box("Rows in a batch", "opt_batch", "all the rows")
    schedule_menu("opt_schedule")


def chosen_runs(work: Workspace, choices: OptimiserChoices, alphas: tuple[float, ...]) -> Sweep:
    return work.cached.with_spinner(RUNNING, sweep, work.scaled, alphas, choices.steps, work.start, *choices.method)


def sweep_call(work: Workspace, choices: OptimiserChoices, alphas: list[float]) -> str:
    """`chosen_runs` as a line of Python."""
    kind = type(choices.optimiser)
    module = "linreg" if hasattr(linreg, kind.__name__) else kind.__module__
    method = f", optimiser={module}.{choices.optimiser!r}"
    method += f", batch_size={choices.opt_batch}" if choices.opt_batch else ""
    method += "" if choices.opt_schedule == "constant" else f", schedule={choices.opt_schedule!r}"
    return f"linreg.sweep(scaled, {alphas!r}, {choices.steps:_}{start_argument(work)}{method})"


def start_argument(work: Workspace) -> str:
    return f", start={work.start!r}" if work.start else ""
