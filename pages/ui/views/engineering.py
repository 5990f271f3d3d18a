"""Feature engineering: adding a column by choosing from menus. Nothing typed is ever evaluated."""

from functools import partial

import streamlit as st

from linreg import InputError
from linreg.limits import MAX_DEGREE
from pages.ui.state import choosing
from pages.ui.state.links.derived_keys import related
from pages.ui.state.settings import MOST_DERIVED
from pages.ui.state.visit import Visit
from pages.ui.widgets import text

_FUNCTIONS = {"pow": "Power", "sqrt": "Square root", "log": "Logarithm (natural)", "mul": "Product"}
_POWERS = [*range(2, MAX_DEGREE + 1), -1, -2]


def show(visit: Visit) -> None:
    dataset, shared = visit.dataset, visit.shared
    numbers = dataset.columns().of_kind("number")
    column_menu = partial(st.selectbox, options=numbers, format_func=dataset.names.__getitem__, width=230)
    text.note("A new feature, such as a column's square, lets the model follow a curve. Every page will use it.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        function = st.selectbox("Function", list(_FUNCTIONS), format_func=_FUNCTIONS.__getitem__, width=200)
        source = column_menu("Of")
        if function == "mul":
            key = f"mul.{source}.{column_menu('Times')}"
        elif function == "pow":
            key = f"pow{st.selectbox('To the power', _POWERS, width=130)}.{source}"
        else:
            key = f"{function}.{source}"
        refusal = _refusal(visit, key)
        st.button("Add", type="primary", disabled=bool(refusal), on_click=partial(_add, visit, key))
    if refusal:
        text.notice(refusal, "info" if key in shared.derived else "error")
    for added in shared.derived:
        label = f"Remove {text.literal_label(dataset.derive(added).name)}"
        st.button(label, key=f"remove {added}", on_click=partial(_remove, visit, added), icon=":material/close:")


def _refusal(visit: Visit, key: str) -> str | None:
    if key in visit.shared.derived:
        return f"'{visit.dataset.derive(key).name}' has been added."
    if len(visit.shared.derived) == MOST_DERIVED:
        return f"There is room for {MOST_DERIVED} added columns. Remove one first."
    try:
        visit.dataset.derive(key)
    except InputError as error:
        return str(error)
    return None


def _add(visit: Visit, key: str) -> None:
    """A column made from the target would give the answer away, so it does not start as a feature."""
    shared = visit.shared
    if key not in shared.derived:
        as_feature = () if related(key, shared.target or "") else (key,)
        visit.edit(derived=(*shared.derived, key), features=(*(shared.features or ()), *as_feature))


def _remove(visit: Visit, key: str) -> None:
    """Other settings that name the column are cleared by `choosing.resolved`, on the next run."""
    if key == visit.shared.target:
        choosing.retarget(visit, visit.dataset.columns().keys[visit.dataset.choice().target])
    visit.edit(derived=tuple(other for other in visit.shared.derived if other != key))
