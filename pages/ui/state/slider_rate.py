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


def move_into_range(visit: Visit, slider: RateSlider) -> None:
    """A link or a lesson keeps its rate, wherever that is: opening one forgets the tracks that were seen before."""
    alpha, earlier_ends = visit.settings[slider.setting], visit.slider_ends.get(slider.setting)
    if alpha is None:
        return
    low, *_, high = slider_rates(slider.setup(visit))
    visit.slider_ends[slider.setting] = low, high
    if earlier_ends not in (None, (low, high)) and not low <= alpha <= high:
        visit.settings, visit.edited = visit.settings.changed(**{slider.setting: None}), True
        size = "large" if alpha > high else "small"
        visit.notices.append(
            f"The slider's learning rate, {in_full(alpha)}, is far too {size} for these settings, "
            "so the slider has moved back into range."
        )
