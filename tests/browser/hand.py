"""Dragging things, and reading what is drawn while they move."""

import numpy as np

# Plotly's own traces, and those that are being painted in front of them. test_charts.py shows that the two look alike.
_TRACES = """async plot => {
  do await new Promise(requestAnimationFrame); while (linregStage.nextFrame);
  const chart = [...linregStage.charts.values()].find(chart => chart.plot === plot);
  return chart.figure.data.map((_, index) => chart.moving.has(index) ? chart.traces[index] : plot.data[index]);
}"""


def traces(chart):
    """Each trace of a chart as it is drawn now, with what a slider or a player has done to it."""
    return chart.evaluate(_TRACES)


def drawn(chart, trace=-1):
    """x and y of one of those traces."""
    shown = traces(chart)[trace]
    return np.array([shown["x"][: len(shown["y"])], shown["y"]], dtype=float)


def spot(control, share=0.5):
    """The place on the screen that is this far across a control."""
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return np.array([box["x"] + share * box["width"], box["y"] + box["height"] / 2])


class Mouse:
    def __init__(self, page):
        self._mouse = page.mouse

    def drag(self, start, end):
        """It stays down until `release`."""
        self._mouse.move(*start)
        self._mouse.down()
        self._mouse.move(*end, steps=6)

    def release(self):
        self._mouse.up()


class Finger:
    """For a visitor made with `has_touch`."""

    def __init__(self, page):
        self._session = page.context.new_cdp_session(page)

    def drag(self, start, end):
        self._touch("touchStart", start)
        for place in np.linspace(start, end, 7)[1:]:
            self._touch("touchMove", place)

    def release(self):
        self._touch("touchEnd")

    def _touch(self, kind, *places):
        self._session.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in places]}
        )
