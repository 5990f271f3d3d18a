"""A slider's learning rate moves back into range when the reader changes the data, the scaling or the optimiser."""

from collections.abc import Callable
from dataclasses import dataclass

from linreg.descent import Setup, slider_rates
from linreg.words import in_full
from pages.ui.state.visit import Visit


@dataclass(frozen=True)
class RateSlider:
    """A page declares its slider as `RATE_SLIDER`."""

    setting: str
    setup: Callable[[Visit], Setup]  # the run that it gives a rate to
    own_choice: Callable[[Visit], float | None] = lambda visit: None  # on the track; None leaves it to the page


def move_into_range(visit: Visit, slider: RateSlider) -> None:
    """Gives the choice of rate back to the page. Opening a link forgets what was shown, so a link's rate stays."""
    _, shown = visit.sliders_shown.get(slider.setting, (None, None))
    alpha = visit.settings[slider.setting] or shown
    if alpha and _is_left_off_the_track(visit, slider.setting, alpha, _track(slider.setup(visit))):
        visit.settings, visit.edited = visit.settings.changed(**{slider.setting: slider.own_choice(visit)}), True


def note_on_move(visit: Visit, setting: str, setup: Setup, alpha: float) -> str:
    """Remembers what the slider shows now, and says so if its rate has had to move."""
    track, note = _track(setup), ""
    _, before = visit.sliders_shown.get(setting, (track, alpha))
    if before != alpha and _is_left_off_the_track(visit, setting, before, track):
        note = (
            f"The slider has moved to {in_full(alpha)}, because {in_full(before)} is far too "
            f"{'large' if before > alpha else 'small'} for these settings."
        )
    visit.sliders_shown[setting] = track, alpha
    return note


def _track(setup: Setup) -> tuple[float, float]:
    rates = slider_rates(setup)
    return rates[0], rates[-1]


def _is_left_off_the_track(visit: Visit, setting: str, alpha: float, track: tuple[float, float]) -> bool:
    """Whether the track has changed since it was last shown, and no longer holds this rate."""
    earlier_track, _ = visit.sliders_shown.get(setting, (track, alpha))
    return earlier_track != track and not track[0] <= alpha <= track[1]
