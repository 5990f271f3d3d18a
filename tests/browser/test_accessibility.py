"""axe-core finds nothing serious in the components that are ours, on any page, in either theme."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from pages.ui.menu import TITLES, path_of

OURS = ".stHtml, .stBidiComponent, #lr-meaning"
ADDRESSES = [
    *(f"/{path_of(page)}?scaling=zscore" for page in TITLES),
    "/?lesson=rates",
    "/?lesson=rates&guess=1",
    "/?question=Why&hide=1&unknown=1",
]


def serious_faults(page):
    results = Axe().run(page, OURS, {"resultTypes": ["violations"]}).response
    return [
        f"{fault['id']}: {node['html'][:150]} {node['failureSummary']}"
        for fault in results["violations"]
        for node in fault["nodes"]
        if node["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_nothing_serious_is_found(arrive, theme):
    visitor, faults = arrive(color_scheme=theme).open("/?data=cars"), []
    for address in ADDRESSES:
        visitor.page.evaluate("window.before = document.querySelector('[data-testid=stMain]').textContent")
        visitor.move_to(address)
        visitor.page.wait_for_function("document.querySelector('[data-testid=stMain]').textContent !== before")
        visitor.settled().page.wait_for_function(
            "!document.querySelector('.lr-chart:not(:has(.main-svg)):not([hidden])')?.offsetWidth"
        )
        faults += [f"{address} {fault}" for fault in serious_faults(visitor.page)]
    assert not faults, "\n".join(faults)
