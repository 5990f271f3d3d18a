"""The one glossary. A term is marked where a page first uses it, and glossary.js shows its meaning."""

import re
from collections.abc import Collection
from html import escape

# Each term is a regular expression for the ways it is written. Where two could match, the earlier one is used.
MEANINGS = {
    r"gradient descent": "A way to fit a model: start with a guess, then take many small steps that lower the cost.",
    r"(?:linear )?regression": "Predicting a number, such as a price, by fitting a line or a curve to data.",
    r"models?": "A formula that makes predictions, such as price = w × size + b.",
    r"learning rates?|α": "The number α (alpha), which sets how large each step of gradient descent is.",
    r"costs?": "A score for how wrong the model is. Square each error, take the average, and halve it.",
    r"steps?|iterations?": "A step, or iteration, is one update of the model's weights by gradient descent.",
    r"converge[sd]?|converging": "To converge is to reach the lowest possible cost, to within 0.01%.",
    r"diverge[sd]?|diverging": "To diverge is to blow up: the steps are too large, so the cost grows without end.",
    r"overshoot(?:s|ing)?|zig-zags?": "A step overshoots when it jumps past the lowest point, so the path zig-zags.",
    r"(?:feature )?scaling|(?:un)?scaled": "Scaling changes each feature's units, so that all have a similar size.",
    r"features?": "An input of the model: a column that it predicts from, such as a house's size.",
    r"target": "The column that the model tries to predict, such as a house's price.",
    r"weights?": "The number, written w, that a feature is multiplied by. With one feature, it is the line's slope.",
    r"intercept": "The number, written b, that the model predicts when every feature is 0. It is also called the bias.",
    r"parameters?": "The numbers that a model learns: one weight for each feature, and the intercept.",
    r"gradients?": "The slope of the cost for each weight. It points uphill, so each step goes the opposite way.",
    r"training errors?": "The model's error on the rows that it was fitted to.",
    r"training (?:rows?|table|points)": "The rows that the model was fitted to.",
    r"prediction intervals?": "A range that holds the real value for about 95 of every 100 new rows like the old ones.",
    r"validation errors?": "The model's error on rows that it did not see while it was fitted.",
    r"cross-validation": "Fit the model on most of the rows and test it on the rest, until every row has been tested.",
    r"standard errors?": "How much a weight would typically change if the data were collected again.",
    r"errors?|residuals?": "A row's error, or residual, is the difference between its predicted and its real value.",
    r"z-scor(?:es?|ed|ing)": "A way to scale a feature: subtract its mean, then divide by its standard deviation.",
    r"standard deviations?": "A measure of how far a column's values typically lie from their mean.",
    r"centring|centred": "To centre x is to subtract a number near its mean, so that its values lie around 0.",
    r"contours?": "Like the lines on a map of hills, each contour joins the weights that have the same cost.",
    r"bowl": "The shape of the cost, drawn over all possible weights. The best model is at the bottom.",
    r"valley": "A long, narrow bowl. Gradient descent crosses it quickly, but moves along it slowly.",
    r"polynomials?": "A curve made by adding up powers of x, such as 3 + 2x + 5x².",
    r"degrees?": "The highest power of x in a polynomial. Degree 1 is a straight line, and degree 2 adds x².",
    r"overfit(?:s|ting|ted)?": "A model overfits when it follows the noise in its data, so it predicts new rows badly.",
    r"underfit(?:s|ting|ted)?": "A model underfits when it is too simple to follow the pattern in the data.",
    r"noise": "Random variation, which follows no pattern.",
    r"normal equation": "A formula that gives the best weights directly, with no steps and no learning rate.",
    r"exact fit": "The best possible weights, worked out by a formula and not by steps.",
    r"θ": "Theta: all of the model's parameters, the intercept and the weights, written as one list.",
    r"regularisation": "A way to prevent overfitting: add a penalty for large weights to the cost.",
    r"penalty": "An amount that is added to the cost when the weights are large, so that the model keeps them small.",
    r"λ": "Lambda: the strength of the penalty. A larger λ pushes the weights closer to 0.",
    r"ridge": "A penalty on the squares of the weights. It makes the weights smaller, but keeps every feature.",
    r"lasso": "A penalty on the sizes of the weights. It can make a weight exactly 0, which drops that feature.",
    r"optimisers?": "A rule for choosing each step. Plain gradient descent is the simplest one.",
    r"momentum": "An optimiser that adds a share of its last step to each new step, like a ball that gathers speed.",
    r"Nesterov": "A kind of momentum that looks ahead before it measures the gradient.",
    r"RMSProp": "An optimiser that gives each weight its own step size, from the size of its recent gradients.",
    r"Adam": "An optimiser that combines momentum with a separate step size for each weight.",
    r"mini-batch(?:es)?": "A few rows, chosen at random, that one step uses in place of the whole table.",
    r"hover(?:s|ing)": "The cost stays a little above its lowest value and jumps about, without settling.",
    r"correlat(?:ions?|ed)": "How closely two columns rise and fall together, from −1 to 1. At 0, not at all.",
    r"R²": "The share of the target's variation that the model explains: 1 is all of it, and 0 is none.",
    r"MAE": "Mean absolute error: the average size of an error, in the target's own units.",
    r"log scale": "An axis on which equal distances multiply: 1, 10, 100 and 1,000 are evenly spaced.",
    r"RMSE": "Root mean squared error: the typical size of an error, in the target's own units.",
    r"variance inflation(?: factors?)?": "How much less certain a weight is because other features resemble its own.",
    r"\d[\d.]*e[-+]?\d+": "A short way to write a very small or very large number: 5e-3 is 0.005, and 5e3 is 5,000.",
}
_ANY_TERM = "|".join(f"({term})" for term in MEANINGS)
# Sentences put users' names in quotes, so a quoted passage is matched whole, and holds no term.
_TERM_OR_QUOTE = re.compile(rf"(?<![\w-])(?:'.+?'|{_ANY_TERM})(?![\w-])", re.IGNORECASE)
_MEANING_OF_GROUP = dict(enumerate(MEANINGS.values(), start=1))


def marked(words: str, explained: set[str], own_names: Collection[str] = ()) -> str:
    """The words as HTML. A term is marked unless its meaning is in `explained`, to which the meaning is then added."""
    names = [found.span() for name in own_names if name in words for found in re.finditer(re.escape(name), words)]
    html, done = "", 0
    for term in _TERM_OR_QUOTE.finditer(words):
        meaning = _MEANING_OF_GROUP.get(term.lastindex or 0)
        is_in_a_name = any(start <= term.start() and term.end() <= end for start, end in names)
        if meaning and meaning not in explained and not is_in_a_name:
            explained.add(meaning)
            html += escape(words[done : term.start()])
            html += (
                f'<span class="lr-term" role="button" tabindex="0" data-meaning="{escape(meaning)}">{term[0]}</span>'
            )
            done = term.end()
    return html + escape(words[done:])


def meaning(term: str) -> str:
    """For a control's help, since its label cannot be marked."""
    return next(words for pattern, words in MEANINGS.items() if re.fullmatch(pattern, term, re.IGNORECASE))
