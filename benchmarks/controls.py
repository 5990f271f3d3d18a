"""Every control in a real browser, from the change to the redrawn page, beside an empty page in the same run."""

import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from pathlib import Path

from playwright.sync_api import Browser, Locator

from benchmarks import tables
from benchmarks.timing import print_table
from tests.browser.visitor import Visitor
from tests.server import ROOT, chromium, streamlit_server

EMPTY_PAGE = ROOT / "benchmarks" / "empty_page.py"
REPEATS = 5
TABLES = {
    "Ames": None,
    "100,000 × 10": partial(tables.numbers, 100_000, 10),
    "1,000,000 × 20": partial(tables.numbers, 1_000_000, 20),
    "2,000 × 400": partial(tables.numbers, 2000, 400),
    "Messy, 50,000 × 11": partial(tables.messy, 50_000),
}

# From the last key press or click until the page's last change is painted, once the script has run and gone quiet.
# A change resizes a probe, which is noticed in the very frame that shows it, even if it was made during that frame.
_STOPWATCH = """
window.watch = {began: 0, changed: 0, changes: 0};
for (const kind of ["keydown", "pointerup"]) addEventListener(kind, () => { watch.began = performance.now(); }, true);
const counts = change =>
  change.attributeName === "data-test-script-state" || change.target.closest?.(".stPlotlyChart, .lr-chart, .stHtml")
  || change.addedNodes[0]?.querySelector?.(".stHtml, .stDataFrame");
const probe = document.createElement("div"), afterPaint = new MessageChannel();
afterPaint.port1.onmessage = () => { watch.changed = performance.now(); };
new ResizeObserver(() => afterPaint.port2.postMessage(null)).observe(probe);
new MutationObserver(changes => {
  if (!changes.some(counts)) return;
  if (!probe.isConnected) document.documentElement.append(probe);
  probe.style.cssText = `position: fixed; height: 1px; width: ${++watch.changes % 500 + 1}px`;
}).observe(document, {subtree: true, childList: true, attributes: true});
window.finished = () => document.querySelector("[data-test-script-state=notRunning]")
  && watch.changed > watch.began && performance.now() - watch.changed > 300;
"""

Act = Callable[[Visitor, int], object]


@dataclass(frozen=True)
class Control:
    page: str
    tab: str
    name: str
    act: Act  # makes a different change each time


def typing(label: str, pattern: str, first: int = 3) -> Act:
    return lambda visitor, turn: _enter(
        visitor.main.locator(f"input[aria-label*='{label}']").first, pattern.format(first + turn)
    )


def _enter(box: Locator, words: str) -> None:
    box.fill(words)
    box.press("Enter")


def choosing(label: str) -> Act:
    def act(visitor: Visitor, _: int) -> None:
        box = visitor.page.get_by_role("combobox", name=label, exact=True)
        box.scroll_into_view_if_needed()
        visitor.page.wait_for_timeout(100)
        current = box.input_value()
        box.click()
        options = visitor.page.get_by_role("option")
        options.first.wait_for()
        names = [name for name in options.all_inner_texts() if "diverged" not in name]
        following = names[(names.index(current) + 1) % len(names)] if current in names else names[0]
        visitor.page.get_by_role("option", name=following, exact=True).click()

    return act


def clicking(*labels: str) -> Act:
    return lambda visitor, turn: visitor.main.get_by_text(labels[turn % len(labels)], exact=True).first.click()


def overlaying(visitor: Visitor, turn: int) -> None:
    box = visitor.main.get_by_role("combobox", name="Overlay degrees")
    box.press("Backspace") if turn % 2 else _enter(box, str(turn + 5))


def sliding(label: str) -> Act:
    return lambda visitor, _: visitor.main.get_by_role("slider", name=label).press("ArrowRight")


def releasing(label: str) -> Act:
    """Lets go of a slider that follows the hand, which is when the server hears of it."""

    def act(visitor: Visitor, turn: int) -> None:
        track = visitor.main.get_by_role("slider", name=label, exact=True)
        box = track.bounding_box()
        track.click(position={"x": box["width"] * (0.14 + 0.05 * turn), "y": box["height"] / 2})

    return act


def typing_a_value(visitor: Visitor, turn: int) -> None:
    _enter(visitor.main.get_by_role("textbox").first, str(turn + 1))


def suggesting(visitor: Visitor, turn: int) -> None:
    RATES(visitor, turn)
    elapsed(visitor)
    visitor.press("Suggest rates")


RATES = typing("Learning rates", "0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.00{}, 5", 41)
CONTROLS = [
    Control("Learning rates", "Verdicts", "rates", RATES),
    Control("Learning rates", "Verdicts", "suggest rates", suggesting),
    Control("Learning rates", "Verdicts", "iterations", typing("Iterations", "{}000")),
    Control("Learning rates", "Verdicts", "slider let go", releasing("Learning rate")),
    Control("Learning rates", "Verdicts", "from step", typing("From step", "{}")),
    Control("Learning rates", "Verdicts", "distance switch", clicking("Distance from the minimum (log)")),
    Control("Learning rates", "Verdicts", "log steps", clicking("Log steps")),
    Control("Learning rates", "Every rate at once", "rates, valley open", RATES),
    Control("Learning rates", "The path", "rates, path open", RATES),
    Control("Learning rates", "The weights", "rate, weights open", choosing("Rate")),
    Control("Learning rates", "Verdicts", "tabs", clicking("Every rate at once", "The path", "The weights")),
    Control("Data", "Statistics", "column", choosing("Column to plot")),
    Control("Data", "Statistics", "tabs", clicking("Table", "Distributions", "Correlations", "Add a feature")),
    Control("Scaling", "The four scalings", "cost switch", clicking("Show the cost itself")),
    Control("Scaling", "Distributions", "feature", choosing("Feature")),
    Control("Scaling", "The four scalings", "tabs", clicking("Offsets and ranges", "Distributions", "The bowl")),
    Control("Polynomial", "Equation and steps", "degree", releasing("Degree")),
    Control("Polynomial", "Equation and steps", "rate", typing("Rate", "0.0{}")),
    Control("Polynomial", "Equation and steps", "iterations", typing("Iterations", "{}00")),
    Control("Polynomial", "Equation and steps", "centre", clicking("Centre x first")),
    Control("Polynomial", "Equation and steps", "past the data", clicking("Run past the data")),
    Control("Polynomial", "Equation and steps", "watch", clicking("Watch descent")),
    Control("Polynomial", "Equation and steps", "overlay", overlaying),
    Control("Polynomial", "Equation and steps", "tabs", clicking("Error by degree", "Residuals", "Cost curve")),
    Control("Normal equation", "Three ways in full", "rate", choosing("Rate")),
    Control("Normal equation", "Three ways in full", "iterations", typing("Iterations", "{}00")),
    Control(
        "Normal equation", "Three ways in full", "tabs", clicking("How sure are the weights?", "Three ways in full")
    ),
    Control("Predict", "How good is it?", "a value", typing_a_value),
    Control("Predict", "How good is it?", "model", choosing("Model")),
    Control("Predict", "How good is it?", "tabs", clicking("Where it misses", "Predict a file", "How good is it?")),
    Control("Fit a line", "", "slider let go", releasing("Learning rate")),
    Control("Regularisation", "", "slider let go", releasing("Penalty λ")),
    Control("Regularisation", "", "ridge or lasso", clicking("Lasso", "Ridge")),
    Control("Learning rates", "Verdicts", "scaling", choosing("Scaling")),
]
# These do not depend on the table, so they are timed once.
TABLE_FREE = [
    Control(
        "Lab",
        "Notation",
        "feature j",
        lambda visitor, turn: visitor.main.get_by_role("radiogroup").last.get_by_text(str(3 - turn % 2)).click(),
    ),
    Control("Lab", "Cost and gradient", "a weight", typing_a_value),
    Control("Lab", "Descent", "next step", clicking("Next step")),
    Control("Lab", "Notation", "tabs", clicking("Prediction", "Cost and gradient", "Descent", "What next?")),
    Control("Polynomial", "", "noise", sliding("Noise")),
    Control("Polynomial", "", "points", sliding("Points")),
]


def arrive(browser: Browser, url: str, query: str = "") -> Visitor:
    visitor = Visitor(browser, url, viewport={"width": 1366, "height": 1400})
    visitor.page.add_init_script(_STOPWATCH)
    visitor.page.goto(url + query)
    visitor.page.wait_for_selector(".main-svg:visible")
    elapsed(visitor)
    return visitor


def elapsed(visitor: Visitor) -> float:
    visitor.page.wait_for_function("finished()", polling=50, timeout=60_000)
    return visitor.page.evaluate("watch.changed - watch.began")


def timed(visitor: Visitor, act: Act, turn: int) -> float:
    act(visitor, turn)
    return elapsed(visitor)


def median_time(visitor: Visitor, act: Act, turns: Iterator[int] | None = None) -> float:
    return statistics.median(timed(visitor, act, turn) for turn in islice(turns or count(), REPEATS))


def time_control(visitor: Visitor, control: Control) -> float:
    if not visitor.page.title().startswith(control.page):
        visitor.go(control.page)
        elapsed(visitor)
    if control.tab:
        tab = visitor.main.get_by_role("tab", name=control.tab)
        if tab.get_attribute("aria-selected") != "true":
            tab.click()
            elapsed(visitor)
    elif control.page == "Polynomial" and not visitor.main.get_by_role("slider", name="Noise").count():
        visitor.main.get_by_text("cos(x/2)", exact=True).click()
        elapsed(visitor)
    time = median_time(visitor, control.act)
    if control.name in ("watch", "overlay"):  # back to the plain chart, for the controls that follow
        control.act(visitor, REPEATS)
        elapsed(visitor)
    visitor.page.keyboard.press("Escape")
    return time


def first_load(browser: Browser, url: str) -> float:
    times = []
    for _ in range(REPEATS):
        visitor = arrive(browser, url)
        times.append(visitor.page.evaluate("watch.changed"))
        visitor.page.context.close()
    return statistics.median(times)


def upload(visitor: Visitor, content: bytes) -> float:
    """Seconds from choosing the file to its cost curves."""
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "table.csv").write_bytes(content)
        began = visitor.page.evaluate("performance.now()")
        visitor.page.locator("input[type=file]").set_input_files(Path(folder) / "table.csv")
        visitor.sees("table.csv")
        elapsed(visitor)
    return (visitor.page.evaluate("watch.changed") - began) / 1000


def time_table(browser: Browser, url: str, empty_urls: list[str], name: str) -> dict[str, str]:
    empties, visitor, make = (
        [arrive(browser, empty) for empty in empty_urls],
        arrive(browser, url, "/?data=houses"),
        TABLES[name],
    )
    received: list[int] = []
    session = visitor.page.context.new_cdp_session(visitor.page)
    session.on(
        "Network.webSocketFrameReceived", lambda event: received.append(len(event["response"]["payloadData"]) * 3 // 4)
    )
    session.send("Network.enable")
    uploading = f"{upload(visitor, tables.as_csv(make())):.1f} s" if make else ""
    heights, floors, times, sent = count(), [], {}, 0
    for index, control in enumerate(CONTROLS + ([] if make else TABLE_FREE)):
        if index % 10 == 0:
            floors.append([median_time(empty, typing("Height", "{}"), heights) for empty in empties])
        received.clear()
        times[f"{control.page}: {control.name}"] = time_control(visitor, control)
        sent = max(sent, sum(received))
    for each in *empties, visitor:
        each.page.context.close()
    stock, tuned = map(statistics.median, zip(*floors, strict=True))
    middle, slowest = statistics.median(times.values()), max(times.values())
    return {
        "Empty page, default settings": f"{stock:.0f}",
        "Empty page, our settings": f"{tuned:.0f}",
        **{label: f"{time:.0f}" for label, time in times.items()},
        "Median and slowest ÷ default": f"{middle / stock:.1f}×, {slowest / stock:.1f}×",
        "Median and slowest ÷ ours": f"{middle / tuned:.1f}×, {slowest / tuned:.1f}×",
        "Upload to cost curves": uploading,
        f"Most sent for a page and {REPEATS} changes": f"{sent / 1e6:.2f} MB",
    }


def main(names: tuple[str, ...] = tuple(TABLES)) -> None:
    with (
        streamlit_server() as app,
        # By default Streamlit collects garbage after every run, which the app's settings turn off.
        streamlit_server("--runner.postScriptGC", "true", script=EMPTY_PAGE) as stock,
        streamlit_server(script=EMPTY_PAGE) as empty,
        chromium() as browser,
    ):
        ours, floor = first_load(browser, app.url), first_load(browser, empty.url)
        print_table(
            "First load",
            ["linreg", "Empty page", "Ratio"],
            [[f"{ours:.0f} ms", f"{floor:.0f} ms", f"{ours / floor:.2f}×"]],
        )
        columns = [time_table(browser, app.url, [stock.url, empty.url], name) for name in names]
    rows = ([label, *(column.get(label, "") for column in columns)] for label in columns[0])
    print_table("From a change to the redrawn page, in milliseconds", ["", *names], rows)


if __name__ == "__main__":
    main(tuple(name for name in TABLES if name.startswith(tuple(sys.argv[1:]))))
