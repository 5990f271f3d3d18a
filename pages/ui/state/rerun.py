"""What every run does before it draws: read the address, settle the visitor's edits, and write the address."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import streamlit as st

from linreg import InputError
from linreg.samples import SAMPLES
from pages.ui.state import address, choosing, intake, points, row, start
from pages.ui.state.settings import Settings
from pages.ui.state.slider_rate import RateSlider, move_into_range
from pages.ui.state.uploads.upload import opened_file, target_of_opened_file
from pages.ui.state.visit import Offer, Visit


def begin(visit: Visit, page: str, first_view: Mapping[str, Any], slider: RateSlider | None) -> None:
    """Controls have made their edits already, in their callbacks."""
    query, is_first_run = st.query_params.to_dict(), visit.query is None
    is_page_switch = not query and not is_first_run  # which empties the address
    visit.turn_to(page)

    if is_first_run:
        _open(visit, query, first_view)
    elif not is_page_switch and query != visit.query and not visit.edited:
        address.follow(visit, query)
        if slider:
            visit.sliders_shown.pop(slider.setting, None)  # a link's rate is never moved
    visit.query = query

    intake.take_in(visit)
    if page == "polynomial":
        points.open_on_a_curve(visit, has_link=bool(address.without_tracking(query)))
    _settle(visit, slider)

    # A link that was just followed is left as it was written, or Back would only lead to it again.
    if visit.edited or not query:
        address.write(visit)
    visit.edited = False


def _open(visit: Visit, query: dict[str, str], first_view: Mapping[str, Any]) -> None:
    address.follow(visit, query)
    if address.without_tracking(query):
        visit.table_is_chosen = "data" in query
        return
    # Only the bare address opens on the host's own table, so that every link keeps its meaning.
    visit.settings, first_sample = Settings(first_view), next(iter(SAMPLES))
    if opened := opened_file():
        visit.offer = Offer(opened, visit.settings.on(opened.key).changed(target=target_of_opened_file()))
    elif first_sample != visit.shared.data:
        visit.settings = visit.settings.on(first_sample)


def _settle(visit: Visit, slider: RateSlider | None) -> None:
    with suppress(InputError):  # the page meets the same error, and shows it
        visit.settings, notices = choosing.resolved(visit.dataset, visit.settings)
        if not visit.edited:  # they speak of a link
            visit.notices += notices
        start.rescale_start(visit)
        row.upgrade_row_parameter(visit)
        if slider:
            move_into_range(visit, slider)
