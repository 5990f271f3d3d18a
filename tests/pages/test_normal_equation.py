import re

import pytest

from tests.app import follow, headline, open_page, press, upload, words


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", "matches them to 12 digits"),
        ("rate=0.001", "Gradient descent has not finished after 1,000 steps: it needs 11,492."),
        ("rate=1.05", "the learning rate 1.05 is above the limit of 1.03"),
        ("alphas=0.3&iters=40", "The cost has converged, but the weights are still moving."),
        ("data=three_houses", "no single best set of weights: 3 rows cannot fix 5"),
        ("data=longley&exact_view=uncertainty", "year | 1,829.15 | 798.788 | 2,859.52 | 455.5"),
    ],
)
def test_known_figures(query, expected):
    assert expected in words(open_page("normal_equation", query))


def test_the_steps_on_offer_are_named_and_give_the_digits_promised():
    app = open_page("normal_equation", "data=longley")
    digits, steps = re.search(r"Matching (\d+) digits takes ([\d,]+) steps", headline(app)).groups()
    assert f"matches them to {digits} digits" in headline(press(app, f"Take {steps} steps"))


@pytest.mark.parametrize("query", ["exact_rate=2", "exact_rate=1e-5", "scaling=none&exact_rate=0.1"])
def test_the_remedies_move_the_sliders_rate_and_lead_to_the_exact_weights(query):
    app = open_page("normal_equation", query)
    app = press(app, "Scale with" if "none" in query else "Use ")
    assert "finds the same weights" in headline(app)


def test_not_unique_offers_the_penalty_on_the_same_features():
    penalised = follow(
        open_page("normal_equation", "derived=pow2.floors&features=floors,pow2.floors"), "Get a single answer"
    )
    assert "price ($1000s) from 2 features" in words(penalised) and headline(penalised).startswith("A ridge")


def test_dependent_columns_are_named_and_give_no_textbook_figures():
    dependent = "derived=pow2.floors&features=size,floors,pow2.floors"
    shown = words(open_page("normal_equation", dependent))
    assert "fails: 'floors' and 'floors²' repeat the same information" in shown
    assert re.search(r"R² \| [\d.]+ \| [\d.]+ \| – \|", shown)
    shown = words(open_page("normal_equation", f"{dependent}&exact_view=uncertainty"))
    assert "cannot say what each weight is" in shown and "No feature is" not in shown


def test_an_intercept_that_is_only_rounding_is_0_in_every_column():
    shown = words(upload(open_page("normal_equation"), b"inches,cm\n1,2.54\n2,5.08\n3,7.62\n4,10.16\n5,12.7\n"))
    assert "intercept | 0 | 0 | 12 |" in shown and "Intercept | 0 | 0 | 0 |" in shown
