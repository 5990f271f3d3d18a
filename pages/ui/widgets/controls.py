"""Controls that show a setting and change it. They are drawn from the settings, so a link or Back moves them too."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

from linreg import Finding, InputError
from pages.ui.server import connection
from pages.ui.state.links.codecs import Codec
from pages.ui.state.links.parameters import PARAMETERS
from pages.ui.state.visit import Mistyped, current_visit
from pages.ui.state.workspace import Workspace
from pages.ui.widgets import text

_SETTING: Any = object()  # a default argument that stands for the value of the setting
_FILE_TYPES = {"csv": "text/csv", "html": "text/html", "zip": "application/zip"}


def bound(
    name: str,
    value: Any = _SETTING,
    change: Callable[[Any], None] | None = None,
    options: tuple = (),
    argument: str = "value",
) -> Any:
    """A widget's key, callback and value. It shows `value` and reports to `change`; both default to the setting `name`.

    The value is also given as the widget's own `argument` for it. A browser that loads the widget late starts it from
    that, and would otherwise report an empty box or a menu's first entry as the visitor's edit.

    The key depends on `options`, because a widget loses its value if its options change under the same key.
    """
    visit = current_visit()
    key = f"{name} of {hash(options)}" if options else name
    value = visit.settings[name] if value is _SETTING else value
    if visit.arrived or st.session_state.get(key, _SETTING) != value:
        st.session_state[key] = value
    report = change or (lambda new: visit.edit(**{name: new}))
    return {"key": key, "on_change": lambda: report(st.session_state[key]), argument: value}


def by_index(widget: dict[str, Any], entries: Sequence[Any]) -> Any:
    """Adapts the result of `bound` to a widget that takes `index` in place of `value`."""
    value = widget.pop("value")
    return widget | {"index": entries.index(value) if value in entries else 0}


def menu(label: str, name: str, options: Mapping[Any, str], value: Any = _SETTING, **more: Any) -> None:
    widget = by_index(bound(name, value, more.pop("change", None), options=tuple(options.items())), list(options))
    st.selectbox(label, list(options), format_func=options.__getitem__, **widget, **more)


def switch(label: str, name: str, help: str | None = None) -> None:
    st.toggle(label, help=help, **bound(name))


def typed_box(
    label: str,
    name: str,
    shown: str,
    codec: Codec | None = None,
    change: Callable[[Any], None] | None = None,
    setting: str | None = None,
    **more: Any,
) -> None:
    """Text that cannot be used stays in the box, and `show_mistyped` says why.

    Give `setting` if the box's name differs from it. A remedy then clears the box only if it changes that setting.
    """
    visit = current_visit()
    codec = codec or PARAMETERS[name].codec
    if setting is None and name in PARAMETERS:
        setting = name

    def accept(typed: str) -> None:
        try:
            value = codec.typed(typed, visit.conventions)
        except InputError as error:
            visit.mistyped[name] = Mistyped(f"{error} The last good value is still in use.", shown, setting)
            return
        visit.mistyped.pop(name, None)
        (change or (lambda new: visit.edit(**{name: new})))(value)

    mistyped = visit.mistyped.get(name)
    if mistyped and (visit.arrived or name not in st.session_state or mistyped.in_use != shown):
        del visit.mistyped[name]
    st.text_input(label, **bound(name, st.session_state[name] if name in visit.mistyped else shown, accept), **more)


def show_mistyped(*names: str) -> None:
    with st.container():
        for name in names:
            if mistyped := current_visit().mistyped.get(name):
                text.notice(mistyped.reason, "error")


def iterations_box(name: str = "iters") -> None:
    steps = current_visit().settings[name]
    typed_box("Steps (iterations)", name, f"{steps:,}", width=150, placeholder="1 to 1e12")


def remedy(label: str, changes: dict[str, Any], disabled: bool = False, **more: Any) -> None:
    """A button that changes settings and clears their mistyped boxes. While one is mistyped, it stays enabled."""
    if text.is_withheld():
        return
    visit = current_visit()
    changes_nothing = all(visit.settings[name] == value for name, value in changes.items())
    if changes_nothing and visit.mistyped_for(changes):
        disabled = False
    st.button(label, on_click=partial(_apply, changes), disabled=disabled, **more)


def remedies(finding: Finding, **also: Any) -> None:
    """A button for each thing that the finding suggests. Each makes the changes in `also` too."""
    for offer in finding.remedies:
        suggested = {"scaling": offer.scaling, "alphas": offer.alphas, "iters": offer.num_iters, "degree": offer.degree}
        changes = {name: value for name, value in suggested.items() if value is not None}
        remedy(offer.label, changes | also, type="primary" if offer is finding.remedies[0] else "secondary")


def start_from_zero(work: Workspace) -> None:
    """Offers the usual start again, if the visitor has typed another."""
    if work.start:
        remedy("Start from zero", {"start": None})


def more_options(*names: str, label: str = "More options") -> Any:
    """A closed box, for `with`. It opens when one of these settings leaves its default. Only the reader shuts it."""
    visit = current_visit()
    key = f"{label} on {visit.page}"
    in_use = {name for name in names if visit.settings[name] != PARAMETERS[name].default}
    if in_use - (set() if visit.arrived else st.session_state.get(f"{key}, in use", set())):
        st.session_state[key] = True
    st.session_state[f"{key}, in use"] = in_use
    return st.expander(label, key=key, on_change="rerun")


def tabs(name: str, views: Mapping[str, tuple[str, Callable[[], None]]]) -> None:
    """Draws only the open tab. `views` gives each value of the setting a label and a function."""
    if text.is_withheld():
        return
    visit = current_visit()
    by_label = {label: value for value, (label, _) in views.items()}
    label, draw = views[visit.settings[name]]
    if visit.focus:  # which may name a part of the open tab
        draw()
        return
    widget = bound(name, label, lambda new: visit.edit(**{name: by_label[new]}))
    del widget["value"]  # tabs load with the page, and another default would make them other tabs
    containers = st.tabs(list(by_label), **widget)
    with containers[list(by_label).index(label)]:
        draw()


def download(label: str, file_name: str, build: Callable[[], bytes]) -> None:
    mime = _FILE_TYPES[file_name.rpartition(".")[2]]
    build = connection.kept_until_fetched(build, file_name, mime)
    st.download_button(label, build, file_name, mime, on_click="ignore", icon=":material/download:")


def _apply(changes: dict[str, Any]) -> None:
    visit = current_visit()
    for box in visit.mistyped_for(changes):
        del visit.mistyped[box]
    visit.edit(**changes)
