"""Dragging things, and reading what is drawn while they move."""

import numpy as np

# A moved trace's line and dots, turned from pixels into the chart's units by Plotly's own axes.
_DRAWN = """async (chart, [trace, part]) => {
  await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
  const {xaxis, yaxis} = chart._fullLayout, corner = chart.getBoundingClientRect();
  const sheet = chart.querySelector(".lr-sheet").getBoundingClientRect();
  const count = chart.figure.data.length;
  const group = chart.querySelector(`.lr-sheet [data-trace="${(trace + count) % count}"]`);
  const pixels = part === "line"
    ? group.querySelector("path").getAttribute("d").split(/[ML]/).slice(1).map(pair => pair.split(",").map(Number))
    : [...group.querySelectorAll("circle")].map(dot => [dot.cx.baseVal.value, dot.cy.baseVal.value]);
  return pixels.map(([x, y]) => [
    xaxis.p2d(sheet.left - corner.left + x - xaxis._offset), yaxis.p2d(sheet.top - corner.top + y - yaxis._offset),
  ]);
}"""


def drawn(chart, trace=-1, part="line"):
    """x and y of a trace that a control has moved: its "line" or its "dots"."""
    chart.locator(".lr-sheet g").first.wait_for(state="attached")
    return np.array(chart.evaluate(_DRAWN, [trace, part]), dtype=float).reshape(-1, 2).T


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
