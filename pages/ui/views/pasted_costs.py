"""The box that a loop's costs are pasted into, and what of them goes in a link."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from linreg import InputError
from linreg.checking import MOST_COSTS, PrintedCosts, read_printed
from pages.ui.state.links.codecs import Codec
from pages.ui.widgets import controls, text

_LONGEST_IN_LINK = 1000  # characters, which keeps the whole address within what mail and chat programs pass on
_MOST_IN_LINK = 50
_KEPT = "pasted text"


@dataclass(frozen=True)
class Paste:
    """The text as it was pasted. It stays in this visit: a link holds only numbers."""

    text: str
    in_use: PrintedCosts | None  # its costs, or the last good ones
    refusal: str = ""


def for_link(costs: PrintedCosts) -> PrintedCosts:
    """The first costs, which say the most about a loop."""
    shorter = (costs.first(count) for count in range(_MOST_IN_LINK, 0, -1))
    return next(each for each in shorter if len(str(each)) <= _LONGEST_IN_LINK)


COSTS = Codec(read_printed, lambda costs: str(for_link(costs)))


def box(costs: PrintedCosts | None, example: str, change: Callable[[PrintedCosts | None], None]) -> None:
    """Shows the example until there are costs. Text that cannot be read stays, with the reason."""

    def accept(pasted: str) -> None:
        if not pasted.strip():
            st.session_state.pop(_KEPT, None)
            change(None)
            return
        try:
            new = read_printed(pasted)
        except InputError as error:
            st.session_state[_KEPT] = Paste(pasted, costs, f"{error} The page still shows the costs from before.")
            return
        st.session_state[_KEPT] = Paste(pasted, new)
        change(new)

    paste = st.session_state.get(_KEPT)
    if paste is None or paste.in_use != costs:
        paste = Paste(example if costs is None else _as_lines(costs), costs)
    label = "The costs that your loop printed" if costs else "Paste your loop's costs over this example"
    hint = (
        f"A list of up to {MOST_COSTS:,} numbers, or lines like these. Only the numbers are read, and nothing is run."
    )
    st.text_area(label, height=230, help=hint, **controls.bound("check_costs", paste.text, accept))
    with st.container():
        if paste.refusal:
            text.notice(paste.refusal, "error")
        elif costs and len(for_link(costs)) < len(costs):
            text.note(
                f"All {len(costs):,} costs are compared here. A link holds only the first {len(for_link(costs))}."
            )


def _as_lines(costs: PrintedCosts) -> str:
    if not costs.labels:
        return "\n".join(costs.texts)
    return "\n".join(f"Iteration {label}: Cost {cost}" for label, cost in zip(costs.labels, costs.texts, strict=True))
