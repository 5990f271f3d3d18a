import numpy as np
import pytest

from linreg import InputError, read_table
from linreg.reading import Conventions
from linreg.words import number
from pages.ui.menu import TITLES
from pages.ui.state.links.codecs import RATE, VALUE, or_empty, several, whole
from tests.app import checked, open_page, press, upload, words


def test_mistyped_text_stays_and_is_explained():
    app = open_page()
    checked(app.text_input("alphas").set_value("0.1, fast").run())
    checked(app.text_input("iters").set_value("10^6").run())
    assert app.text_input("alphas").value == "0.1, fast"
    assert "'fast' is not a positive number" in words(app)
    assert app.session_state.visit.shared.iters == 10**6


POINT = read_table(b'size,price\n181 mm,"$1,200.50"\n190 mm,"$2,300.25"\n200 mm,"$2,900.00"\n').conventions
COMMA = read_table(b"weight;price\n0,5;10\n1,25;1.025,5\n2,75;55\n").conventions
NO_FILE = Conventions()
COUNT, RATES, START = whole(1, 10**12), several(RATE, 1, 20), several(VALUE, 2, 2, repeats=True)


@pytest.mark.parametrize(
    ("codec", "file", "meanings"),
    [
        (COUNT, NO_FILE, {"1.000": 1000, "1,000": 1000, "1 000 000": 10**6, "10¹²": 10**12, "2.5e3": 2500, "1.0": 1}),
        (COUNT, COMMA, {"1,000": 1000, "1.500": 1500}),
        (VALUE, NO_FILE, {"1,436,460": 1436460, "−3": -3, "−1,200.5": -1200.5, "1.200": 1.2, "10⁻³": 0.001}),
        (VALUE, POINT, {"$1,250": 1250, "185 mm": 185, "1,250": 1250}),
        (VALUE, COMMA, {"1,5": 1.5, "1,250": 1.25, "1.5": 1.5, "1.200": 1200, "1.025,5": 1025.5, "1,436,460": 1436460}),
        (RATES, NO_FILE, {"0.1,0.3": (0.1, 0.3), "1,3": (1, 3), "0.1, 1,000": (0.1, 1000), "1,3, 5": (1, 3, 5)}),
        (RATES, COMMA, {"0,1": (0.1,), "0,1; 0,3": (0.1, 0.3), "0,1, 1.025": (0.1, 1.025), "0.1,0.3": (0.1, 0.3)}),
        (START, NO_FILE, {"1,100": (1, 100), "1,200, −5": (1200, -5)}),
        (START, COMMA, {"1.234, 0,5": (1.234, 0.5)}),
        (or_empty(RATE), COMMA, {" ": None, "0,5": 0.5}),
    ],
)
def test_boxes_take_numbers_as_printed_and_as_uploaded(codec, file, meanings):
    assert {typed: codec.typed(typed, file) for typed in meanings} == meanings


@pytest.mark.parametrize(
    ("codec", "file", "typed"),
    [
        (COUNT, NO_FILE, "1.5"),
        (COUNT, NO_FILE, "0.500"),
        (RATE, NO_FILE, "0,001"),
        (VALUE, COMMA, "1.234"),
        (VALUE, COMMA, "much"),
        (VALUE, POINT, ""),
    ],
)
def test_boxes_refuse_what_is_unclear(codec, file, typed):
    with pytest.raises(InputError):
        codec.typed(typed, file)


def test_whatever_the_app_prints_can_be_typed():
    rng = np.random.default_rng(0)
    for value in rng.normal(size=300) * 10.0 ** rng.integers(-15, 15, 300):
        assert VALUE.typed(number(value), NO_FILE) == pytest.approx(value, rel=1e-5)


def test_a_link_reads_numbers_as_it_always_has():
    assert (COUNT.parse("1.000"), RATES.parse("1,500")) == (1, (1, 500))


def test_a_box_follows_the_upload():
    app = upload(open_page(), b"weight;price\n0,5;10\n1,25;25\n2,75;56\n")
    assert checked(app.text_input("alphas").set_value("0,1; 0,5").run()).session_state.visit.shared.alphas == (0.1, 0.5)


def test_a_remedy_clears_a_mistyped_box_of_another_name():
    app = open_page("lab", "lab_view=cost")
    given = app.text_input("b").value
    assert "'oops' is not" in words(checked(app.text_input("b").set_value("oops").run()))
    assert not next(button for button in app.button if button.label == "The course's weights").disabled
    assert "oops" not in words(press(app, "The course's weights"))
    assert app.text_input("b").value == given


def test_the_sidebar_has_the_choices_that_the_page_names(monkeypatch):
    def labels(app):
        return [box.label for box in (*app.sidebar.selectbox, *app.sidebar.multiselect)]

    assert labels(open_page()) == ["Data set", "Target: what to predict", "Scaling", "Features: what to predict from"]
    monkeypatch.setattr("pages.rates.sidebar", lambda visit: ["scaling"], raising=False)
    assert labels(open_page()) == ["Scaling"]
    assert open_page().sidebar.file_uploader


@pytest.mark.parametrize("page", TITLES)
def test_a_pages_own_file_runs_the_whole_app(page):
    """A fresh server runs a deep link's file in place of app.py."""
    app = open_page(page, "data=cars")
    assert app.session_state.visit.page == page and app.sidebar.file_uploader
    assert any(box.label == "Data set" for box in app.sidebar.selectbox) == ("Auto MPG" in words(app))
