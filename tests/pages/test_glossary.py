import html
import random
import re

from pages.ui.widgets.glossary import MEANINGS, marked, meaning
from tests.app import open_page, upload


def terms(markup):
    return re.findall(r'class="lr-term"[^>]*>([^<]*)<', markup)


def test_a_term_is_marked_only_where_it_is_first_met():
    explained = set()
    assert terms(marked("The Learning rate sets each step, and steps lower the cost.", explained)) == [
        "Learning rate",
        "step",
        "cost",
    ]
    assert terms(marked("The cost of the validation error in a footstep.", explained)) == ["validation error"]


def test_a_users_name_holds_no_term():
    words = "The firm's 'unit cost' and 'driver's weight' follow noise level, and it's a target."
    assert terms(marked(words, set(), ["noise level"])) == ["target"]


def test_marking_changes_no_words_and_lets_no_markup_through():
    pieces = ["cost", " ", " ", "'", '"', "<b>", "&amp;", "step", "θ", "λ", "-", "Weights", "\n", "<img src=x>"]
    rng = random.Random(0)
    for _ in range(500):
        words = "".join(rng.choices(pieces, k=12))
        plain = re.sub(r'<span class="lr-term"[^>]*>|</span>', "", marked(words, set(), ["step", "("]))
        assert "<" not in plain and html.unescape(plain) == words


def test_no_term_is_hidden_by_an_earlier_one():
    for term in "gradient descent", "gradient", "training error", "error", "feature scaling", "feature", "R²":
        assert html.escape(meaning(term)) in marked(term, set()) and terms(marked(term, set())) == [term]
    assert len(set(MEANINGS.values())) == len(MEANINGS)


def test_a_page_explains_each_term_once_and_leaves_a_column_called_cost_alone():
    def terms_on(app):
        return terms(" ".join(element.proto.body for element in app.main.get("html")))

    app = open_page("rates", "data=houses")
    found = [meaning(term) for term in terms_on(app)]
    assert meaning("cost") in found and len(set(found)) == len(found)
    assert [meaning(term) for term in terms_on(app.run())] == found
    assert "cost" not in terms_on(upload(app, b"size,cost\n1,2\n2,5\n4,7\n"))
