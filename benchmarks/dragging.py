"""Whatever follows the hand, dragged with a real mouse: the time between drawn frames, and messages to the server."""

import statistics
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

import linreg
from benchmarks import tables
from benchmarks.timing import print_table
from linreg import charts
from linreg.charts.motion import AGREEMENT, CONTOURS, ERRORS, MODEL, PENALTY_FIT
from tests.browser.visitor import Visitor
from tests.server import chromium, streamlit_server

LARGE = "1,000,000 × 20"
TABLES = ("Ames", LARGE)

# The time of each frame in which the chart was painted. A frame that is late, or that draws nothing, widens a gap.
_STOPWATCH = """chart => {
  const pen = chart.parentElement.querySelector(".lr-moving").getContext("2d");
  window.drawn = [];
  pen.clearRect = (...box) => {
    if (drawn.at(-1) !== document.timeline.currentTime) drawn.push(document.timeline.currentTime);
    CanvasRenderingContext2D.prototype.clearRect.apply(pen, box);
  };
}"""


@dataclass(frozen=True)
class Drag:
    path: str  # the page's address, without the slash
    control: str  # its accessible name
    chart: str  # one that it moves
    moves: int = 30  # across the track; no more than it has stops, so that each move has something to draw


DRAGS = [
    Drag("", "Drag the learning rate", MODEL),
    Drag("", "Step shown", MODEL),
    Drag("line", "The line's right end", ERRORS),
    Drag("line", "The dot in the bowl", ERRORS),
    Drag("line", "Drag the learning rate", CONTOURS),
    Drag("line", "Step shown", ERRORS, moves=20),
    Drag("polynomial", "Drag the degree", "polynomial", moves=6),
    Drag("normal_equation", "Drag the learning rate", AGREEMENT, moves=15),
    Drag("optimisers", "Step shown", "race-costs", moves=20),
    Drag("optimisers?opt_view=rates", "Drag the learning rate", MODEL),
    Drag("regularisation", "Drag the penalty's strength", PENALTY_FIT),
]


def measure(visitor: Visitor, drag: Drag, sent: list[object]) -> list[str]:
    page, chart = visitor.page, visitor.chart(drag.chart)
    control = page.get_by_label(drag.control, exact=True)
    control.scroll_into_view_if_needed()
    page.wait_for_timeout(1000)
    box = control.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    reach = max(0.48 * box["width"], 50)  # a handle is small, and is dragged about its place
    page.mouse.move(x, y)
    page.mouse.down()
    chart.evaluate(_STOPWATCH)
    sent.clear()
    for turn in range(max(4, 120 // drag.moves)):
        side = (-1) ** turn
        page.mouse.move(x + side * reach, y + side * 20, steps=drag.moves)
    messages, drawn = len(sent), page.evaluate("drawn")
    page.mouse.up()
    chart.evaluate("chart => delete chart.parentElement.querySelector('.lr-moving').getContext('2d').clearRect")
    page.wait_for_timeout(300)  # for the release to reach the server
    visitor.settled()
    gaps = sorted(after - before for before, after in pairwise(drawn))
    return [f"{statistics.median(gaps):.1f} ms", f"{gaps[int(0.9 * len(gaps))]:.1f} ms", str(len(drawn)), str(messages)]


def rows(visitor: Visitor, names: tuple[str, ...], sent: list[object]) -> Iterator[list[str]]:
    for table in names:
        visitor.open()
        if table == LARGE:
            upload(visitor, tables.as_csv(tables.numbers(1_000_000, 20)))
        for drag in DRAGS:
            visit(visitor, drag.path)
            yield [table, f"/{drag.path}", drag.control, *measure(visitor, drag, sent)]


def upload(visitor: Visitor, content: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "table.csv").write_bytes(content)
        visitor.page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(Path(folder) / "table.csv")
        visitor.sees("1,000,000 rows")


def visit(visitor: Visitor, path: str) -> None:
    """Without a reload, which would lose the upload."""
    name, _, own_query = path.partition("?")
    query = "&".join(part for part in [urlsplit(visitor.page.url).query, own_query] if part)
    visitor.page.evaluate("address => history.pushState({}, '', address)", f"/{name}?{query}")
    visitor.page.evaluate("dispatchEvent(new PopStateEvent('popstate'))")
    visitor.page.wait_for_timeout(500)
    visitor.settled()


# Playwright's mouse waits for each move to be painted before it makes the next. A hand does not, and nor does this.
_DRAG_PLOTLYS_SLIDER = """async rail => {
  const plot = rail.closest(".js-plotly-plot"), { left, width, top } = rail.getBoundingClientRect(), drawn = [];
  plot.on("plotly_transitioned", () => drawn.push(performance.now()));
  for (let move = 0; move < 180; move++) {
    const clientX = left + width * Math.abs((move / 18) % 2 - 1);
    rail.dispatchEvent(new MouseEvent(move ? "mousemove" : "mousedown", { clientX, clientY: top, bubbles: true }));
    await new Promise(requestAnimationFrame);
  }
  return 1000 * (drawn.length - 1) / (drawn.at(-1) - drawn[0]);
}"""


def file_rows(browser) -> Iterator[list[str]]:
    """The files that Take it home offers, with the network off."""
    houses = linreg.sample("houses")
    scaled = linreg.Problem.from_table(houses, "price").scaled("zscore")
    degrees = linreg.Degrees(houses["size (sq ft)"], houses["price ($1000s)"])
    results = {
        "Learning rate": linreg.sweep(scaled, [0.003, 0.01, 0.03, 0.1, 0.3, 1.1], 50),
        "Degree": linreg.descend_polynomial(degrees, 2),
        "Penalty": linreg.penalty_path(scaled, "lasso"),
    }
    page = browser.new_context(offline=True, viewport={"width": 1280, "height": 720}).new_page()
    with tempfile.TemporaryDirectory() as folder:
        for name, result in results.items():
            file = Path(folder) / f"{name}.html"
            charts.live(result).write_html(file)
            page.goto(file.as_uri())
            rate = page.locator(".slider-rail-touch-rect").evaluate(_DRAG_PLOTLYS_SLIDER)
            yield [name, f"{file.stat().st_size / 1e6:.1f} MB", f"{rate:.0f}"]


def main(names: tuple[str, ...] = TABLES) -> None:
    with streamlit_server() as server, chromium() as browser:
        visitor, sent = Visitor(browser, server.url, viewport={"width": 1280, "height": 720}), []
        visitor.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
        header = ["Table", "Page", "Dragged", "Median frame", "9 in 10 within", "Frames", "Messages to the server"]
        print_table("Dragging", header, rows(visitor, names, sent))
        print_table("Dragging in an HTML file", ["Slider", "Size", "Frames a second"], file_rows(browser))


if __name__ == "__main__":
    main(tuple(name for name in TABLES if name.startswith(tuple(sys.argv[1:]) or "")))
