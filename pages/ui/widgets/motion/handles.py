"""Handles on charts, by which a drawing is dragged."""

from contextlib import suppress
from dataclasses import replace

from linreg import InputError
from linreg.charts import DraggableLine
from pages.ui.state.links.parameters import PARAMETERS
from pages.ui.state.visit import current_visit
from pages.ui.widgets import text
from pages.ui.widgets.motion.component import allowed, component
from pages.ui.widgets.motion.packing import as_json

_mount = component("handles", "area.js", "reporting.js")


def handles(setting: str, puppet: DraggableLine, pose: tuple[float, float]) -> None:
    """Shows the puppet's readouts, and puts its handles on their charts. On release, the pose goes to `setting`."""

    def on_release(released: list[float]) -> None:
        with suppress(InputError, TypeError):  # a pose that no link could hold is not taken
            current_visit().edit(**{setting: PARAMETERS[setting].codec.parse(",".join(map(str, released)))})

    if text.is_withheld():
        puppet = replace(allowed(puppet), headline=None)
    # The puppet stays text, by which the browser knows that a new pose needs no new handles.
    _mount(f"{setting}-handles", {"puppet": as_json(puppet).decode(), "pose": list(pose)}, on_release)
