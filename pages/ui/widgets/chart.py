"""Puts a figure on the page.

`st.plotly_chart` checks each figure on the server, and the browser then builds the chart anew and draws it twice.
So figures go to a component of our own, which has Streamlit's copy of Plotly update the chart that is there.
"""

import plotly.graph_objects as go
import streamlit as st

from linreg.charts import Spec, enlarged
from pages.ui.state.visit import current_visit
from pages.ui.widgets import text
from pages.ui.widgets.motion.component import component, unless_withheld

_mount = component("chart", "traces.js", "painting.js")
_TALLER = 1.25  # when presenting, to make room for the larger text
_NOTHING = go.Figure(layout={"template": {}, "xaxis": {"visible": False}, "yaxis": {"visible": False}})


def prepare() -> None:
    """An empty chart, to be put out of sight, which makes the browser load Plotly."""
    st.plotly_chart(_NOTHING, theme=None, config={"staticPlot": True})


def show(spec: Spec, name: str, caption: str, height: int | None = None) -> None:
    """The caption stands above the chart. `name` is how sliders find the chart, and names the saved picture."""
    spec, caption = unless_withheld(spec), unless_withheld(caption)
    height = height or spec["layout"].get("height", 400)
    if current_visit().settings["present"]:
        spec, height = enlarged(spec), round(_TALLER * height)
    _mount(name, {"name": name, "caption": text.explained(caption), "height": height, "figure": spec})
