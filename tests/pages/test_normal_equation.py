import re

import pytest

from tests.app import follow, headline, open_page, press, upload, words


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "agree to 12 digits"),
        ("rate=0.001", "Descent has not finished after 1,000 steps: it needs 11,492."),
        ("rate=1.05", "Descent diverges at α = 1.05"),
        ("alphas=0.3&iters=40", "The cost has converged, but the weights are still drifting."),
        ("data=three_houses", "The exact solution is not unique: 3 rows cannot fix 5"),
        ("data=longley&exact_view=uncertainty", "year | 1,829.15 | 455.5"),
    ],
)
def test_known_figures(query, expected):
    assert expected in words(open_page("normal_equation", query))


def test_the_steps_on_offer_are_named_and_give_the_digits_promised():
    app = open_page("normal_equation", "data=longley")
    digits, steps = re.search(r"Agreeing to (\d+) digits takes ([\d,]+) steps", headline(app)).groups()
    assert f"agree to {digits} digits" in headline(press(app, f"Take {steps} steps"))


def test_not_unique_offers_the_penalty_on_the_same_features():
    penalised = follow(
        open_page("normal_equation", "derived=pow2.floors&features=floors,pow2.floors"), "Make it unique"
    )
    assert "price ($1000s) from 2 features" in words(penalised) and headline(penalised).startswith("Ridge")


def test_dependent_columns_are_named_and_give_no_textbook_figures():
    dependent = "derived=pow2.floors&features=size,floors,pow2.floors"
    shown = words(open_page("normal_equation", dependent))
    assert "fails: 'floors' and 'floors²' are exactly dependent" in shown
    assert re.search(r"R² \| [\d.]+ \| [\d.]+ \| – \|", shown)
    shown = words(open_page("normal_equation", f"{dependent}&exact_view=uncertainty"))
    assert "inflation is infinite" in shown and "No feature has" not in shown


def test_an_intercept_that_is_only_rounding_is_0_in_every_column():
    shown = words(upload(open_page("normal_equation"), b"inches,cm\n1,2.54\n2,5.08\n3,7.62\n4,10.16\n5,12.7\n"))
    assert "the intercept | 0 | 0 | 12 |" in shown and "the intercept | 0 | 0 | 0 |" in shown
