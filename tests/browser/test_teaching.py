import re

import numpy as np
from playwright.sync_api import expect

from pages.ui.state.lessons import PATH
from pages.ui.widgets.focus import selector_of
from pages.ui.widgets.glossary import meaning
from tests.browser.hand import Finger, spot
from tests.server import streamlit_server

PHONE = {"width": 390, "height": 664}


def entries(visitor):
    return visitor.settled().page.evaluate("history.length")


def expect_in_view(visitor, parts):
    """These parts are wholly on screen, with no scrolling, and the page shows no other chart or tab."""
    for part in parts:
        shown = visitor.main.locator(selector_of(part))
        expect(shown).to_be_in_viewport(ratio=0.99)
    expect(visitor.main.get_by_role("tab")).to_have_count(0)
    assert visitor.main.locator(".lr-chart:visible").count() <= 1
    assert visitor.main.evaluate("main => main.scrollTop") == 0


def test_every_lesson_fits_on_a_phone(arrive):
    visitor = arrive(viewport=PHONE, has_touch=True).open().press("Start the lessons", "link")
    for lesson in PATH:
        expect_in_view(visitor.sees(lesson.introduction), lesson.before.parts)
        wrong_guess = lesson.guesses[lesson.correct % 3]  # whose card is the tallest
        visitor.page.get_by_role("link", name=wrong_guess, exact=True).tap()
        expect_in_view(visitor.sees(lesson.explanation), lesson.after.parts)
        visitor.press("All lessons" if lesson is PATH[-1] else "Next", "link")
    visitor.sees("short lessons")


def test_the_first_lesson_keeps_the_students_line_and_descent_improves_it(arrive):
    visitor = arrive(viewport=PHONE, has_touch=True).open("/line?lesson=line")
    readouts, finger = visitor.page.locator(".st-key-line-handles"), Finger(visitor.page)
    start = spot(visitor.sees("6,379.7").page.get_by_role("button", name="The line's right end"))
    finger.drag(start, start + np.array([0, -70]))
    finger.release()
    own_cost = re.search(r"\d,[\d.]+", readouts.inner_text())[0]
    assert own_cost != "6,379.7"
    visitor.press("To about 1,600", "link").sees("Correct")
    expect(readouts).to_contain_text(own_cost)
    visitor.press("Let gradient descent fit it").sees("Step 50 of 50")
    expect(readouts).to_contain_text("1,596.")


def test_a_phones_menu_gets_out_of_the_way(arrive):
    visitor = arrive(viewport=PHONE, has_touch=True).open()
    visitor.page.get_by_test_id("stExpandSidebarButton").tap()
    visitor.page.get_by_test_id("stSidebar").get_by_role("link", name="Polynomial").tap()
    visitor.sees("Degree 2")
    expect(visitor.page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")
    expect(visitor.page.get_by_role("slider", name="degree")).to_be_in_viewport()


def test_a_lesson_opens_into_its_whole_page_and_gives_back_the_students_rate(arrive):
    visitor = arrive().open("/?alphas=0.1,0.3&try_rate=0.25").go("Lessons")
    visitor.press("Choose a learning rate", "link").sees("Lesson 2 of")
    visitor.press("Just show me", "link").sees("0.01 needs 1,148")
    expect(visitor.page.get_by_test_id("stSidebar")).to_be_hidden()
    visitor.press("Whole page", "link").sees("Lesson only").choose("Scaling", "Divide by max")
    visitor.sees("not its settings").press("Restore the lesson", "link").sees("Whole page")
    for _ in range(5):
        visitor.page.go_back()
    visitor.sees("short lessons").go("Learning rates")
    assert "try_rate=0.25" in visitor.link()


def test_a_term_is_explained_by_touch_by_keyboard_and_by_pointing(arrive):
    visitor = arrive(viewport=PHONE, has_touch=True).open("/?lesson=rates")
    terms, tip = visitor.page.locator(".lr-card .lr-term"), visitor.page.get_by_role("tooltip")
    terms.first.tap()
    expect(tip).to_have_text(meaning("gradient descent"))
    visitor.page.keyboard.press("Tab")
    expect(terms.nth(1)).to_have_accessible_description(meaning("cost"))
    expect(tip).to_be_in_viewport(ratio=1)
    visitor.page.keyboard.press("Escape")
    expect(tip).to_be_hidden()
    terms.nth(2).hover()
    expect(tip).to_have_text(meaning("step"))


def test_a_teacher_sets_a_question_over_plain_http_and_presents(arrive):
    teacher = arrive()
    teacher.page.add_init_script("delete Navigator.prototype.clipboard")  # as outside a secure context
    teacher.open("/scaling?data=cars").press("For a class")
    expect(teacher.page.get_by_role("button", name="Present")).to_be_in_viewport(ratio=1)
    teacher.page.get_by_text("Hide the finding until asked").click()
    teacher.sees("Show the finding").page.get_by_role("textbox", name="Your question").fill("Is <i>α</i> & 1 enough?")
    teacher.press("Copy link").sees("Is <i>α</i> & 1 enough?")  # the one click that also sends the question
    teacher.page.wait_for_timeout(150)
    teacher.page.evaluate("document.body.appendChild(document.createElement('textarea')).focus()")
    teacher.page.keyboard.press("Control+V")
    link = teacher.page.evaluate("document.activeElement.value")

    student = teacher.open(link)  # a new visit
    student.sees("this link's author").sees("Is <i>α</i> & 1 enough?").sees("Auto MPG")
    label = student.chart("scaling-effect").get_by_text(re.compile(r"takes [\d,]+ steps"))
    expect(label).to_have_count(0)
    assert "descent needs" not in student.main.inner_text()
    student.press("Show the finding", "link").sees("descent needs").sees("enough?")
    expect(label).to_be_visible()

    student.press("For a class").press("Present").sees("Stop presenting").go("Data")
    expect(student.page.get_by_test_id("stSidebar")).to_be_hidden()
    expect(student.page.locator(".lr-lead h1")).to_have_css("font-size", "30px")
    assert "present=1" in student.page.url
    student.press("Stop presenting", "link")
    expect(student.page.get_by_role("combobox", name="Data set")).to_be_visible()
    expect(student.page.locator(".lr-lead h1")).to_have_css("font-size", "22.5px")


def test_a_page_switch_makes_one_entry_in_the_history(arrive):
    visitor = arrive().open("/?alphas=0.1,0.3&try_rate=0.25&utm_source=mail&fbclid=1").sees("The learning rate 0.")
    assert "was not used" not in visitor.main.inner_text()
    first = entries(visitor)
    for made, title in enumerate(["Data", "Learning rates", "Lessons"], start=1):
        assert entries(visitor.go(title)) == first + made
        assert ("try_rate=0.25" in visitor.page.url) == ("try_rate" in visitor.link()) == (title == "Learning rates")
    assert entries(visitor.press("Momentum", "link").sees("Lesson 10 of")) == first + 4
    for words in "short lessons", "The learning rate 0.", "tends to be", "The learning rate 0.":
        visitor.page.go_back()
        visitor.sees(words)
    assert "utm_source" in visitor.page.url


def test_links_to_a_fresh_server_under_a_path_that_ends_like_a_page(arrive):
    with streamlit_server("--server.baseUrlPath", "linreg-lab", path="/linreg-lab") as server:
        visitor = arrive(server.url).open("/predict?data=cars").sees("The model predicts").sees("Auto MPG")
        assert visitor.link().startswith(f"{server.url}/predict?data=cars&")
        visitor.go("Learning rates")
        assert re.match(rf"{server.url}/?\?data=cars&", visitor.link())
        visitor.press("Start the lessons", "link").sees("Lesson 1 of").go("Lessons")
        lesson = visitor.page.get_by_role("link", name="Why scale").evaluate("link => link.href")
        assert lesson == f"{server.url}/?lesson=scaling"
        visitor.open(lesson.replace("/?", "?")).sees("Lesson 5 of")  # as people type it
        visitor.press("Just show me", "link").sees("97 million")
        visitor.page.goto("about:blank")
