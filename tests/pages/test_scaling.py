import re

import numpy as np
import pytest

from linreg import SCALINGS
from tests.app import charts, checked, follow, open_page, words
from tests.oracles import sample_problem, scale_by_hand


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "gradient descent needs about 97 million steps. With z-scores it needs 12."),
        ("scaling=none", "With z-scores it needs 12."),
        ("scaling=mean", "With mean normalisation it needs 561."),
        ("", "Mean normalisation | 561 | 1.98 | 618 | 1.8 | 2 | (x − mean) / (max − min)"),
    ],
)
def test_known_figures(query, expected):
    assert expected in words(open_page("scaling", query))


def test_each_printed_rate_links_to_a_run_with_the_printed_steps():
    app = open_page("scaling", "data=houses")
    rows = re.findall(r"\| ([\d,]+) \| (\S+) \| ([\d,]+) \| (\S+) \| \S+ \|", words(app))
    assert len(rows) == 4
    for its_steps, fastest, safe_steps, safe in rows:
        for rate, steps in (fastest, its_steps), (safe, safe_steps):
            assert f"{rate} | converged | {steps} |" in words(follow(app, f"{rate}<"))


def test_the_first_picture_is_the_features_before_and_after_the_chosen_scaling():
    app, X = open_page("scaling"), sample_problem("houses").X
    for scaling in SCALINGS[1:]:
        before, after = charts(checked(app.radio[0].set_value(scaling).run()))[0]["data"]
        for bars, values in (before, X), (after, scale_by_hand(X, scaling)):
            assert bars["base"] == pytest.approx(values.min(axis=0))
            assert bars["x"] == pytest.approx(np.ptp(values, axis=0))


def test_years_have_no_comma():
    app = open_page("scaling", "data=cars&scaling_view=ranges")
    assert "1970 to 1982" in words(app) and "1970 to 1982" in charts(app)[0]["data"][0]["text"]
