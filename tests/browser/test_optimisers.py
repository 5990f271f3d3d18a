import io
import re
import zipfile

from playwright.sync_api import expect

import linreg
from tests.browser.hand import drawn
from tests.oracles import sample_problem


def test_the_race_plays_and_its_script_comes_home(arrive):
    visitor = arrive(viewport={"width": 1280, "height": 720}).open("/optimisers")
    visitor.sees("Momentum wins this race: it needs 7 steps")
    expect(visitor.chart("race-costs")).to_be_in_viewport(ratio=1)
    visitor.main.get_by_text("More options").click()
    visitor.main.get_by_text("Count passes over the data").click()
    visitor.sees("The first to converge is mini-batch descent")

    # Within the first pass, only the mini-batches have moved.
    scrubber = visitor.page.get_by_role("slider", name="Step shown")
    for key in "Home", *["ArrowRight"] * 5:
        scrubber.press(key)
    visitor.sees("After 0.0546 passes")
    assert [len(set(drawn(visitor.chart("race-costs"), index)[1])) > 1 for index in range(7)] == [False] * 6 + [True]

    visitor.press("Take it home", "tab").sees("RMSProp and Adam can magnify tiny rounding errors")
    script = zipfile.ZipFile(io.BytesIO(visitor.download("NumPy script"))).read("sweep.py").decode()
    assert "Momentum(beta=0.16), alpha=0.983" in script and "batch_size=32" in script

    visitor.main.get_by_role("radio", name="Momentum", exact=True).click()
    check_that_the_map_and_the_slider_reach_the_link(visitor.sees("click on the coloured map"))


def check_that_the_map_and_the_slider_reach_the_link(visitor):
    for x in 150, 200:  # the second is on a chart that has been redrawn
        before = visitor.page.url
        visitor.page.wait_for_timeout(300)  # any sooner, and Plotly takes it for a double click
        visitor.chart("momentum-map").locator(".nsewdrag").click(position={"x": x, "y": 120}, force=True)
        expect(visitor.page).not_to_have_url(before)
        alpha = re.search(r"map_rate=([^&]+)", visitor.settled().page.url)[1]
        tried = linreg.Momentum(float(visitor.box("Momentum β").input_value()))
        (run,) = linreg.sweep(sample_problem("houses").scaled(), [float(alpha)], 1000, optimiser=tried)
        visitor.sees(f"your settings, it converges in {run.steps_needed} steps")

    visitor.main.get_by_text("Try one").click()
    visitor.sees("at 0.001, the intercept gets only 0.28% of the way")
    visitor.page.get_by_role("slider", name="Drag the learning rate").press("Home")
    visitor.sees("α = 0.001 has not finished")
    expect(visitor.page).to_have_url(re.compile("opt_rate=0.001"))
