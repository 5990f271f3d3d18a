"""What is dragged or played draws what the module works out, and ends up in the link."""

import re
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

import linreg
from linreg.charts.motion import CONTOURS, ERRORS
from linreg.course.line import Guess
from tests.browser.hand import Finger, Mouse, drawn, spot, traces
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
    traces(visitor.chart("cost-curves"))  # which waits for the drawing
    return figures_in(visitor.page.locator(".lr-slider-text").inner_text())[0]


def check_the_sliders_run(visitor, steps=30):
    """Its cost curve and its model are those of a plain loop."""
    alpha = rate_shown(visitor)
    w, b, costs = plain_loop(Z, PROBLEM.y, alpha, steps)
    x, y = drawn(visitor.chart("cost-curves"))
    assert x == approx(np.arange(steps + 1)) and y[1:] == approx(costs, rel=1e-5)
    x, y = drawn(visitor.chart("model"))
    assert y == approx(w * (x - PROBLEM.X.mean()) / PROBLEM.X.std() + b, abs=0.01)
    return alpha


def messages_from(visitor):
    sent = []
    visitor.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    return sent


def rate_slider(visitor):
    return visitor.page.get_by_role("slider", name="learning rate")


def headline(visitor):
    return visitor.page.locator(".lr-lead h1:visible")


@pytest.mark.parametrize(("screen", "hand"), [(DESK, Mouse), (PHONE, Finger)])
def test_the_pictures_and_the_words_follow_the_hand(arrive, screen, hand):
    visitor = arrive(**screen)
    sent, slider = messages_from(visitor), rate_slider(visitor)
    hand = hand(visitor.open(RATES).page)
    before, words_before = check_the_sliders_run(visitor), headline(visitor).inner_text()
    sent.clear()
    hand.drag(spot(slider, 0.5), spot(slider, 0.77))
    alpha = check_the_sliders_run(visitor)
    assert before < 0.5 < alpha < 1.6 and not sent
    words = linreg.explain(linreg.sweep(SCALED, [0.01, 0.3, 2.2, alpha], 30)).lead
    assert headline(visitor).inner_text() == words != words_before
    assert figures_in(visitor.page.locator("[data-follows='0']").inner_text()) == [alpha]
    hand.release()
    assert in_link(visitor, "try_rate") == [alpha] and sent
    expect(visitor.page.locator(".lr-lead h1")).to_have_text([words])
    assert check_the_sliders_run(visitor) == alpha
    assert visitor.main.evaluate("main => main.scrollWidth <= main.clientWidth")


def test_a_click_right_after_a_release_loses_nothing(arrive):
    visitor = arrive(**DESK)
    visitor.page.add_init_script("""
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (data) { setTimeout(send.bind(this, data.slice()), 300); };
    """)
    slider, mouse = rate_slider(visitor.open(RATES)), Mouse(visitor.page)
    mouse.drag(spot(slider, 0.5), spot(slider, 0.77))
    alpha = rate_shown(visitor)
    mouse.release()
    visitor.press("Keep this rate")
    expect(visitor.box("Learning rates to compare")).to_have_value(f"0.01, 0.3, {alpha:g}, 2.2")

    visitor.settled()
    slider.press("ArrowRight")  # the server hears of a key only after a pause
    later = rate_shown(visitor)
    visitor.go("Scaling").go("Learning rates")
    assert later > alpha and in_link(visitor, "try_rate") == [later]

    slider.press("ArrowRight")
    latest = rate_shown(visitor)
    visitor.go("Lessons").go("Learning rates")  # by a menu that drops down
    assert latest > later and in_link(visitor, "try_rate") == [latest]


def test_the_rate_by_keyboard_by_link_and_by_back(arrive):
    visitor = arrive(**DESK).open(f"{RATES}&try_rate=0.123")
    assert check_the_sliders_run(visitor) == 0.123
    slider = rate_slider(visitor)
    for _ in range(3):
        slider.press("ArrowRight")
    alpha = check_the_sliders_run(visitor)
    assert 0.123 < alpha < 0.3
    expect(visitor.page).to_have_url(re.compile(f"try_rate={alpha}"))
    visitor.settled().page.go_back()
    expect(slider).to_have_attribute("aria-valuetext", re.compile("α = 0.123 "))
    assert check_the_sliders_run(visitor.settled()) == 0.123


def test_the_player_moves_both_charts_and_gives_way_to_a_drag(arrive):
    visitor = arrive(**DESK).open("/?features=size&alphas=0.01,0.3&iters=500&try_rate=1.5")
    costs, says, mouse = visitor.chart("cost-curves"), visitor.page.locator(".lr-player-text"), Mouse(visitor.page)
    expect(says).to_have_text("Step 500 of 500")
    for _ in range(4):
        visitor.page.get_by_role("button", name="Step", exact=True).click()
    expect(says).to_have_text("Step 3 of 500")
    assert check_the_sliders_run(visitor, 3) == 1.5
    assert drawn(costs, 1)[1, 1:] == approx(plain_loop(Z, PROBLEM.y, 0.3, 3)[2])
    expect(costs).not_to_contain_text(" steps")  # nothing gives the end away

    visitor.press("Play")
    expect(says).not_to_have_text("Step 3 of 500")
    visitor.press("Pause")
    paused = says.inner_text()
    visitor.page.wait_for_timeout(500)
    assert says.inner_text() == paused
    scrubber = visitor.page.get_by_role("slider", name="Step shown")
    mouse.drag(spot(scrubber, 0.3), spot(scrubber, 0.9))
    mouse.release()
    assert drawn(costs, 0)[0, -1] == figures_in(says.inner_text())[0] < 500
    visitor.press("Play")
    expect(says).to_have_text("Step 500 of 500")
    expect(costs).to_contain_text(" steps")

    scrubber.press("Home")
    assert drawn(costs).shape == (2, 1)
    mouse.drag(spot(rate_slider(visitor), 0.5), spot(rate_slider(visitor), 0.3))
    assert drawn(costs)[0, -1] == 500


_FAULTS = """() => {
  const boxes = selector => [...document.querySelectorAll(selector)].flatMap(each => (
    [...each.getClientRects()].map(box => ({ box, name: each.textContent.slice(0, 30) }))
  ));
  const meet = ({ box: one }, { box: other }) => (
    one.left < other.right && other.left < one.right && one.top + 1 < other.bottom && other.top + 1 < one.bottom
  );
  const clashes = (ones, others) => ones.flatMap(one => (
    others.filter(other => one !== other && meet(one, other)).map(other => `${one.name} covers ${other.name}`)
  ));
  const labels = boxes(".lr-scale span"), texts = document.querySelectorAll(".lr-chart text, .lr-chart tspan");
  return [
    ...clashes(labels, [...labels, ...boxes(".lr-slider-line span")]),
    ...clashes(boxes(".lr-slider, .lr-player"), boxes(".lr-chart")),
    ...labels.filter(({ box }) => box.left < 0 || box.right > innerWidth).map(({ name }) => `${name} is cut off`),
    ...[...texts].filter(text => parseFloat(getComputedStyle(text).fontSize) < 14).map(text => text.outerHTML),
  ];
}"""


def test_no_words_are_covered_or_small(arrive):
    visitor = arrive(**PHONE).open("/?data=cars")
    for address, chart in {
        "/?scaling=none&try_rate=0.3": "cost-curves",
        "/polynomial?data=cars": "polynomial",
        "/line?data=cars": ERRORS,
        "/regularisation?data=cars": "penalty-errors",
    }.items():
        visitor.move_to(address).chart(chart)
        for width, height in (390, 664), (640, 480):
            visitor.settled().page.set_viewport_size({"width": width, "height": height})
            traces(visitor.chart(chart))
            assert visitor.page.evaluate(_FAULTS) == []


def check_the_line(visitor):
    """Both charts and the readouts show one line, whose w and b are returned, in the chart's own units."""
    (w,), (b,) = drawn(visitor.chart(CONTOURS))
    x, y = drawn(visitor.chart(ERRORS))
    assert y == approx(w * x + b, abs=1e-6)
    cost = linreg.compute_cost(PROBLEM.X, PROBLEM.y, [w], b)
    shown = [figures_in(text)[0] for text in visitor.page.locator(".lr-readouts dd").all_inner_texts()]
    assert shown == approx([cost, w, b], rel=1e-3, abs=1e-9)
    return w, b


def line_in_link(visitor):
    return Guess.from_ends(PROBLEM.scaled("none"), *in_link(visitor, "line"))


def test_a_finger_drags_a_line_by_its_end_and_by_its_dot(arrive):
    visitor = arrive(**PHONE)
    sent = messages_from(visitor)
    page = visitor.open("/line?data=houses").page
    hand = Finger(page)
    assert check_the_line(visitor) == approx((0, PROBLEM.y.mean() - PROBLEM.y.std()), abs=1e-6)
    for name, by in ("The line's right end", [0, -70]), ("The whole line", [0, -20]), ("The dot in the bowl", [15, 15]):
        handle, address = page.get_by_role("button", name=name), page.url
        handle.evaluate("handle => handle.scrollIntoView({block: 'center'})")
        start = spot(handle)
        sent.clear()
        hand.drag(start, start + by)
        line, words = check_the_line(visitor), headline(visitor).inner_text()
        assert spot(handle) == approx(start + by, abs=1.5) and not sent
        hand.release()
        expect(page).not_to_have_url(address)
        guess = line_in_link(visitor)
        assert (guess.w, guess.b) == approx(line) and guess.finding.lead == words
        expect(page.locator(".lr-lead h1")).to_have_text([words])
    assert visitor.main.evaluate("main => main.scrollWidth <= main.clientWidth")


def test_descent_takes_over_from_a_line_which_can_then_be_dragged_again(arrive):
    visitor = arrive(**DESK).open("/line?line_rate=1.5&line_iters=12")
    page, mean, std = visitor.page, PROBLEM.X.mean(), PROBLEM.X.std()
    end = page.get_by_role("button", name="The line's right end")
    for _ in range(4):
        end.press("ArrowUp")
    w, b = check_the_line(visitor)
    assert w > 0 and (line_in_link(visitor).w, line_in_link(visitor).b) == approx((w, b))

    def after(steps):
        (scaled_w,), scaled_b, _ = plain_loop(Z, PROBLEM.y, 1.5, steps, ([w * std], b + w * mean))
        return scaled_w / std, scaled_b - scaled_w * mean / std

    page.get_by_role("button", name="Step", exact=True).click()
    assert check_the_line(visitor) == approx(after(1))
    visitor.press("Let gradient descent fit it")
    expect(page.locator(".lr-player-text")).to_have_text("Step 12 of 12")
    arrived = check_the_line(visitor)
    assert arrived == approx(after(12))

    mouse, start = Mouse(page), spot(end)
    mouse.drag(start, start + np.array([0, 30]))
    moved, left = check_the_line(visitor), PROBLEM.X.min()
    assert spot(end) == approx(start + np.array([0, 30]), abs=1.5)
    assert moved[0] < arrived[0] and moved[0] * left + moved[1] == approx(arrived[0] * left + arrived[1], abs=0.1)
    mouse.release()
    expect(page.locator(".lr-player-text")).to_have_text("Step 0 of 12")


def test_letting_a_run_finish_takes_the_line_to_the_best_one(arrive):
    visitor = arrive(**DESK).open("/line?line_rate=0.5&line_iters=3")
    visitor.press("Let gradient descent fit it").sees("Step 3 of 3")
    visitor.press("Let it finish")
    expect(visitor.page.locator(".lr-player-text")).to_have_text(re.compile(r"Step (?!3 )(\d+) of \1$"))
    assert check_the_line(visitor) == approx(np.polyfit(PROBLEM.X[:, 0], PROBLEM.y, 1), rel=0.02, abs=1)
