"""The slider named "Learning rate", for any optimiser. Its page declares it as `RATE_SLIDER`: see slider_rate.py."""

from collections.abc import Hashable, Sequence
from weakref import ref

import streamlit as st

from linreg import Run
from linreg.charts.motion import COSTS, MODEL, PATHS, Frame, RateCharts, rate_marks, rate_zones
from linreg.descent import Setup
from linreg.limits import MAX_RATES
from pages.ui.server.cache import Cache
from pages.ui.state.slider_rate import note_on_move
from pages.ui.state.visit import current_visit
from pages.ui.widgets import controls, motion, text
from pages.ui.widgets.chart import show

_HEIGHT = 290
_COSTS_CAPTION = "Gradient descent improves the model step by step. Each curve shows the cost: how wrong it still is."
_GAPS_CAPTION = "Each curve shows how far the cost still is from its lowest value, for one learning rate."
PATHS_CAPTION = "The cost seen from above, like a map. Each path shows one learning rate's steps towards the star."


def slider(setting: str, setup: Setup, frames: Sequence[Frame], alpha: float) -> None:
    """`frames` may come in any order, and may repeat a rate."""
    by_rate = {frame.value: frame for frame in frames}
    alphas = sorted(by_rate)
    zones, marks = rate_zones(setup), rate_marks(setup, alphas)
    motion.slider("Drag the learning rate", setting, [by_rate[each] for each in alphas], alpha, True, zones, marks)
    if note := note_on_move(current_visit(), setting, setup, alpha):
        text.notice(note)


def run_of(setting: str, charts: RateCharts, cached: Cache) -> Run:
    """The run at the slider's rate."""
    return cached(RateCharts.run_at, charts, current_visit().settings[setting] or charts.resting_rate)


def show_with_charts(setting: str, charts: RateCharts, cached: Cache, player: str) -> None:
    """The cost curves over the slider, and beside them the model or the paths over a player with this name."""
    run = run_of(setting, charts, cached)
    frames = cached.with_spinner("Running gradient descent…", _frames_at_the_stops, charts, ref(cached))
    if run.alpha not in charts.rates:
        frames = [*frames, *cached(RateCharts.slider_frames, charts, (run.alpha,))]
    left, right = st.columns([4, 3], gap="medium")
    with left:
        show(charts.figures[COSTS], COSTS, _GAPS_CAPTION if charts.view.gap else _COSTS_CAPTION, _HEIGHT)
        slider(setting, charts.setup, frames, run.alpha)
    with right:
        if charts.model:
            show(charts.figures[MODEL], MODEL, charts.model.caption, _HEIGHT)
        else:
            show(charts.figures[PATHS], PATHS, PATHS_CAPTION, _HEIGHT)
        motion.player(player, cached(RateCharts.player_frames, charts, run), reveal=[COSTS, PATHS])


def _frames_at_the_stops(charts: RateCharts, own_cache: ref[Cache]) -> list[Frame]:
    """The reference is weak, since a cache that held itself would keep its table in memory."""
    cached = own_cache() or Cache(1)
    return charts.slider_frames(charts.rates, lambda key: cached(_parts_of_frames, key))


def _parts_of_frames(key: Hashable) -> dict[float, object]:
    """The cache keeps one of these for each key, and `slider_frames` fills it."""
    return {}


def keep_button(setting: str, charts: RateCharts, cached: Cache, list_setting: str) -> None:
    """Adds the rate of the slider's run to the listed ones."""
    run, listed = run_of(setting, charts, cached), {each.alpha for each in charts.runs}
    is_full = len(listed) >= MAX_RATES
    hint = f"The list holds {MAX_RATES} rates at most." if is_full else "Adds the slider's rate to the list."
    changes = {setting: run.alpha, list_setting: tuple(sorted({*listed, run.alpha}))}
    controls.remedy("Keep this rate", changes, disabled=is_full, help=hint)
