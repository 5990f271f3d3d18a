"""The sidebar: the ways to share a view, and those of the common choices that act on the open page."""

from contextlib import suppress
from functools import partial
from html import escape

import streamlit as st

from linreg import InputError
from linreg.samples import SAMPLES
from linreg.scaling import SCALING_RULES
from pages.ui.state import address, choosing
from pages.ui.state.teaching import LONGEST_QUESTION, plain_question
from pages.ui.state.visit import Visit
from pages.ui.widgets import controls, glossary, link_table, text, uploader

CHOICES = ("data", "target", "features", "scaling")
_FEATURES = "Features: what to predict from"
_MOST_CHIPS = 24  # a longer list of features would slow every redraw, so it waits behind a button


def show(visit: Visit) -> None:
    choices = visit.sidebar
    st.html('<p class="lr-brand">linreg <span>gradient descent, explained</span></p>')
    _sharing(visit)  # near the top, so that its box has room to open downwards
    if "data" in choices:
        _data_set(visit)
    else:
        text.note("This page does not use the data sets.")
    uploader.own_data(visit, "Or upload your own" if "data" in choices else "Upload your own table")
    with suppress(InputError):  # the page shows the error
        if "target" in choices and visit.shared.target:
            _target(visit)
        if "features" in choices and visit.shared.features is not None:
            _features(visit)
    if "scaling" in choices:
        titles = {name: rule.title for name, rule in SCALING_RULES.items()}
        controls.menu("Scaling", "scaling", titles, help=glossary.meaning("scaling"))


def _sharing(visit: Visit) -> None:
    # links.js does the copying. Only the browser knows the path that the app is served under.
    query = escape(address.query_of(visit.page, visit.settings))
    with st.container(horizontal=True):
        st.html(f'<button class="lr-button lr-copy" data-query="{query}" aria-live="polite">Copy link</button>')
        box = st.popover("For a class", key="for a class", on_change="rerun", width="stretch")
    if box.open:
        with box, st.container(width=320):
            _options_for_a_class(visit)


def _options_for_a_class(visit: Visit) -> None:
    question = controls.bound(
        "question", visit.settings["question"] or "", lambda typed: visit.edit(question=plain_question(typed))
    )
    st.text_input("Your question, shown above the page", max_chars=LONGEST_QUESTION, **question)
    controls.switch("Hide the finding until asked", "hide")
    link_table.choice(visit)
    st.html('<button class="lr-button lr-copy-frame" aria-live="polite">Copy HTML for a course page</button>')
    st.button("Present: large type, no sidebar", on_click=_present, args=(visit,), width="stretch")


def _present(visit: Visit) -> None:
    st.session_state["for a class"] = False
    visit.edit(present=True)


def _data_set(visit: Visit) -> None:
    titles = {key: entry.title for key, entry in SAMPLES.items()}
    if visit.upload:
        titles[visit.upload.key] = f"Yours: {visit.upload.name}"
    if visit.awaits_upload:
        titles[visit.shared.data] = "The link's file (not uploaded)"
    controls.menu("Data set", "data", titles, change=visit.switch_data)


def _target(visit: Visit) -> None:
    columns = visit.dataset.columns(visit.shared.derived)
    targets = {key: columns.names[key] for key in columns.of_kind("number")}
    controls.menu("Target: what to predict", "target", targets, change=partial(choosing.retarget, visit))


def _features(visit: Visit) -> None:
    shared = visit.shared
    columns = visit.dataset.columns(shared.derived)
    options = {key: name for key, name in columns.names.items() if key != shared.target}

    def features() -> None:
        widget = controls.bound(
            "features",
            [key for key in shared.features or () if key in options],
            lambda keys: visit.edit(features=tuple(keys)),
            tuple(options.items()),
            argument="default",
        )
        st.multiselect(_FEATURES, list(options), format_func=options.__getitem__, wrap=True, **widget)

    if len(options) <= _MOST_CHIPS:
        features()
        return
    with st.expander(_FEATURES, key="all features", on_change="rerun") as box:
        if box.open:
            features()
