import gc
import io
import re
import weakref
from importlib.util import find_spec

import openpyxl
import pytest

from linreg.samples import SAMPLES
from pages.ui.menu import TITLES
from pages.ui.state.dataset import sample
from pages.ui.state.uploads.upload import Upload
from pages.ui.state.workspace import workspace_of
from tests.app import checked, open_page, press, upload, words

SQUARES = b"a,b,y\n" + b"".join(b"%d,%d,%d\n" % (k * 7 % 11 + 1, k % 3, k * k) for k in range(24))
UNCLEAR_DATES = b"day,y\n" + b"".join(b"0%d/0%d/2024,%d\n" % (k % 9 + 1, k % 4 + 1, k * k % 17) for k in range(30))


def choose(app, label, value):
    next(box for box in app.selectbox if box.label == label).set_value(value)
    return checked(app.run())


def read_again(app, choices):
    app.session_state["reading"] = True
    app.run()
    for label, value in choices.items():
        next(box for box in (*app.selectbox, *app.text_input) if box.label.startswith(label)).set_value(value)
    app.session_state["reading"] = True
    return words(press(app, "Read again"))


def chosen(app):
    shared = app.session_state.visit.shared
    return shared.target, set(shared.features), shared.derived, app.session_state.visit.settings["types"]


def with_a_square(content):
    """The Data page on this file, with its first column squared as a feature."""
    return press(upload(open_page("data", "data_view=engineer"), content), "Add")


@pytest.mark.parametrize("key", SAMPLES)
def test_samples_read_cleanly_with_distinct_keys(key):
    dataset = sample(key)
    assert len(dataset.names) == dataset.table.frame.shape[1]
    assert not dataset.table.unread


def test_files_that_differ_in_one_cell_share_nothing():
    body = b"x,y\n" + b"".join(b"%d,%d\n" % (i % 97, i % 97 * 2 + i % 3) for i in range(60_000))
    app = open_page()
    visits = (upload(app, body + last).session_state.visit for last in (b"1,1\n", b"1,9\n"))
    first, second = (workspace_of(visit).runs[0].costs_at([0])[0] for visit in visits)
    assert second - first == pytest.approx((81 - 1) / (2 * 60_001))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n", "an image"),
        (b"a,b\n1,2\n", "one row"),
        (b"a,b\nx,y\nz,w\n", "no column of numbers"),
    ],
)
def test_a_failed_upload_keeps_the_last(content, cause):
    app = upload(upload(open_page(), b"x,y\n1,2\n2,5\n4,7\n"), content, "second.csv")
    assert re.search(f"'second.csv' was not used.*{cause}", words(app))
    assert "mine.csv · y from 1 feature" in words(app)


def test_pasted_cells_obey_a_hosts_lower_limit(monkeypatch):
    monkeypatch.setattr("streamlit.get_option", lambda name: 1)
    app = open_page()
    app.session_state["paste cells"] = True
    app.run().text_area[0].set_value("1\t2\n3\t5\n" * 200_000)
    next(button for button in app.button if button.label == "Use these cells").click()
    assert "limit of 1 MB" in words(checked(app.run()))


def test_each_sheet_keeps_its_own_choices():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for sheet, header in (book.active, ["a", "b", "y"]), (book.create_sheet("Second"), ["size", "grade", "price"]):
        for row in header, *([k * 7 % 11, k % 3, k * k] for k in range(24)):
            sheet.append(row)
    book.save(saved)
    app = with_a_square(saved.getvalue())
    read_again(app, {"Read this column": "c2", "as": "text"})
    first = chosen(app)
    assert first == ("c3", {"c1", "c2", "pow2.c1"}, ("pow2.c1",), (("c2", "text"),))
    assert "price from 2 features" in read_again(app, {"Sheet": "Second"})
    second = chosen(choose(app, "Target: what to predict", "c1"))
    assert "y from 4 features" in read_again(app, {"Sheet": "Sheet"})
    assert chosen(app) == first
    read_again(app, {"Sheet": "Second"})
    assert chosen(app) == second


def test_each_data_set_keeps_its_own_choices():
    app = open_page("data", "target=age&derived=pow2.size&features=pow2.size&data_view=engineer")
    houses = chosen(app)
    mine = chosen(choose(press(upload(app, SQUARES), "Add"), "Target: what to predict", "c2"))
    assert chosen(choose(app, "Data set", "houses")) == houses
    assert chosen(upload(app, SQUARES)) == mine
    app.query_params.clear()
    app.query_params["data"] = "cars"  # as a lesson does
    assert chosen(choose(app.run(), "Data set", Upload("", SQUARES).key)) == mine


def test_an_override_costs_no_choice():
    app = with_a_square(SQUARES)
    before = chosen(app)
    assert "cannot give 1 added column" in read_again(app, {"Read this column": "c1", "as": "text"})
    read_again(app, {"Read this column": "c1", "as": "automatic"})
    assert chosen(app) == before
    assert "Choose another target first" in read_again(app, {"Read this column": "c3", "as": "text"})
    assert chosen(app) == before
    for header_row in "1", "3", "":
        read_again(app, {"Header row": header_row})
        assert (chosen(app) == before) == (header_row != "3")


@pytest.mark.parametrize("step", ["uploads.upload.read_table", "dataset.first_choice"])
def test_an_unforeseen_failure_keeps_the_table_and_the_sidebar(monkeypatch, step):
    app = upload(open_page(), SQUARES)
    with monkeypatch.context() as patch:
        patch.setattr(f"pages.ui.state.{step}", lambda *arguments: 1 / 0)
        assert "'second.csv' was not used" in words(upload(app, b"x,y\n1,2\n2,5\n4,7\n", "second.csv"))
        assert "mine.csv · y from 2 features" in words(app)
    assert "not used" not in words(press(app, "Dismiss"))
    assert "third.csv · y" in words(upload(app, b"x,y\n1,2\n2,5\n4,7\n", "third.csv"))


@pytest.mark.parametrize("page", ["rates", "data", "scaling", "polynomial", "normal_equation", "predict", "line"])
def test_a_page_asks_before_it_fits(page):
    app = upload(open_page(page), UNCLEAR_DATES)
    assert "Is the day or the month first?" in words(app) and "30 rows" not in words(app)
    assert [button.label for button in app.main.button] == ["Day first", "Month first"]
    assert "30 rows" in words(press(app, "Month first"))
    assert str(app.session_state.visit.dataset.table.frame["day"].max().date()) == "2024-09-03"


def test_a_question_about_numbers_is_asked_only_while_the_fit_uses_them():
    content = b"a\tb\ty\n1,234\t3\t5\n2,500\t1\t7\n3,125\t4\t8\n4,750\t9\t6\n"
    app = upload(open_page(), content)
    assert "decimals or thousands" in words(app)
    assert "4 rows" in words(checked(app.sidebar.multiselect[0].set_value(["c2"]).run()))
    press(choose(app, "Target: what to predict", "c1"), "The comma marks decimals")
    assert app.session_state.visit.dataset.table.frame["a"][0] == 1.234


@pytest.mark.parametrize("page", ["rates", "data"])
def test_a_guessed_target_and_an_assumed_encoding_are_said(page):
    app = upload(open_page(page), "x,Łódź\n1,2\n2,5\n4,7\n".encode("cp1250"))
    assert "is a guess: '£ódŸ'" in words(app)
    assert "is a guess: 'Łódź'" in words(choose(app, "Encoding", "cp1250"))
    assert "is a guess" not in words(choose(app, "Target: what to predict", "c1"))


def test_a_replaced_table_leaves_memory_without_the_cycle_collector():
    gc.disable()
    try:
        for page in filter(lambda name: find_spec(f"pages.{name}"), TITLES):
            app = upload(open_page(page), SQUARES)
            visit = app.session_state.visit
            held = [weakref.ref(each) for each in (visit.upload, visit.dataset.table, workspace_of(visit).problem)]
            upload(app, SQUARES + b"1,1,1\n").run()
            assert not [each() for each in held if each()], page
    finally:
        gc.enable()


def test_a_link_to_a_constant_target_leaves_a_way_out():
    content = b"k,x,y\n5,1,2\n5,2,5\n5,4,7\n"
    app = upload(open_page("rates", f"data={Upload('', content).key}&target=c1&features=c9"), content)
    assert "'k' is" in words(app) and "nothing to predict" in words(app)
    assert "y from 1 feature" in words(choose(app, "Target: what to predict", "c3"))


def test_reading_options_that_leave_no_numbers_are_refused():
    content = b"x,y\n1,2\n2,5\n4,7\n"
    link = f"data={Upload('', content).key}&target=c9&features=c1&types=c1:text,c2:text"
    assert "no column of numbers" in words(upload(open_page("rates", link), content))
