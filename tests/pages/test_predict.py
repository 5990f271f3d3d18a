import base64
import re
import zlib
from urllib.parse import urlencode

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from linreg import read_table, sample
from pages.ui.state.uploads.packed_table import pack
from pages.ui.state.uploads.upload import key_of
from tests.app import checked, headline, open_page, press, upload, words
from tests.reading.fixtures import xlsx

# York is the commonest town, and 1 January the earliest date, only while the rows that lack an age count.
TOWNS = b"town,sold,age,size,price\n" + b"".join(
    f"{town},2024-01-{day:02},{age},{day * day % 17},{100 + 3 * day + 20 * len(town) + day % 4}\n".encode()
    for day, (town, age) in enumerate(
        [("York", "")] * 6 + [(town, age) for age in (3, 8, 5, 9) for town in ("Leeds", "York", "Ely", "Leeds")],
        start=1,
    )
)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("model=1.05", "so there is no model to predict with"),
        ("model=0.001", "The unfinished model predicts"),
        ("row=size:1200,bedrooms:3,floors:1,age:40", "predicts 149 for"),
        ("penalty=ridge&lambda_=1000", "Ridge at λ = 1,000 predicts"),
        ("penalty=lasso&lambda_=30000", "Lasso at λ = 30,000 predicts"),
        ("row=size:9000", "'size (sq ft)' is outside the range"),
        ("derived=log.size&features=log.size&row=size:-1", "a logarithm needs values above 0"),
        ("data=penguins&row=sex:7", "7 is out of range for 'sex'"),
        ("data=penguins&typed=sex:level7", "7 is out of range for 'sex'"),
        ("typed=colour:1", "no column 'colour'"),
    ],
)
def test_known_figures(query, expected):
    assert expected in words(open_page("predict", query))


def widget(app, kind, label):
    return next(each for each in getattr(app.main, kind) if each.label.strip("` ") == label)


def shown(app):
    town = widget(app, "selectbox", "town")
    return town.options[town.index], widget(app, "text_input", "sold").value


def edit(app, **changes):
    app.session_state.visit.edit(**changes)
    return checked(app.run())


def on_towns(query=""):
    """As a link to the upload opens: its settings wait for the file."""
    key = upload(open_page("predict"), TOWNS).session_state.visit.shared.data
    return upload(open_page("predict", f"data={key}&target=c5&{query}"), TOWNS)


@pytest.mark.parametrize("town", ["Leeds", "York", "Ely"])
def test_the_typed_row_outlives_the_baseline_and_the_earliest_date(town):
    app = on_towns("features=c1,c2,c3")
    menu = widget(app, "selectbox", "town")
    assert menu.options == ["Leeds", "Ely", "York"]
    if town != "Leeds":  # choosing what is already shown sends nothing
        checked(menu.select_index(menu.options.index(town)).run())
    checked(widget(app, "text_input", "sold").set_value("2024-01-15 06:30").run())
    for changes in {"missing": "mean"}, {"missing": "drop"}, {"features": ("c1", "c2", "c4")}:
        assert shown(edit(app, **changes)) == (town, "2024-01-15 06:30:00")
    assert widget(app, "selectbox", "town").options[0] == "York"
    query = urlencode(dict(app.query_params), doseq=True)
    assert not re.search("Leeds|York|Ely|2024-", query)
    assert headline(upload(open_page("predict", query), TOWNS)) == headline(app)


def test_a_link_that_gives_a_position_and_days_means_them_under_its_own_fit():
    assert shown(on_towns("features=c1,c2,c4&row=c1:2,c2:3")) == ("Leeds", "2024-01-04")
    app = on_towns("features=c1,c2,c3&row=c1:2,c2:3")
    assert shown(app) == shown(edit(app, missing="mean")) == ("York", "2024-01-10")


def test_it_means_the_same_if_the_fit_changes_before_predict_is_opened():
    query = "features=c1,c2,c3&row=c1:2,c2:3"
    on_predict = on_towns(query).session_state.visit
    on_data = upload(open_page("data", f"data={on_predict.shared.data}&{query}"), TOWNS)
    typed = dict(edit(on_data, missing="mean").session_state.visit.settings["typed"])
    assert len(typed) == 2 and typed.items() <= dict(on_predict.settings["typed"]).items()


# In the released reading of each, York is the fourth category. Now it is the third, and Zug is the fourth.
_TOWNS = "town,y / Ely,1 / Ely,3 / Leeds,4 / Leeds,6 / {} / York,20 / York,22 / Zug,40 / Zug,42"
WITH_A_WORD_LESS = [_TOWNS.format(line).replace(" / ", "\n").encode() for line in ("North Total,14", "#REF!,9")]


@pytest.mark.parametrize("content", WITH_A_WORD_LESS, ids=["total", "error value"])
def test_a_category_that_may_have_moved_is_never_taken_for_another(content):
    link = f"data={key_of(content)}&target=c2&features=c1"
    released = f"{link}&typed=c1:level3&cells=0123456789ab"
    packed = base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")
    for app in (
        upload(open_page("predict", released), content),
        upload(open_page("predict", f"{link}&row=c1:3"), content),
        open_page("predict", f"{released}&table={packed}"),
        press(upload(open_page("predict", released), content.replace(b",", b";")), "Apply it"),
    ):
        assert "Please choose 'town' again" in words(app) and "predicts 41" not in headline(app)
    checked(widget(app, "selectbox", "town").select_index(2).run())
    todays, packed = urlencode(dict(app.query_params), doseq=True), pack(read_table(content))
    for again in upload(open_page("predict", todays), content), open_page("predict", f"{todays}&table={packed}"):
        assert "predicts 21" in headline(again) and "choose 'town'" not in words(again)


def new_rows(app, content, name):
    app.main.file_uploader[0].set_value((name, content, "text/csv"))
    return checked(app.run())


def test_a_bad_file_leaves_the_good_one():
    app = open_page("predict", "features=size&predict_view=file")
    new_rows(app, b"size (sq ft)\n1200\n1500\n", "good.csv")
    for bad in b"\x89PNG\r\n", b"area\n1\n", b"1200\n1300\n1400\n":
        said = words(new_rows(app, bad, "bad.csv"))
        assert "'bad.csv' was not used." in said and "'good.csv': 2 of 2 rows predicted." in said


def test_new_dates_that_read_two_ways_are_asked_about():
    app = new_rows(on_towns("features=c2&predict_view=file"), b"sold\n01/02/2024\n", "new.csv")
    assert "rows predicted" not in words(app) and "One question about 'new.csv'" in words(app)
    day_first = next(button for button in app.main.button if "day" in button.label.lower())
    predicted = checked(day_first.click().run()).main.dataframe[0].value.iloc[0, 0]
    checked(widget(app, "text_input", "sold").set_value("2024-02-01").run())
    assert f"predicts {predicted:g} for" in headline(app)


@pytest.mark.parametrize(
    ("typed", "expected"), [("$2.5B", "2500000000"), ("2.5e9", "2500000000"), ("950M", "950000000")]
)
def test_a_value_may_be_typed_as_the_table_wrote_it(typed, expected):
    app = upload(open_page("predict"), b"revenue,y\n$850M,85\n$3.4B,340\n$1.2B,120\n")
    checked(widget(app, "text_input", "revenue").set_value(typed).run())
    assert f"predicts {int(expected) // 10**7} for" in headline(app)


def test_a_typed_value_that_reads_two_ways_is_asked_about():
    app = upload(open_page("predict"), b"weight,price\n0.5,10\n1.25,25\n3,60\n")
    assert "predicts 15 for" in headline(checked(widget(app, "text_input", "weight").set_value("0,75").run()))
    assert "decimals or thousands" in words(checked(widget(app, "text_input", "weight").set_value("1,125").run()))
    assert "predicts 15 for" in headline(app)


def test_a_workbook_of_percentages_is_asked_about():
    app = upload(open_page("predict", "predict_view=file"), b"discount,sales\n5%,20\n10%,30\n25%,60\n")
    app = press(new_rows(app, xlsx(data=[["discount"], [0.125]]), "new.xlsx"), "25% is written 0.25")
    assert app.main.dataframe[0].value.iloc[0, 0] == pytest.approx(35)


def test_the_scores_are_those_of_scikit_learn():
    houses = sample("houses")
    X, y = houses.iloc[:, :-1], houses.iloc[:, -1]
    training = np.sqrt(np.mean((LinearRegression().fit(X, y).predict(X) - y) ** 2))
    shown = words(open_page("predict"))
    assert f"This model: training error | {training:.3g} |" in shown
    validation = float(re.search(r"typical error is ([\d.]+)\.", shown)[1])
    assert training < validation < 1.02 * training
