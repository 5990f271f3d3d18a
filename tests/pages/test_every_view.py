import re

import pytest

from linreg import SCALINGS
from linreg.samples import SAMPLES
from tests.app import charts, checked, open_page, words

VIEWS = {
    "rates": ("view", "verdicts valley path weights downloads"),
    "data": ("data_view", "statistics table distributions correlations engineer"),
    "scaling": ("scaling_view", "comparison ranges distributions bowl"),
    "polynomial": ("poly_view", "equation errors residuals cost"),
    "normal_equation": ("exact_view", "weights uncertainty time"),
    "predict": ("predict_view", "scores errors file"),
}
EVERY_VIEW = [(page, f"{param}={view}") for page, (param, views) in VIEWS.items() for view in views.split()]
EXTREMES = [
    "iters=1&poly_iters=1&degree=1&log_steps=1&watch=1&model=0.3",
    "iters=1e12&poly_iters=1e12&degree=20&held_out=1&compare=1,7&gap=1&from_step=999999999999&beyond=1&watch=1&plain_cost=1",
    "alphas=1e-300,1e300&poly_rate=1e300&rate=1e300&model=1e-300&watch=1&gap=1&log_steps=1",
    "alphas=1e300&poly_rate=1e-300&from_step=5&row=size:1e100",
    "features=size&alphas=1,2&start=1e100,-1e100&x=floors&degree=1",
    "data=penguins&features=sex&missing=mean&column=island&derived=log.body_mass&target=log.body_mass",
    "data=three_houses&scaling=none&iters=1e12&alphas=5e-7&from_step=1e11&log_steps=1&model=5e-7",
]


@pytest.mark.parametrize(("page", "view"), EVERY_VIEW)
def test_every_view_with_every_sample(page, view):
    for index, data in enumerate(SAMPLES):
        scaling = SCALINGS[(index + len(view)) % 4]
        app = open_page(page, f"{view}&data={data}&scaling={scaling}&watch={index % 2}&held_out={index % 2}")
        assert charts(app), words(app)
        assert "not used." not in words(app)


@pytest.mark.parametrize(("page", "view"), EVERY_VIEW)
def test_every_view_at_the_extremes(page, view):
    for query in EXTREMES:
        assert "The link's" not in words(open_page(page, f"{view}&{query}"))


@pytest.mark.parametrize("page", VIEWS)
def test_rows_left_out_are_counted_on_every_page(page):
    assert re.search(r"\d+ left out for missing values", words(open_page(page, "data=penguins")))


@pytest.mark.parametrize(
    ("page", "query", "expected"),
    [("normal_equation", "exact_view=time", "From 2 to 500"), ("lab", "lab_view=speed", "Times faster")],
)
def test_timings_run_on_request(page, query, expected):
    app = open_page(page, query)
    assert expected not in words(app)
    assert expected in words(checked(app.main.button[0].click().run()))
