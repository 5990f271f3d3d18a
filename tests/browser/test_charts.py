"""What we paint matches what Plotly draws, and a chart can be hovered, reset, printed and saved."""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect
from pytest import approx

import linreg
from tests.browser.hand import Mouse, drawn, spot
from tests.oracles import figures_in, plain_loop, scale_by_hand

PROBLEM = linreg.Problem.from_table(linreg.sample("houses"), "price", ["size (sq ft)"])
_PLACE = """(chart, [x, y]) => {
  const {xaxis, yaxis} = chart._fullLayout, corner = chart.getBoundingClientRect();
  return [corner.left + xaxis._offset + xaxis.d2p(x), corner.top + yaxis._offset + yaxis.d2p(y)];
}"""


def hovered(visitor, chart, x, y):
    def label_after_a_nudge():
        across, up = chart.evaluate(_PLACE, [x, y])
        visitor.page.mouse.move(across - 1, up)
        visitor.page.mouse.move(across, up)
        visitor.page.wait_for_timeout(100)
        return chart.locator(".hovertext text.nums").all_text_contents()

    return next(labels[0] for labels in (label_after_a_nudge() for _ in range(50)) if labels)


def pixels_of(picture):
    return np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"), dtype=int)


def coloured(picture):
    """Which pixels are not white, grey or black."""
    return np.ptp(pixels_of(picture), axis=2) > 40


def share_far_from(pixels, others):
    """Of these pixels, the share that have none of the others within three."""
    near = np.any([np.roll(others, (up, across), (0, 1)) for up in range(-3, 4) for across in range(-3, 4)], axis=0)
    return (pixels & ~near).sum() / pixels.sum()


def canvas(chart, name):
    return chart.locator(f"xpath=../canvas[@class='lr-{name}']")


def x_range(chart):
    return chart.evaluate("chart => chart.layout.xaxis.range")


def saved_picture(visitor, chart):
    with visitor.page.expect_download() as caught:
        chart.get_by_role("button", name="Save as a picture").click()
    return caught.value.path().read_bytes()


def test_a_cloud_is_painted_hovered_and_saved(arrive):
    visitor = arrive().open("/data?data=houses&column=size")
    chart = visitor.chart("feature-and-target")
    dearest = PROBLEM.X[PROBLEM.y.argmax(), 0], PROBLEM.y.max()
    expect(canvas(chart, "clouds")).to_be_visible()
    assert chart.locator(".point").count() <= 1
    label = hovered(visitor, chart, *dearest)
    assert "4316" in label.replace(",", "") and "755" in label
    visitor.page.mouse.move(0, 0)
    expect(chart.locator(".hovertext")).to_have_count(0)
    across, up = chart.evaluate(_PLACE, dearest)
    for offset, is_painted in (0, True), (12, False):
        patch = visitor.page.screenshot(clip={"x": across + offset - 2, "y": up - 2, "width": 4, "height": 4})
        assert (pixels_of(patch).min() < 230) == is_painted
    assert (pixels_of(saved_picture(visitor, chart)).min(axis=2) < 200).mean() > 0.02

    by_day = "day,sales\n" + "".join(f"{np.datetime64('2020-01-01') + day},{day + day % 7}\n" for day in range(400))
    visitor.upload(by_day.encode()).sees("400 rows")
    expect(chart.locator(".point")).to_have_count(400)
    expect(canvas(chart, "clouds")).to_be_hidden()


def test_what_is_painted_in_a_drag_is_what_plotly_draws_after_it(arrive):
    visitor = arrive().open("/?features=size&alphas=0.01,0.03&iters=30&try_rate=0.3")
    charts, mouse = [visitor.chart("cost-curves"), visitor.chart("model")], Mouse(visitor.page)
    for name, share in ("learning rate", 0.85), ("Step shown", 0.2):
        control = visitor.page.get_by_role("slider", name=name)
        before = coloured(charts[0].screenshot())
        mouse.drag(spot(control), spot(control, share))
        expect(canvas(charts[0], "moving")).to_be_visible()
        painted = [coloured(chart.screenshot()) for chart in charts]
        mouse.release()
        expect(canvas(charts[0], "moving")).to_be_hidden()
        visitor.settled()
        for chart, held in zip(charts, painted, strict=True):
            still = coloured(chart.screenshot())
            assert share_far_from(held, still) < 0.02 and share_far_from(still, held) < 0.02
        assert share_far_from(before, painted[0]) > 0.1

    # The player is still at an early step, and so is the saved picture: its right half holds no curve.
    picture = coloured(saved_picture(visitor, charts[0]))
    assert picture[:, :1000].any() and not picture[:, 1000:].any()
    visitor.page.get_by_role("slider", name="Step shown").press("End")
    costs = plain_loop(scale_by_hand(PROBLEM.X, "zscore"), PROBLEM.y, 0.01, 30)[2]
    assert drawn(charts[0], 0)[1, 1:] == approx(costs)
    assert figures_in(hovered(visitor, charts[0], 20, costs[19]).removeprefix("step 20")) == approx([costs[19]], 1e-5)
    assert coloured(saved_picture(visitor, charts[0]))[:, 1000:].any()


def test_reset_and_a_double_click_go_back_to_the_present_figure(arrive):
    visitor = arrive().open("/?data=houses&iters=30")
    chart, mouse = visitor.chart("cost-curves"), Mouse(visitor.page)
    visitor.move_to("/?data=penguins&iters=500").sees("Step 500 of 500")
    drawn(chart)
    whole, area = chart.evaluate("chart => [chart.layout.xaxis.range, chart.layout.yaxis.range]"), ".nsewdrag"
    assert whole[0][1] > 500
    for reset in chart.locator(area).dblclick, chart.get_by_role("button", name="Reset the axes").click:
        mouse.drag(spot(chart.locator(area), 0.1) - [0, 60], spot(chart.locator(area), 0.5) + np.array([0, 60]))
        mouse.release()
        visitor.page.wait_for_function("chart => chart.layout.xaxis.range[1] < 300", arg=chart.element_handle())
        visitor.page.get_by_role("button", name="Step", exact=True).click()
        assert drawn(chart, 0).shape[1] < 3 and x_range(chart)[1] < 300  # the zoom outlasts a step
        visitor.page.wait_for_timeout(400)  # or Plotly counts the drag as a click
        reset(force=True)
        visitor.page.wait_for_function("chart => chart.layout.xaxis.range[1] > 500", arg=chart.element_handle())
        assert chart.evaluate("chart => [chart.layout.xaxis.range, chart.layout.yaxis.range]") == whole


def test_the_legend_is_plotlys_and_switches_a_run_off_while_it_plays(arrive):
    visitor = arrive().open("/?data=houses&alphas=0.1,0.101,0.102,0.103&iters=30")  # too close together to be labelled
    chart = visitor.chart("cost-curves")
    chart.locator(".legendtoggle").first.click()
    is_off = "chart => chart.data.filter(trace => trace.visible === 'legendonly').length === 1"
    visitor.page.wait_for_function(is_off, arg=chart.element_handle())
    names = chart.locator(".legendtext").all_text_contents()
    visitor.press("Play")
    expect(canvas(chart, "moving")).to_be_visible()
    assert chart.locator(".legendtext").all_text_contents() == names and chart.evaluate(is_off)


def test_charts_side_by_side_are_printed_whole(arrive):
    visitor = arrive().open("/?data=houses")
    charts = [visitor.chart("cost-curves"), visitor.chart("model")]
    # A page is laid out for paper, and printed, before any chart can be drawn again.
    visitor.page.evaluate("for (const chart of linregStage.charts.values()) chart.sizeWatcher.disconnect()")
    visitor.page.emulate_media(media="print")
    visitor.page.set_viewport_size({"width": 1000, "height": 1100})
    for chart in charts:
        box, room = chart.bounding_box(), chart.locator("xpath=../..").bounding_box()
        assert chart.evaluate("chart => chart.offsetWidth") > room["width"] + 50
        assert (box["x"], box["width"]) == approx((room["x"], room["width"]), abs=1)


def test_a_withheld_finding_is_not_sent_and_the_readers_own_words_are(arrive):
    visitor, received = arrive(), []
    visitor.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
    visitor.open("/?hide=1").upload(b"Q1: hours,best score\n1,2\n2,4.5\n3,5\n4,9\n")
    expect(visitor.chart("model").locator(".xtitle")).to_have_text("Q1: hours")
    expect(visitor.chart("model").locator(".ytitle")).to_have_text("best score")
    slider = visitor.page.get_by_role("slider", name="learning rate")
    slider.press("ArrowRight")
    expect(visitor.page.locator(".lr-slider-text")).to_be_visible()
    (alpha,) = figures_in(visitor.page.locator(".lr-slider-text").inner_text())
    assert 0 < alpha < 3

    def words_in_the_saved_picture():
        chart = visitor.chart("cost-curves")
        chart.evaluate("Plotly.downloadImage = figure => (window.saved = Plotly.toImage(figure, {format: 'svg'}))")
        chart.get_by_role("button", name="Save as a picture").click()
        return visitor.page.evaluate("async () => decodeURIComponent(await saved)")

    picture, sent = words_in_the_saved_picture(), b"".join(received)
    assert "Steps taken" in picture and "takes 1 step<" not in picture
    assert not [words for words in (b"converges in", b"lowest cost first", b"diverges", b"limit 2") if words in sent]
    visitor.press("Show the finding", "link").sees("lowest cost first")
    expect(visitor.chart("cost-curves")).to_contain_text("1 takes 1 step")
    assert "takes 1 step<" in words_in_the_saved_picture() and b"converges in" in b"".join(received)


def test_a_label_that_was_empty_is_drawn_when_it_gets_words(arrive):
    chart = arrive().open("/?data=houses").chart("model")
    for words in "", "now it has words":
        change = {"chart": "model", "trace": -2, "values": {"text": [words]}}
        chart.evaluate("(_, change) => linregStage.set('test', {depth: 9, changes: [change]})", change)
        drawn(chart)
    assert "now it has words" in chart.text_content()


def test_without_plotly_a_chart_says_so_and_is_drawn_if_it_comes(arrive):
    visitor = arrive()
    visitor.page.add_init_script("""
      Object.defineProperty(window, "Plotly", { configurable: true, set: value => (window.hidden = value) });
      const now = performance.now.bind(performance);
      window.skip = ms => (performance.now = () => now() + ms);
    """)
    visitor.open("/?data=houses")
    chart = visitor.page.locator(".st-key-cost-curves")
    expect(chart).to_contain_text("Loading the chart")
    visitor.page.wait_for_function("window.hidden")
    visitor.page.evaluate("skip(10_000)")
    expect(chart.get_by_role("alert")).to_contain_text("has not loaded")
    visitor.page.get_by_role("slider", name="learning rate").press("End")
    expect(visitor.page.locator(".lr-slider-text")).to_contain_text("diverges")
    visitor.page.evaluate("delete window.Plotly; window.Plotly = hidden; null")
    visitor.chart("cost-curves")
    expect(chart.get_by_role("alert")).to_have_count(0)


def test_the_html_file_works_offline_and_keeps_names_as_text(arrive, tmp_path):
    name = "</script><img src=//a.invalid/>%{x}$a$"
    visitor = arrive().open("/?view=downloads").sees("with its slider")
    assert "holds rows" not in visitor.main.inner_text()
    visitor.upload(f"{name},y\n1,2\n2,4.5\n3,5\n4,9\n".encode()).sees("holds rows of your table")
    file = tmp_path / "rates.html"
    file.write_bytes(visitor.download("This view with its slider"))

    offline = arrive(root=file.as_uri(), offline=True)
    offline.page.goto(offline.root)
    expect(offline.page.locator(".x3title")).to_contain_text(name[:25])
    rail, mouse = offline.page.locator(".slider-rail-touch-rect"), Mouse(offline.page)
    verdict = offline.page.locator(".subplot.xy .textpoint")
    expect(verdict).not_to_contain_text("diverges")
    mouse.drag(spot(rail), spot(rail, 0.99))
    expect(verdict).to_contain_text("diverges")
