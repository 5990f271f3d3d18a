import json
import re
from html import unescape
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pandas as pd
import pytest

import linreg
from linreg.samples import SAMPLES
from tests.app import charts, checked, headline, open_page, press, upload, words
from tests.fit.penalised import hard_table

VIEWS = "weights", "zeros", "descent", "rows", "code"
EXTREMES = [
    "reg_lambda=1e-300&reg_degree=19&reg_centre=1",
    "reg_lambda=1e300&reg_penalty=lasso&reg_on=features&scaling=none&reg_pair=2,2",
    "reg_lambda=1e300&reg_on=features&features=size&reg_pair=1,500",
    "reg_on=powers&curve=square&noise=0&size=5&reg_penalty=lasso",
    "reg_on=powers&data=longley&x=year&reg_degree=12&scaling=max",
    "reg_on=powers&x=floors&reg_penalty=lasso&reg_lambda=1e-300",
]


def opened(query=""):
    return open_page("regularisation", query)


@pytest.mark.parametrize("left_elsewhere", ["", "data=cars&curve=square&noise=0&size=500&degree=2&centre=1"])
def test_it_opens_on_a_plain_gain(left_elsewhere):
    app = opened(left_elsewhere)
    points, plain, penalised = (np.ptp(trace["y"]) for trace in charts(app)[0]["data"])
    assert "Without a penalty, the curve swings" in headline(app) and plain > 1.25 * points > penalised


def test_it_opens_on_the_features_of_an_upload():
    X, y = hard_table("wide", 0)
    table = pd.DataFrame(X[:, :6]).add_prefix("<b>$").assign(y=y)
    app = upload(opened("reg_penalty=lasso"), table.to_csv(index=False).encode())
    assert headline(app) == str(linreg.penalty_path(linreg.Problem.from_table(table, "y").scaled(), "lasso").finding)
    assert "<b>" not in str(charts(app))


def test_the_reference_weights_are_shown_and_go_to_predict():
    app = opened("reg_on=features&reg_penalty=lasso&reg_lambda=30000&model=0.1")
    assert "too strong" in headline(app) and "keeps 2 of the 4 features" in headline(app)
    assert "| 40.2372 |" in words(app) and "bedrooms | 0 | 24,700 | -14.29" in words(app)
    markup = "".join(element.proto.body for element in app.main.get("html"))
    link = dict(parse_qsl(urlsplit(unescape(re.search(r'href="([^"]*)">Predict with', markup)[1])).query))
    assert (link["penalty"], link["lambda_"], link.get("model")) == ("lasso", "30000", None)
    assert "does not help here" in headline(press(app, "Use the best λ"))


@pytest.mark.parametrize(
    "query", ["", "reg_on=features&scaling=none&reg_penalty=lasso&reg_lambda=5", "reg_on=powers&x=age&reg_centre=1"]
)
def test_the_code_prints_the_headline(query, capsys):
    app = opened(f"reg_view=code&{query}")
    exec(app.main.code[0].value, {})
    assert capsys.readouterr().out.strip() == headline(app)


def test_changing_one_thing_keeps_the_rest_of_the_opening_case():
    app = opened("size=300&reg_lambda=5")
    checked(app.number_input(key="reg_degree").set_value(12).run())
    degrees = linreg.Degrees(*linreg.course.teaching_curve("cos(x/2)", 20, app.slider(key="noise").value))
    path = linreg.penalty_path(degrees.powers(12).scaled())
    assert headline(app) == str(path.finding) and float(app.text_input(key="reg_lambda").value) == path.best


def test_a_bad_lambda_or_degree_says_why_and_leaves_a_way_out():
    app = opened()
    assert "is not a λ above 0" in words(checked(app.text_input(key="reg_lambda").set_value("-1").run()))
    app = opened("reg_on=powers&x=floors&reg_degree=5")
    assert "distinct values" in words(app)
    assert charts(checked(app.number_input(key="reg_degree").set_value(1).run()))


@pytest.mark.parametrize("page", ["regularisation", "polynomial", "normal_equation"])
def test_a_withheld_link_on_an_upload_asks_for_its_file(page):
    assert "Upload the same file" in words(open_page(page, "data=upload-0123456789ab&hide=1"))


def test_a_withheld_finding_is_not_sent():
    app = opened("hide=1")
    sent = [each.proto for each in app.get("bidi_component")]
    slider = next(json.loads(each.bytes) for each in sent if each.component_name == "linreg_slider")
    assert slider["value"] == slider["frames"][0]["value"] and len(slider["marks"]) == 2
    assert not any(re.search(rb"best|too weak|too strong|helps", each.bytes) for each in sent)
    assert float(app.text_input(key="reg_lambda").value) == slider["value"]


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_with_every_sample_and_at_the_extremes(view):
    samples = [
        f"reg_on=features&data={data}&scaling={linreg.SCALINGS[index % 4]}&reg_penalty={kind}"
        for index, (data, kind) in enumerate(zip(SAMPLES, np.resize(["lasso", "ridge"], len(SAMPLES)), strict=True))
    ]
    for query in [*samples, *EXTREMES]:
        app = opened(f"reg_view={view}&{query}")
        assert charts(app) and "The link's" not in words(app) and "–" not in headline(app), query
