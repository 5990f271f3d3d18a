"""The app in a frame of a course page."""

import re
import sys
from importlib import import_module

import pytest
from playwright.sync_api import expect

from pages.ui.menu import TITLES, path_of
from pages.ui.widgets.focus import selector_of
from tests.server import free_port, serving


@pytest.fixture(scope="module")
def course_site(tmp_path_factory):
    """Another origin on loopback, with an empty page."""
    folder, port = tmp_path_factory.mktemp("course"), free_port()
    (folder / "_stcore" / "health").mkdir(parents=True)  # what `serving` waits for
    (folder / "index.html").write_text("<!doctype html><title>Week 1</title>")
    with serving([sys.executable, "-m", "http.server", "--bind", "127.0.0.1", str(port)], port, cwd=folder) as site:
        yield site.url


def framed(visitor, outer_page, frame_html):
    visitor.page.goto(outer_page)
    visitor.page.evaluate("html => document.body.innerHTML = html", frame_html)
    visitor.requests.remove(outer_page)
    return visitor.page.frame_locator("iframe")


def test_the_copied_frame_works_in_another_site(arrive, course_site):
    visitor = arrive().open("/?data=cars&alphas=0.01,0.1&iters=200")
    visitor.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visitor.press("For a class").press("Copy HTML")
    expect(visitor.page.locator(".lr-copy-frame")).to_have_text("Copied")
    frame = framed(visitor, f"{course_site}/", visitor.page.evaluate("navigator.clipboard.readText()"))

    slider = frame.get_by_role("slider", name="Learning rate")
    for part in frame.locator("h1"), frame.locator(".st-key-cost-curves .lr-chart"), slider:
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(frame.locator(".lr-subject")).to_contain_text("Auto MPG")
    before = slider.get_attribute("aria-valuetext")
    slider.click(position={"x": 40, "y": 8})
    expect(slider).not_to_have_attribute("aria-valuetext", before)
    whole_page = frame.get_by_role("link", name="Whole page")
    expect(whole_page).to_have_attribute("href", re.compile("data=cars.*try_rate="))
    assert "embed" not in whole_page.get_attribute("href") and whole_page.get_attribute("target") == "_blank"


def test_every_page_fits_in_a_frame_and_links_keep_it_embedded(arrive):
    visitor = arrive(viewport={"width": 640, "height": 480}).open("/lessons?embed=true&embed_options=dark_theme")
    visitor.press("Choose a learning rate", "link").sees("Lesson 2").press("Just show me", "link").sees("1,148")
    assert "embed=true&embed_options=dark_theme" in visitor.page.url
    for page, title in TITLES.items():
        if page == "lessons":
            continue
        expect(visitor.move_to(f"/{path_of(page)}?scaling=zscore").page).to_have_title(f"{title} · linreg")
        parts = ", ".join(map(selector_of, import_module(f"pages.{page}").FOCUS))
        expect(visitor.settled().main.locator(parts).first).to_be_visible()
        for part in visitor.main.locator(f"h1, {parts}").all():
            expect(part, page).to_be_in_viewport(ratio=0.99)


def test_in_a_frame_on_the_same_site_copy_link_gives_the_apps_address(arrive, server):
    visitor = arrive()
    visitor.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    frame = framed(visitor, f"{server.url}/_stcore/health", '<iframe src="/scaling?data=cars" width=1200 height=740>')
    frame.get_by_role("button", name="Copy link").click()
    expect(frame.locator(".lr-copy")).to_have_text("Copied")
    assert visitor.page.evaluate("navigator.clipboard.readText()").startswith(f"{server.url}/scaling?data=cars&")
