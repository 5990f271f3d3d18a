import pytest

from linreg import sample
from tests.app import charts, checked, headline, open_page, press, words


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
