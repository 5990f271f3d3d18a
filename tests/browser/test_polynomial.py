"""A beginner's task: from the bare address, fit a curve."""

import numpy as np
import pytest
from playwright.sync_api import expect

from linreg.course import teaching_curve
from tests.browser.hand import Finger, Mouse, drawn, spot


@pytest.mark.parametrize("is_phone", [False, True])
def test_a_beginner_fits_a_curve(arrive, is_phone):
    visitor = arrive(**{"viewport": {"width": 390, "height": 664}, "has_touch": True} if is_phone else {}).open("/")
    page = visitor.page
    if is_phone:
        page.get_by_test_id("stExpandSidebarButton").tap()
    visitor.press("Polynomial", "link").sees("Degree 2 is a good choice")
    if is_phone:
        page.touchscreen.tap(385, 60)  # beside the menu, which shuts it
        expect(page.get_by_test_id("stSidebar")).not_to_be_in_viewport()
    chart, slider = visitor.chart("polynomial"), page.get_by_role("slider", name="Drag the degree")
    headline, hand = page.locator("h1:visible"), Finger(page) if is_phone else Mouse(page)
    for part in headline, chart, slider:
        expect(part).to_be_in_viewport(ratio=0.95)

    hand.drag(spot(slider, 0.08), spot(slider, 0.0))
    expect(headline).to_have_text("Degree 1 is too low: a straight line cannot follow the points.")
    x, line = drawn(chart, 1)
    assert line == pytest.approx(np.polynomial.Polynomial.fit(*teaching_curve("1 + x²", 20, 0.1), 1)(x), abs=0.01)
    hand.release()
    visitor.press("Use degree 2").sees("Degree 2 is a good choice")


def test_the_menu_shows_a_table_once_one_has_been_chosen(arrive):
    visitor = arrive().open("/").go("Polynomial").press("My table", "radio").sees("from powers of size")
    visitor.go("Data").go("Polynomial").sees("from powers of size")
    arrive().open("/?data=houses").go("Polynomial").sees("from powers of size")
