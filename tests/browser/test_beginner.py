"""A beginner's first tasks, done from the bare address with only what the first screen offers."""

import re

import pytest
from playwright.sync_api import expect
from pytest import approx

from tests.browser.hand import Finger, Mouse, drawn, spot, traces
from tests.oracles import figures_in, sample_problem, scale_by_hand, steps_by_loop

HOUSES = sample_problem("houses")
Z = scale_by_hand(HOUSES.X, "zscore")
DESK = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


def in_view(*parts):
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(("screen", "hand"), [(DESK, Mouse), (PHONE, Finger)])
def test_finding_three_kinds_of_rate_and_seeing_why_scaling_helps(arrive, screen, hand):
    visitor = arrive(**screen).open("/")
    page, hand = visitor.page, hand(visitor.page)
    headline, says = page.locator(".lr-lead h1:visible"), page.locator(".lr-slider-text")
    slider, costs, model = (
        page.get_by_role("slider", name="learning rate"),
        *map(visitor.chart, ["cost-curves", "model"]),
    )
    its_row = page.get_by_role("row").filter(has_text="(slider)")

    def drag_to(share, verdict):
        """Holds the slider there, and gives its rate and the model's mean error."""
        in_view(headline, costs, slider)
        before = spot(slider, share)
        hand.drag(spot(slider), before)
        expect(says).to_contain_text(verdict)
        assert spot(slider, share) == approx(before, abs=1)  # the words above it have not pushed it away
        real, predicted = drawn(model)
        return figures_in(says.inner_text())[0], (predicted - real).mean()

    def let_go(alpha):
        held = headline.inner_text()
        hand.release()
        expect(page).to_have_url(re.compile(f"try_rate={alpha:g}"))
        assert visitor.settled() and headline.inner_text() == held

    alpha, error = drag_to(0.8, "converges in")
    (needed,) = steps_by_loop(Z, HOUSES.y, [alpha], 50)
    assert figures_in(headline.inner_text()) == [alpha, needed] and needed < 37 and abs(error) < 10
    expect(its_row).to_contain_text(f"{alpha} (slider)converged{needed:.0f}")
    let_go(alpha)

    alpha, error = drag_to(0.05, "has not finished")
    assert figures_in(says.inner_text())[-1] == steps_by_loop(Z, HOUSES.y, [alpha], 5000)[0] > 1000
    assert figures_in(headline.inner_text()) == [0.3, 37] and error < -100
    let_go(alpha)

    alpha, _ = drag_to(0.95, "diverges")
    assert drawn(costs)[1, -1] > drawn(costs)[1, 0] and "off the chart" in traces(model)[-2]["text"][1]
    expect(its_row).to_contain_text("diverged")
    let_go(alpha)

    if screen is PHONE:
        page.get_by_test_id("stExpandSidebarButton").click()
        page.get_by_test_id("stSidebar").get_by_role("link", name="Scaling").click()
    else:
        visitor.go("Scaling")
    visitor.sees("Without scaling, gradient descent needs about 97 million steps. With z-scores it needs 12.")
    features, choice = visitor.chart("before-and-after"), page.get_by_text("Divide by max").first
    in_view(headline, features, choice)
    before, after = (bars["x"] for bars in traces(features))
    assert max(before) / min(before) > 1000 and max(after) / min(after) < 10
    choice.click()
    expect(headline).to_contain_text("With max scaling it needs 1,117.")
    expect(visitor.chart("scaling-effect")).to_contain_text("Divide by max takes 1,117 steps")
    assert visitor.main.evaluate("main => main.scrollWidth <= main.clientWidth")
