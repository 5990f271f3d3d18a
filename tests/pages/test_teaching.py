"""A teacher's question, a withheld finding, and presenting."""

import re
from urllib.parse import urlencode

import pytest

from pages.ui.menu import TITLES
from pages.ui.state.address import without_tracking
from pages.ui.state.links.parameters import PARAMETERS
from tests.app import open_page, words
from tests.pages.test_lessons import VERDICTS, address_of, beside_the_lesson


@pytest.mark.parametrize("page", [page for page in TITLES if page != "lessons"])
def test_a_withheld_finding_is_nowhere_in_words(page):
    shown = beside_the_lesson(open_page(page, "data=three_houses&hide=1"))
    assert "lr-lead" in shown and not re.search(rf"<h1|<table|lr-notice|Take it home|{VERDICTS}", shown)


def test_a_question_is_plain_text_and_stays_when_the_finding_is_shown():
    question = "Is <b>α</b> = 0.3 *fast* & [safe](http://example.com)?"
    app = open_page("rates", urlencode({"question": f" {question}\n\u202e\x07", "hide": 1, "alphas": 0.3}))
    assert f"{question}\n" in words(app) and "this link's author" in words(app)
    assert not any("<b>" in element.proto.body for element in app.main.get("html"))
    shown = words(open_page(*address_of(app, "Show the finding")))
    assert question in shown and "37 steps" in shown


def test_a_long_question_is_refused_and_the_rest_applies():
    shown = words(open_page("rates", f"question={'x' * 301}&alphas=0.3"))
    assert "may have 300 characters, and this has 301" in shown and "xxx" not in shown and "37 steps" in shown


def test_an_error_is_never_withheld_and_presenting_leaves_room_for_a_links_file():
    app = open_page("rates", "data=upload-0123456789ab&hide=1&present=1")
    assert "made on an uploaded file" in words(app) and app.sidebar.file_uploader


def test_only_the_page_is_withheld_and_not_what_is_said_of_the_link():
    assert "The link's 'alphas' was not used" in words(open_page("rates", "alphas=x&hide=1"))


@pytest.mark.parametrize("page", [page for page in TITLES if page not in ("lessons", "lab")])
def test_a_withheld_link_asks_for_its_file(page):
    app = open_page(page, "data=upload-0123456789ab&hide=1&check_against=sidebar")
    assert "made on an uploaded file" in words(app) and app.sidebar.file_uploader


def test_more_options_opens_for_a_link_and_stays_open_while_it_is_edited():
    def is_open(app):
        return next(box for box in (*app.main.expander, *app.main.status) if box.label == "More options").proto.expanded

    assert not is_open(open_page("rates", "data=houses"))
    app = open_page("rates", "gap=1")
    assert is_open(app) and is_open(app.toggle("gap").set_value(False).run())


def test_presenting_holds_through_a_lesson():
    app = open_page("rates", "lesson=rates&present=1")
    assert not app.sidebar.children
    assert address_of(app, "Next ›") == ("rates", "lesson=blow_up&present=1")
    assert "present" not in address_of(app, "Stop presenting")[1]


def test_tracking_parameters_change_nothing():
    assert words(open_page("rates", "utm_source=mail&UTM_Medium=x&fbclid=1&gclid=2&mc_cid=3")) == words(open_page())
    assert list(without_tracking(dict.fromkeys(PARAMETERS, ""))) == list(PARAMETERS)
