"""Every control in a real browser, from the change to the redrawn page, beside an empty page in the same run."""

import math
import random
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import Browser, Locator
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from benchmarks import tables
from benchmarks.changes import a_little_less
from benchmarks.timing import print_table
from pages.ui.menu import TITLES, path_of
from tests.browser.visitor import Visitor
from tests.server import ROOT, chromium, streamlit_server

EMPTY_PAGE = ROOT / "benchmarks" / "empty_page.py"
REPEATS = 3
VIEWS = [*map(path_of, TITLES), "optimisers?opt_view=rates", "optimisers?opt_view=noise"]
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

Change = Callable[[Locator, int], None]  # it makes a different change on each turn


def retype(box: Locator, turn: int) -> None:
    box.fill(a_little_less(box.input_value(), random.Random(turn)))
    box.press("Enter")


def choose_the_next(menu: Locator, turn: int) -> None:
    menu.click()
    options = menu.page.get_by_role("option")
    options.first.wait_for()
    options.nth((turn + 1) % options.count()).click()


def press_the_next(group: Locator, turn: int) -> None:
    buttons = group.locator("[role=tab], button, label")
    buttons.nth((turn + 1) % buttons.count()).click()


def let_go(slider: Locator, turn: int) -> None:
    """The server hears of a dragged slider only when it is let go."""
    box = slider.bounding_box()
    slider.click(position={"x": box["width"] * (0.2 + 0.07 * turn), "y": box["height"] / 2})


KINDS: dict[str, tuple[str, Change]] = {
    "box": (".stTextInput input:not([value=''])", retype),
    "menu": (".stSelectbox [role=combobox]", choose_the_next),
    "switch": (".stCheckbox label", lambda switch, _: switch.click()),
    "buttons": (".stButtonGroup [role=radiogroup]", press_the_next),
    "tabs": ("[role=tablist]", press_the_next),
    "slider": (".lr-slider input[type=range]", let_go),
}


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


def median_time(visitor: Visitor, control: Locator, change: Change) -> float:
    times = []
    for turn in range(REPEATS):
        control.scroll_into_view_if_needed()
        change(control, turn)
        with suppress(PlaywrightTimeout):  # the change was to the value that it had
            visitor.page.wait_for_function("watch.changed > watch.began", timeout=1500)
            times.append(elapsed(visitor))
    return statistics.median(times) if times else math.nan


def show_everything(visitor: Visitor, address: str) -> None:
    """Puts the page's settings back, and opens More options."""
    visitor.move_to(address).page.wait_for_timeout(300)
    for closed in visitor.settled().main.locator("details:not([open]) summary", has_text="More options").all()[:1]:
        closed.click()
    visitor.page.wait_for_timeout(600)


def time_page(visitor: Visitor, address: str) -> Iterator[tuple[str, float]]:
    """Every control that the page has, by its label."""
    for kind, (selector, change) in KINDS.items():
        show_everything(visitor, address)
        controls = visitor.main.locator(selector).locator("visible=true")
        for at in range(controls.count()):
            control = controls.nth(at)
            label = control.get_attribute("aria-label") or control.inner_text().split("\n")[0]
            with suppress(ValueError):  # a box that holds no number
                yield f"{kind} '{label}'", median_time(visitor, control, change)
            show_everything(visitor, address)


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


def time_table(browser: Browser, url: str, empty_urls: list[str], name: str) -> None:
    visitor, make = arrive(browser, url, "/?data=houses"), TABLES[name]
    uploading = f" From the upload to its cost curves: {upload(visitor, tables.as_csv(make())):.1f} s." if make else ""
    data = dict(parse_qsl(urlsplit(visitor.page.url).query))["data"]
    empties, floors, times = [arrive(browser, empty) for empty in empty_urls], [], {}
    for view in VIEWS:
        floors.append([median_time(empty, empty.main.locator("input"), retype) for empty in empties])
        for label, time in time_page(visitor, f"/{view}{'&' if '?' in view else '?'}data={data}"):
            if not math.isnan(time):
                times[f"/{view} {label}"] = time
    for each in *empties, visitor:
        each.page.context.close()
    stock, tuned = map(statistics.median, zip(*floors, strict=True))
    summary = {"The middle control": statistics.median(times.values()), "An empty page with our settings": tuned}
    print_table(
        f"{name}. An empty page redraws in {stock:.0f} ms.{uploading}",
        [f"{len(times)} controls", "From a change to the redrawn page", "Over the empty page's"],
        [[label, f"{time:.0f} ms", f"{time / stock:.2f}×"] for label, time in (times | summary).items()],
    )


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
            "First load, on this computer",
            ["linreg", "Empty page", "Ratio"],
            [[f"{ours:.0f} ms", f"{floor:.0f} ms", f"{ours / floor:.2f}×"]],
        )
        for name in names:
            time_table(browser, app.url, [stock.url, empty.url], name)


if __name__ == "__main__":
    main(tuple(name for name in TABLES if name.startswith(tuple(sys.argv[1:]))))
