import pytest

from tests.app import open_page, words


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("lab_view=notation&i=1&j=3", "x_3^{(1)} = 40"),
        ("lab_view=prediction", "Prediction by loop |  |  | 459.9999976194"),
        ("lab_view=prediction&weights=1,0,0,0,2&i=2", "Prediction by dot product |  |  | 854"),
        ("lab_view=cost", "J = 1.5579e-12"),
        ("lab_view=gradient", "-1.6739e-6"),
        ("lab_view=update", "from 49,518 to 2,529.46"),
        ("lab_view=run", "iteration 900 (after 901 steps) | 687.69"),
        ("lab_view=run", "i = 0 | 426.19 | 460"),
        ("lab_view=next", "455.07 after a million steps, 53.95 after ten million and 3e-8"),
        ("lab_view=next", "Above 8.377e-7 the steps are too large, so twice the rate, 1e-6, diverges"),
        ("lab_view=check", "differ by at most"),
    ],
)
def test_known_figures(query, expected):
    assert expected in words(open_page("lab", query))


def test_a_link_opens_the_tab_of_the_section_that_it_names_with_that_section_first():
    app = open_page("lab", "lab_view=gradient")
    assert len(app.tabs) == 6 and app.session_state["lab_view"] == "3. Cost and gradient"
    assert words(app).index("Slope of the cost") < words(app).index("Square the errors")
