"""What a visitor has chosen keeps its meaning as other things change, or goes with a word."""

from dataclasses import dataclass
from typing import ClassVar

import pytest
from pytest import approx

from linreg import SCALINGS, sample
from pages.ui.state.links.codecs import whole
from pages.ui.state.links.parameters import PARAMETERS, in_link, parameter
from pages.ui.state.uploads.upload import Upload
from pages.ui.state.workspace import workspace_of
from tests.app import checked, open_page, press, upload, words
from tests.pages.test_uploads import choose


def first_cost(app):
    return workspace_of(app.session_state.visit).runs[0].costs_at([0])[0]


def test_a_start_stays_the_same_line_under_every_scaling():
    app = open_page("rates", "features=size&scaling=none&alphas=1e-7&start=0.25,-40")
    assert "Start at w = 0.25, b = -40" in words(app)
    houses = sample("houses")
    by_hand = ((0.25 * houses["size (sq ft)"] - 40 - houses["price ($1000s)"]) ** 2).mean() / 2
    for scaling in reversed(SCALINGS):
        assert first_cost(choose(app, "Scaling", scaling)) == approx(by_hand, rel=1e-8)
    assert app.session_state.visit.shared.start == (0.25, -40)
    choose(choose(choose(app, "Data set", "cars"), "Scaling", "mean"), "Data set", "houses")
    assert first_cost(app) == approx(by_hand, rel=1e-8)


def test_a_start_is_carried_beside_a_constant_feature():
    content = b"k,x,y\n5,1,2\n5,2,5\n5,4,7\n"
    app = upload(open_page("rates", f"data={Upload('', content).key}&features=c1,c2&target=c3&start=2,1"), content)
    before = first_cost(app)
    assert first_cost(choose(app, "Scaling", "max")) == approx(before, rel=1e-8)


def test_a_links_start_is_in_the_links_own_units():
    app = open_page("rates", "features=size&scaling=max&start=3,4")
    app.query_params["scaling"] = "mean"
    assert app.run().session_state.visit.shared.start == (3, 4)


def test_a_start_goes_with_a_word_when_its_columns_change():
    for change in (
        lambda app: choose(app, "Target: what to predict", "age"),
        lambda app: app.multiselect[0].set_value(["age"]).run(),
    ):
        app = change(open_page("rates", "features=size&start=3,4"))
        assert "starts from zero again" in words(app) and app.session_state.visit.shared.start is None


@pytest.mark.parametrize(
    ("target", "kept"),
    [
        ("size", ("age", "floors")),
        ("pow2.size", ("age", "floors")),
        ("mul.size.age", ("floors",)),
        ("age", ("size", "floors", "pow2.size")),
    ],
)
def test_no_feature_gives_a_new_target_away(target, kept):
    app = open_page("data", "derived=pow2.size,mul.size.age&features=size,age,floors,pow2.size,mul.size.age")
    assert choose(app, "Target: what to predict", target).session_state.visit.shared.features == kept
    assert "from the features" in words(app)
    assert choose(app, "Target: what to predict", "price").session_state.visit.shared.features == (
        ("size", "age", "floors", "pow2.size", "mul.size.age")
    )


@pytest.mark.parametrize("page", ["rates", "data", "scaling", "normal_equation", "predict"])
def test_the_column_that_costs_most_rows_is_named_and_can_be_dropped(page):
    penguins = sample("penguins")
    lost, still_lost = len(penguins) - len(penguins.dropna()), penguins.drop(columns="sex").isna().any(axis=1).sum()
    assert penguins["sex"].isna().sum() == lost
    app = open_page(page, "data=penguins")
    assert f"{lost} left out for missing values in 'sex'" in words(app)
    press(app, f"Drop ` 'sex' ` to regain {lost - still_lost} rows")
    assert f"{still_lost} left out" in words(app)
    assert not [button for button in app.button if "regain" in button.label]


def test_only_a_bare_address_opens_on_the_first_view(monkeypatch):
    monkeypatch.setattr("pages.scaling.FIRST_VIEW", {"iters": 77}, raising=False)
    assert open_page("scaling").query_params["iters"] in ("77", ["77"])
    assert open_page("scaling", "data=houses").session_state.visit.shared.iters == 1000
    assert open_page("data").session_state.visit.shared.iters == 1000


@pytest.fixture
def lab_only():
    @in_link
    @dataclass(frozen=True)
    class Choices:
        PAGES: ClassVar = ("lab",)
        lab_only: int = parameter(whole(0, 9), 0)

    yield
    del PARAMETERS["lab_only"]


def test_a_pages_new_parameter_is_in_its_links_alone_and_outlasts_other_links(lab_only):
    def copied(app):
        return next(each.proto.body for each in app.sidebar.get("html") if "Copy link" in each.proto.body)

    assert "lab_only=3" in copied(open_page("lab", "lab_only=3"))
    app = open_page("data", "lab_only=3&degree=5")
    assert "lab_only" not in copied(app) and "degree=5" in copied(app)
    app.query_params.clear()
    app.query_params["data"] = "cars"
    settings = checked(app.run()).session_state.visit.settings
    assert (settings["lab_only"], settings["degree"]) == (3, 2)
