"""What is dragged or played draws what the module works out, and ends up in the link."""

import re
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

import linreg
from linreg.course.line import Guess
from tests.browser.hand import Finger, Mouse, drawn, spot
from tests.oracles import figures_in, plain_loop, scale_by_hand

PROBLEM = linreg.Problem.from_table(linreg.sample("houses"), "price", ["size (sq ft)"])
SCALED, Z = PROBLEM.scaled("zscore"), scale_by_hand(PROBLEM.X, "zscore")
RATES = "/?features=size&alphas=0.01,0.3,2.2&iters=30"
DESK = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}


def in_link(visitor, name):
    expect(visitor.page).to_have_url(re.compile(f"[?&]{name}="))
    return [float(part) for part in parse_qs(urlsplit(visitor.settled().page.url).query)[name][0].split(",")]


def rate_shown(visitor):
    visitor.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return figures_in(visitor.page.locator(".lr-slider-text").inner_text())[0]


def check_the_sliders_run(visitor, steps=30):
    alpha = rate_shown(visitor)
    w, b, costs = plain_loop(Z, PROBLEM.y, alpha, steps)
    x, y = drawn(visitor.chart("cost-curves"))
    assert x == approx(np.arange(steps + 1), abs=0.02) and y[1:] == approx(costs, abs=10)
    assert drawn(visitor.chart("descent-paths"))[:, -1] == approx([w[0], b], abs=0.2)
    return alpha


def messages_from(visitor):
    sent = []
    visitor.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    return sent


@pytest.mark.parametrize(("screen", "hand"), [(DESK, Mouse), (PHONE, Finger)])
def test_the_rate_follows_the_hand_and_is_kept(arrive, screen, hand):
    visitor = arrive(**screen)
    sent, slider = messages_from(visitor), visitor.page.get_by_role("slider", name="Learning rate")
    hand = hand(visitor.open(RATES).page)
    before = check_the_sliders_run(visitor)
    sent.clear()
    hand.drag(spot(slider, 0.5), spot(slider, 0.83))
    alpha = check_the_sliders_run(visitor)
    assert before < 1 < alpha < 2 and not sent
    expect(slider).to_have_attribute("aria-valuetext", re.compile("zig-zags"))
    hand.release()
    assert in_link(visitor, "try_rate") == [alpha] and sent
    visitor.press("Keep this rate")
    expect(visitor.box("Learning rates α")).to_have_value(f"0.01, 0.3, {alpha}, 2.2")
    assert check_the_sliders_run(visitor.settled()) == alpha
    assert visitor.main.evaluate("main => main.scrollWidth <= main.clientWidth")


def test_the_rate_by_keyboard_by_link_and_by_back(arrive):
    visitor = arrive(**DESK).open(f"{RATES}&try_rate=0.123")
    assert check_the_sliders_run(visitor) == 0.123
    slider = visitor.page.get_by_role("slider", name="Learning rate")
    for _ in range(3):
        slider.press("ArrowRight")
    alpha = check_the_sliders_run(visitor)
    assert 0.123 < alpha < 0.2
    expect(visitor.page).to_have_url(re.compile(f"try_rate={alpha}"))
    visitor.settled().page.go_back()
    expect(slider).to_have_attribute("aria-valuetext", re.compile("α = 0.123 "))

    # Hovering reads the moved curve, and it stays in place through a zoom.
    chart = visitor.settled().chart("cost-curves")
    area = chart.locator(".nsewdrag")
    Mouse(visitor.page).drag(spot(area, 0.1) - [0, 90], spot(area, 0.6) + np.array([0, 110]))
    visitor.page.mouse.up()
    visitor.page.wait_for_function("chart => chart.layout.xaxis.range[1] < 25", arg=chart.element_handle())
    check_the_sliders_run(visitor)
    area.hover()
    visitor.page.wait_for_function("chart => chart.data.at(-1).y?.length === 31", arg=chart.element_handle())
    assert chart.evaluate("chart => chart.data.at(-1).y")[1:] == approx(plain_loop(Z, PROBLEM.y, 0.123, 30)[2])
    slider.press("End")
    expect(slider).to_have_attribute("aria-valuetext", re.compile("diverges"))


def test_the_player_moves_both_panels_and_says_when_it_skips(arrive):
    visitor = arrive(**DESK).open("/?features=size&alphas=0.01,0.3&iters=1000&try_rate=1.5")
    costs, says = visitor.chart("cost-curves"), visitor.page.locator(".lr-player-text")
    for part in costs, visitor.chart("descent-paths"), visitor.page.locator(".lr-player"):
        box = part.bounding_box()
        assert box["y"] + box["height"] <= 720
    for _ in range(4):
        visitor.page.get_by_role("button", name="Step", exact=True).click()
    expect(says).to_have_text("Step 3 of 1,000")
    assert check_the_sliders_run(visitor, 3) == 1.5
    assert drawn(costs, 1)[1, 1:] == approx(plain_loop(Z, PROBLEM.y, 0.3, 3)[2], abs=10)
    assert drawn(visitor.chart("descent-paths"), part="dots").shape == (2, 4)
    expect(costs.locator(".scatterlayer .trace:visible")).to_have_count(0)  # nothing gives the end away
    expect(costs.locator(".lr-sheet", has_text=" steps")).to_have_count(0)

    visitor.press("Play")
    expect(says).not_to_have_text("Step 3 of 1,000")
    visitor.press("Pause")
    paused = says.inner_text()
    visitor.page.wait_for_timeout(500)
    assert says.inner_text() == paused
    scrubber = visitor.page.get_by_role("slider", name="Step shown")
    Mouse(visitor.page).drag(spot(scrubber, 0.3), spot(scrubber, 0.9))
    visitor.page.mouse.up()
    expect(says).to_contain_text("skipping")
    assert drawn(costs, 0)[0, -1] == approx(figures_in(says.inner_text())[0], abs=0.5)
    visitor.press("Play")
    expect(says).to_contain_text("Step 1,000 of 1,000")
    expect(costs.locator(".lr-sheet", has_text=" steps")).to_have_count(1)


def check_the_three_panels(visitor):
    """They and the readouts all show one line, whose w and b are returned."""
    (w,), (b,) = drawn(visitor.chart("line-contours"), part="dots")
    cost = linreg.compute_cost(Z, PROBLEM.y, [w], b)
    slope = np.mean((w * Z[:, 0] + b - PROBLEM.y) * Z[:, 0])
    outlines = visitor.chart("line-misses").locator(".lr-sheet [data-trace='2'] path").get_attribute("d")
    for outline in outlines.split("M")[1:]:
        corners = np.array([corner.split(",") for corner in outline.split("L")], dtype=float)
        side = abs(corners[1, 1] - corners[0, 1])
        assert abs(np.diff(corners, axis=0)) == approx(np.array([[0, side], [side, 0]] * 2), abs=0.5)  # a square
    x, y = drawn(visitor.chart("line-misses"))
    assert y == approx(w * (x - PROBLEM.X.mean()) / PROBLEM.X.std() + b, abs=2)
    assert drawn(visitor.chart("line-slice"), part="dots")[:, 0] == approx([w, cost], rel=5e-3, abs=0.2)
    run, rise = np.diff(drawn(visitor.chart("line-slice"), -2))[:, 0]
    assert rise / run == approx(slope, abs=0.3)
    shown = [figures_in(text)[0] for text in visitor.page.locator(".lr-readouts dd").all_inner_texts()]
    assert shown == approx([cost, SCALED.min_cost, w, b, slope], rel=5e-3, abs=0.2)
    return w, b


@pytest.mark.parametrize(("screen", "hand"), [(DESK, Mouse), (PHONE, Finger)])
def test_a_line_is_dragged_by_its_end_and_by_its_dot(arrive, screen, hand):
    visitor = arrive(**screen)
    sent = messages_from(visitor)
    page = visitor.open("/line?data=houses").page
    hand = hand(page)
    assert check_the_three_panels(visitor) == approx((0, PROBLEM.y.mean() - PROBLEM.y.std()), abs=0.2)
    for name, by in ("The line's right end", [0, -70]), ("The whole line", [0, -20]), ("The dot in the bowl", [25, 15]):
        handle, address = page.get_by_role("button", name=name), page.url
        start = spot(handle)
        sent.clear()
        hand.drag(start, start + by)
        line = check_the_three_panels(visitor)
        assert spot(handle) == approx(start + by, abs=1.5) and not sent
        hand.release()
        expect(page).not_to_have_url(address)
        guess = Guess.from_ends(SCALED, *in_link(visitor, "line"))
        assert (guess.w, guess.b) == approx(line, abs=0.2)
        visitor.sees(guess.finding.lead)
    assert visitor.main.evaluate("main => main.scrollWidth <= main.clientWidth")


def test_descent_takes_over_from_a_line_moved_by_keys(arrive):
    visitor = arrive(**DESK).open("/line?line_rate=1.5")
    w, b = check_the_three_panels(visitor)
    for _ in range(4):
        visitor.page.get_by_role("button", name="The dot on the slice").press("ArrowLeft")
    start = check_the_three_panels(visitor)
    assert start[0] < w - 5 and start[1] == approx(b, abs=0.2)
    visitor.sees(Guess.from_ends(SCALED, *in_link(visitor, "line")).finding.lead)
    for step in 1, 2:
        visitor.page.get_by_role("button", name="Step", exact=True).click()
        w, b, _ = plain_loop(Z, PROBLEM.y, 1.5, step, ([start[0]], start[1]))
        assert check_the_three_panels(visitor) == approx((w[0], b), abs=0.3)
    visitor.press("Let descent take over")
    expect(visitor.page.locator(".lr-player-text")).to_have_text("Step 50 of 50")
    assert check_the_three_panels(visitor) == approx(SCALED.minimum[::-1], abs=0.2)
    visitor.press("Show the best line").sees("as good as the best")
    expect(visitor.page.locator(".lr-readouts dd").last).to_have_text("0")
