"""The changes that a visitor without a browser could make next, read off the page that they were sent."""

import random
from collections.abc import Iterator
from contextlib import suppress

from streamlit.proto.Element_pb2 import Element
from streamlit.proto.WidgetStates_pb2 import WidgetState

from tests.client import Client

_IN_THE_SIDEBAR = 1  # the first number of an element's path


def possible_changes(client: Client, rng: random.Random) -> Iterator[tuple[str, WidgetState]]:
    """One for each box, menu, switch and row of tabs, with its label. Of the sidebar, only the scaling."""
    blocks = [message.delta.add_block for message in client.drawn]
    for rows in (block for block in blocks if block.HasField("tab_container") and block.id):
        label = rng.choice([block.tab.label for block in blocks if block.HasField("tab")])
        yield f"tab {label}", WidgetState(id=rows.id, string_value=label)
    for message in client.drawn:
        element = message.delta.new_element
        if message.metadata.delta_path[0] != _IN_THE_SIDEBAR or element.selectbox.label == "Scaling":
            yield from _change_of(element, rng)


def _change_of(element: Element, rng: random.Random) -> Iterator[tuple[str, WidgetState]]:
    match element.WhichOneof("type"):
        case "selectbox":
            menu = element.selectbox
            if others := [option for at, option in enumerate(menu.options) if at != menu.default]:
                yield menu.label, WidgetState(id=menu.id, string_value=rng.choice(others))
        case "button_group":
            group = element.button_group
            others = [option.content for at, option in enumerate(group.options) if at not in group.default]
            state = WidgetState(id=group.id)
            state.string_array_value.data.append(rng.choice(others))
            yield group.label, state
        case "checkbox":
            switch = element.checkbox
            yield switch.label, WidgetState(id=switch.id, bool_value=not switch.default)
        case "text_input":
            box = element.text_input
            with suppress(ValueError):  # it does not start with a number
                yield box.label, WidgetState(id=box.id, string_value=a_little_less(box.default, rng))


def a_little_less(shown: str, rng: random.Random) -> str:
    """A box's text with its first number changed. Less is always within a limit, and seldom in a cache."""
    first, *rest = shown.split(", ")
    value = float(first.replace(",", "")) * rng.uniform(0.7, 1)
    is_whole = first.replace(",", "").isdigit()
    return ", ".join([str(max(1, int(value))) if is_whole else f"{value:.3g}", *rest])
