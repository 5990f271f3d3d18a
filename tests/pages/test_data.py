from urllib.parse import urlencode

import pytest

from linreg import read_table, sample
from pages.ui.state.uploads import packed_table
from pages.ui.state.uploads.upload import key_of
from tests.app import charts, checked, headline, open_page, press, upload, words


def test_text_is_compared_with_its_commonest_category():
    assert "species | feature, compared with 'Adelie'" in words(open_page("data", "data=penguins"))


@pytest.mark.parametrize(
    ("key", "name"), [("", "size (sq ft)"), ("age", "age (years)"), ("bedrooms", "bedrooms"), ("floors", "floors")]
)
def test_the_sentence_is_true_of_the_column_in_the_picture(key, name):
    houses = sample("houses")
    r = houses[name].corr(houses["price ($1000s)"])
    app = open_page("data", f"column={key}" if key else "")
    said = headline(app)
    assert charts(app)[0]["layout"]["xaxis"]["title"]["text"] == name
    assert f"'{name}'" in said and f"is {r:.2f}," in said
    assert ("weak" if abs(r) < 0.2 else "be higher" if r > 0 else "be lower") in said
    assert ("strongest" in said) == (name == houses.corr().iloc[:-1, -1].abs().idxmax())


def test_a_column_that_the_answer_leaves_mostly_empty_is_no_longer_suggested():
    rows = [f"{x * x % 11},{x if x < 4 else -200},{x * 3 % 7 + x}" for x in range(20)]
    app = press(upload(open_page("data"), "\n".join(["a,b,y", *rows]).encode()), "A missing value")
    assert "y from 1 feature · 20 rows" in words(app) and "not used: it is missing in 16 of 20 rows" in words(app)


def test_a_packed_table_stays_in_the_link_once_its_question_is_answered():
    content = b"x,y\n20,50\n30,60\n9999,65\n40,70\n50,81\n"
    packed = packed_table.pack(read_table(content))
    app = press(open_page("data", f"data={key_of(content)}&table={packed}"), "A missing value")
    reloaded = open_page("data", urlencode(dict(app.query_params), doseq=True))
    assert headline(reloaded) == headline(app) and "4 rows" in words(reloaded)


def test_adding_and_removing_a_feature():
    app = open_page("data", "data_view=engineer")

    def choose(label, value):
        checked(next(box for box in app.main.selectbox if box.label == label).set_value(value).run())

    choose("Function", "log")
    press(app, "Add")
    assert "from 5 features" in words(app)
    choose("Of", "bedrooms")
    assert "'bedrooms' is 0 in row" in words(app)
    press(app, "Remove")
    assert "from 4 features" in words(app)


def test_changing_the_target_and_changing_it_back_loses_no_feature():
    app = open_page("data", "features=size,age")
    for target in "size", "age", "price":
        menu = next(box for box in app.sidebar.selectbox if box.label.startswith("Target"))
        checked(menu.set_value(target).run())
    assert app.session_state.visit.shared.features == ("size", "age")
