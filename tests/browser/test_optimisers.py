import io
import re
import zipfile

from playwright.sync_api import expect


def test_the_race_plays_and_its_script_comes_home(arrive):
    visitor = arrive(viewport={"width": 1280, "height": 720}).open("/optimisers")
    visitor.sees("Momentum wins, in 7 steps to plain descent's 12")
    for name in "race-costs", "race-paths":
        expect(visitor.chart(name)).to_be_in_viewport(ratio=1)
    visitor.main.get_by_text("Count passes over the data").click()
    visitor.sees("mini-batch descent is first to converge")

    # Within the first pass, only the mini-batches have moved.
    scrubber = visitor.page.get_by_role("slider", name="Step shown")
    for key in "Home", *["ArrowRight"] * 5:
        scrubber.press(key)
    visitor.sees("After 0.0546 passes")
    expect(visitor.chart("race-paths").locator(".lr-sheet").last.locator("g")).to_have_count(7)

    visitor.press("Take it home", "tab")
    script = zipfile.ZipFile(io.BytesIO(visitor.download("NumPy script"))).read("sweep.py").decode()
    assert "Momentum(beta=0.16), alpha=0.983" in script and "batch_size=32" in script

    visitor.main.get_by_text("α and β", exact=True).click()
    check_that_the_map_and_the_slider_reach_the_link(visitor.sees("Click the map to try a pair"))


def check_that_the_map_and_the_slider_reach_the_link(visitor):
    for x in 150, 200:  # the second is on a chart that has been redrawn
        before = visitor.page.url
        visitor.page.wait_for_timeout(300)  # any sooner, and Plotly takes it for a double click
        visitor.chart("momentum-map").locator(".nsewdrag").click(position={"x": x, "y": 120}, force=True)
        expect(visitor.page).not_to_have_url(before)
        alpha = re.search(r"map_rate=([^&]+)", visitor.settled().page.url)[1]
        visitor.sees(f"At α = {alpha}, momentum (β = {visitor.box('Momentum β').input_value()}) converges in")

    visitor.main.get_by_text("One optimiser").click()
    visitor.sees("At α = 0.001, the intercept has moved 0.5 in 500 steps, of the 181")
    visitor.page.get_by_role("slider", name="Learning rate").press("Home")
    visitor.sees("α = 0.001 is unfinished")
    expect(visitor.page).to_have_url(re.compile("opt_rate=0.001"))


def test_the_legend_switches_a_run_off_and_on(arrive):
    visitor = arrive().open("/optimisers")
    chart, adam = visitor.chart("race-costs"), visitor.page.get_by_role("button", name="Adam", exact=True)
    curve = chart.locator(f".lr-sheet [data-trace='{visitor.curves('race-costs').index('Adam')}']")
    for count in 1, 0, 1:
        expect(curve).to_have_count(count)
        adam.click()
    assert adam.bounding_box()["y"] + adam.bounding_box()["height"] <= chart.locator(".nsewdrag").bounding_box()["y"]
