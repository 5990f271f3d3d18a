"""The Optimisers page's controls in a real browser, each in turn with the landing page's of the same kind.

Every change is to settings that its page has not yet shown, but for the switches and the landing page's later menus.
"""

import statistics
import sys
from collections.abc import Iterator
from itertools import count

from benchmarks import tables
from benchmarks.controls import RATES, Act, arrive, choosing, clicking, elapsed, timed, typing, upload
from benchmarks.timing import print_table
from tests.browser.visitor import Visitor
from tests.server import chromium, streamlit_server

TABLES = {"Ames": None, "1,000,000 × 20": (1_000_000, 20)}
REPEATS = 9
OTHER_SCALINGS = 3


def clicking_the_map(visitor: Visitor, turn: int) -> None:
    visitor.chart("momentum-map").locator(".nsewdrag").click(position={"x": 120 + 15 * turn, "y": 100}, force=True)


LANDING: dict[str, Act] = {"rates": RATES, "box": typing("Iterations", "1{:03}"), "menu": choosing("Scaling")}
# By view: each control, and the landing page's that it is set beside.
VIEWS: dict[str, list[tuple[str, Act, str]]] = {
    "The race": [
        ("steps", typing("Steps", "5{:02}"), "box"),
        ("scaling", choosing("Scaling"), "menu"),
        ("axis", clicking("Count passes over the data", "Count steps"), "box"),
        ("own run", clicking("Add your own run"), "box"),
        ("own rate", typing("Rate α", "0.{}"), "rates"),
        ("own batch size", typing("Batch size", "{}", 30), "box"),
    ],
    "One optimiser": [
        ("optimiser", choosing("Optimiser"), "menu"),
        ("rates", RATES, "rates"),
        ("batch size", typing("Batch size", "{}", 20), "box"),
        ("steps", typing("Steps", "{}", 520), "box"),
    ],
    "α and β": [("click", clicking_the_map, "box"), ("β", typing("Momentum β", "0.{}"), "box")],
    "Noise": [
        ("steps", typing("Steps", "1{:03}"), "box"),
        ("rate", typing("Rate α", "0.00{}"), "rates"),
        ("batch followed", choosing("Follow"), "menu"),
    ],
}


def time_page(visitor: Visitor, landing: Visitor) -> Iterator[list[str]]:
    visitor.go("Optimisers")
    landing_turns = count()
    for view, controls in VIEWS.items():
        if view != "The race":
            clicking(view)(visitor, 0)
        yield [f"{view}: first opening", f"{elapsed(visitor):.0f} ms", "", ""]
        for name, act, kind in controls:
            turns = range(OTHER_SCALINGS if kind == "menu" else REPEATS)
            pairs = [(timed(visitor, act, turn), timed(landing, LANDING[kind], next(landing_turns))) for turn in turns]
            ours, peers = map(statistics.median, zip(*pairs, strict=True))
            yield [f"{view}: {name}", f"{ours:.0f} ms", f"{peers:.0f} ms", f"{ours / peers:.2f}×"]
            if kind == "menu":
                timed(landing, LANDING[kind], 0)  # back to z-scores
            if name == "scaling":
                timed(visitor, act, 0)


def main(names: tuple[str, ...] = tuple(TABLES)) -> None:
    with streamlit_server() as app, chromium() as browser:
        for name in names:
            visitors = arrive(browser, app.url, "/?data=houses"), arrive(browser, app.url, "/?data=houses")
            if size := TABLES[name]:
                content = tables.as_csv(tables.numbers(*size))
                for visitor in visitors:
                    upload(visitor, content)
            print_table(name, ["Control", "To the redrawn page", "The landing page's", "Ratio"], time_page(*visitors))
            for visitor in visitors:
                visitor.page.context.close()


if __name__ == "__main__":
    main(tuple(name for name in TABLES if name.startswith(tuple(sys.argv[1:]) or "")))
