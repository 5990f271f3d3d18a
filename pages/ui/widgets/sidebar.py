"""The choices that pages share. Each is shown only beside a page that it acts on."""

from contextlib import suppress
from functools import partial

import streamlit as st

from linreg import InputError
from linreg.samples import SAMPLES
from linreg.scaling import SCALING_RULES
from pages.ui.state import choosing
from pages.ui.state.visit import Visit
from pages.ui.widgets import controls, glossary, sharing, text, uploader

CHOICES = ("data", "target", "features", "scaling")
_FEATURES = "Features: what to predict from"
_MOST_CHIPS = 24  # a longer list of features would slow every redraw, so it waits behind a button


def show(visit: Visit) -> None:
    choices = visit.sidebar
    st.html('<p class="lr-brand">linreg <span>gradient descent, explained</span></p>')
    sharing.show(visit)  # near the top, so that its box has room to open downwards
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
