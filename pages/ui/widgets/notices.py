"""What is said above every page: of a link, of a file that has just come in, and of one that was turned down."""

from contextlib import suppress
from functools import partial

import streamlit as st

from linreg import InputError
from linreg.words import listed
from pages.ui.state import intake
from pages.ui.state.visit import News, Offer, Visit
from pages.ui.widgets import reading, text


def show(visit: Visit) -> None:
    # These containers are always present, so that a notice does not displace and rebuild the page below it.
    refused = visit.offer if visit.offer and visit.offer.refusal else None
    with st.container(key="pinned", horizontal=True, vertical_alignment="center"):
        if refused:
            _refusal(visit, refused)
    with st.container(key="notices"):
        if refused:
            _another_way(visit, refused)
        for notice in visit.notices:
            text.notice(notice, "warning")
        if visit.settings["table"] and visit.awaits_upload:
            st.button("Open the link's table in place of your file", on_click=partial(intake.open_packed_table, visit))
        if visit.news and visit.news.differs_from_link:
            _differs_from_link(visit)
        if visit.news:
            _news(visit, visit.news)


def _refusal(visit: Visit, offer: Offer) -> None:
    outcome = "cannot be read that way" if visit.is_rereading else "was not used"
    text.notice(f"'{offer.upload.name}' {outcome}. {offer.refusal}", "error")
    st.button("Dismiss", on_click=visit.forget_refusal)


def _another_way(visit: Visit, offer: Offer) -> None:
    if visit.is_rereading or not offer.can_be_read_again:  # a file in use has its own form
        return
    with st.expander("Read it another way", key="retry", on_change="rerun") as retry:
        if retry.open:
            dataset = None
            with suppress(InputError):
                dataset = offer.upload.dataset(offer.settings.reading)
            reading.upload_form(visit, offer.settings, dataset, "retry")


def _differs_from_link(visit: Visit) -> None:
    knows_the_table = visit.awaited and visit.awaited["cells"]
    difference = "does not read as the table" if knows_the_table else "is not the very file"
    with st.container(horizontal=True, vertical_alignment="center"):
        text.notice(
            f"'{visit.dataset.title}' {difference} that this link was made on, so the link's choice of columns is not "
            "in use. It is kept, and will apply if you upload the link's own table.",
            "warning",
        )
        st.button("Apply it to this table", on_click=partial(intake.apply_link_anyway, visit))


def _news(visit: Visit, news: News) -> None:
    dataset, sentences = visit.dataset, []
    if news.target_is_guess:
        where = "in the sidebar" if "target" in visit.sidebar else "on the Data page"
        target = dataset.target(visit.shared)
        sentences.append(
            f"The column to predict in '{dataset.title}' is a guess: '{target}'. You can change it {where}."
        )
    if visit.page == "data":  # which has the rest
        if sentences:
            text.notice(" ".join(sentences))
        return
    details = list(dataset.table.assumptions)
    if news.left_out:
        details.append(f"Not used as features: {listed(news.left_out)}.")
    if details:
        sentences += [*details, "The Data page has the details."]
    reading.notes(visit, sentences)
