"""The sentence for each mistake, convention and doubt about a student's code.

A sentence says what the numbers show. Where several causes give the same numbers, it only suggests one.
"""

from dataclasses import dataclass
from typing import Any

from linreg.words.numbers import number

# {it} is the result at fault, and {m} what the course divides it by.
_MISTAKES = {
    "missing 1/m": "The 1/m is missing from {it}: it is a sum over the rows, where the course divides by {m}.",
    "doubled sum": "The 1/m is missing from {it}, and it is doubled too: the course divides the sum by {m}.",
    "doubled": "There is an extra factor of 2 in {it}.",
    "divided by m twice": "The 1/m is applied twice in {it}, as when a mean is divided by m again.",
    "halved": "There is an extra 1/2 in {it}: divide the sum by {m}.",
    "multiplied by m": "The sum in {it} is multiplied by m, as in 1/2*m without brackets. Divide it by {m}.",
    "divided by n": "The sum in {it} is divided by the number of features. m is the number of rows, X.shape[0].",
    "divided by m - 1": "The sum in {it} is divided by m − 1, as when the loop's last i stands in for m.",
    "fixed m": "In {it}, m is fixed at {amount}, however many rows there are. Set m = len(y) inside the function.",
    "wrong sign": "There is a wrong sign in {it}. The error is prediction − y, and a step subtracts α × gradient.",
    "first row only": "Only the first row counts in {it}, as when the return is inside the loop.",
    "last row only": "Only the last row counts in {it}, as when = stands for +=, or the += is outside the loop.",
    "first row skipped": "The first row is left out of {it}. Rows count from 0: use range(m).",
    "last row skipped": "The last row is left out of {it}. range(m) already stops at m − 1.",
    "divided inside the loop": "The running total of {it} is divided inside the loop. Divide once, after it.",
    "b left out": "The prediction in {it} leaves out b. It is w·x + b.",
    "b subtracted": "The prediction in {it} subtracts b, as in y − w·x + b without brackets. It is w·x + b.",
    "b inside the product": "The prediction in {it} is w·(x + b). It should be w·x + b.",
    "b for each feature": "The prediction in {it} adds b once for each feature. Add it once for each row.",
    "y added": "The error in {it} adds y. It is prediction − y.",
    "y left out": "The prediction stands in for the error in {it}. Subtract y from it.",
    "last feature only": "The prediction in {it} uses only the last feature, as when = stands for +=.",
    "prediction not reset": "The prediction in {it} carries over from row to row. Start it afresh for each row.",
    "sigmoid": "The prediction in {it} goes through a sigmoid, which belongs to logistic regression.",
    "not squared": "The errors in {it} are not squared. A square is written error**2.",
    "absolute error": "The sizes of the errors are added up in {it}, and not their squares.",
    "squared after the sum": "The errors in {it} are added and then squared. Square each one first.",
    "squared apart": "The prediction and y are squared apart in {it}. Square their difference.",
    "only y squared": "Only y is squared in {it}. Put brackets round the error: (f − y)**2.",
    "square root": "There is a square root in {it}, and none in the course's cost.",
    "error squared": "The error is squared in {it}. The square belongs to the cost alone.",
    "broadcast": (
        "An (m, 1) column meets a flat (m,) array in {it}, and NumPy broadcasts them to (m, m): every prediction "
        "minus every target. Reshape y to the shape of the predictions."
    ),
    "missing x": "The x is missing from {it}: multiply each row's error by that row's x.",
    "w for x": "The error is multiplied by w in {it}. Multiply it by x.",
    "error not bracketed": "Only y is multiplied by x in {it}. Put brackets round the error: (f − y) * x.",
    "summed before multiplying": "The errors are added up before they meet x in {it}. Multiply row by row, then add.",
    "first weight only": "Only the first weight gets a gradient, as when the return is inside the loop over features.",
    "last weight only": "Only the last weight gets a gradient, as when its line is outside the loop over features.",
    "x in dj_db": "The error is multiplied by x in {it}. Only dj_dw has an x.",
    "dj_db for each feature": "The error is added to dj_db once for each feature. Move it out of the inner loop.",
    "integer gradient": "dj_dw is kept in an array of integers, which drops its fractions. Start it as np.zeros(n).",
    "floor division": "The division in {it} rounds down, as // does. Use /.",
    "b penalised": "The penalty in {it} falls on b too. It should leave b free.",
    "one step only": "It takes one step whatever it is asked for, as when the return is inside the loop.",
    "nothing changes": "It returns the start unchanged. Assign each step to the w and b that are returned.",
    "one step short": "It takes one step too few, as range(1, num_iters) does.",
    "one step over": "It takes one step too many, as range(num_iters + 1) does.",
    "not simultaneous": (
        "It updates one parameter before computing the gradient for the next. Work out the whole gradient first, "
        "then update them all."
    ),
    "stale gradient": "Every step uses the gradient at the start. Work it out in the loop, from the current w and b.",
    "steps from the start": "Every step is taken from the start. Subtract from the current w and b.",
    "gradient not reset": "The gradient carries over from step to step. Set its sums to 0 at each step.",
    "step replaces w": "The step replaces w and b, as when = stands for -=.",
    "missing alpha": "The learning rate is missing from {it}.",
    "alpha twice": "The learning rate is applied twice in {it}.",
    "fixed rate": "It steps at a rate of {amount} whatever alpha it is given.",
    "integer weights": "The weights are kept as integers, so each step loses its fraction. Make w an array of floats.",
    "never updated": "{part} is never updated.",
    "always 0": "{it} is always 0, so {part} is never updated.",
    "swapped": "The results for w and b are swapped: the course has them in the other order.",
    "unpacked swapped": "It unpacks the gradient's two results swapped. Exchange them.",
    "changes its input": "It changes the caller's {words}, so a second call gets other values. Work on a copy.",
    "mismatch": "It does not match your cost: it follows a cost with another factor or another penalty.",
    "returns nothing": "It returns None. End it with a return.",
    "wrong shape": "What it returns has the wrong shape, as when a sum is missing, or a flat y meets a column.",
    "unknown": "Something in {it} differs from the correct answer, and it is no mistake that linreg can name.",
}
_CONVENTIONS_AND_NOTES = {
    "mean squared error": "It uses the mean squared error, which is twice the course's cost.",
    "sum": "It uses half the sum of the squared errors, which is m times the course's cost.",
    "sum of squares": "It uses the sum of the squared errors, which is 2m times the course's cost.",
    "other factor": "Its steps are the course's times a fixed factor, which acts as another learning rate.",
    "penalty": "It has an L2 penalty, {amount} × Σw² / 2m.",
    "penalty without 1/m": "It has an L2 penalty, {amount} × Σw² / 2.",
    "row by row": "It takes a step after every row, which is stochastic gradient descent. The course's adds them up.",
    "column of ones": "It has no b, so it needs a column of ones in X.",
    "made up for": "It differs from the course's by a sign or a factor, and your loop makes up for that.",
    "other order": "It returns its two results in the other order from the course's, which suits your loop.",
    "start ignored": "It starts from its own w and b, and not from those that it is given.",
    "by its predictions": "Its predictions reach those of the least-squares fit. Its steps were not checked.",
    "momentum": "It uses momentum: each step keeps {amount} of the step before. The course's keeps none.",
    "needs a form": "It needs {words}.",
    "one feature": "It works for one feature only. For several, it would need X @ w in place of X * w, for example.",
    "other route": "It reaches the least-squares answer, but its steps could not be matched to plain gradient descent.",
    "stops short": "It did not reach the least-squares answer. A mistake, slow steps or a penalty could cause that.",
    "no results": "Its results could not be found in what it returns.",
    "depends on shapes": "It works for {words}.",
    "works alone": "It works with the course's gradient, but not with yours.",
    "unclear parameters": "It is not clear how to call it with {words}.",
    "smaller rate": "With its own settings it diverges. Give it a smaller learning rate.",
    "more steps": "With its own settings it stops before the best fit. Give it more steps.",
    "other settings": "With its own settings it ends short of the best fit. Give it a smaller rate and more steps.",
}
# Each says what would settle it.
DOUBTS = {
    "needs the cost": "That is correct if your cost is a sum too. To find out, pass your cost as cost=.",
    "needs the gradient": "That depends on your other functions. Pass cost=, gradient= and descent= together.",
    "needs the loop": "That is correct if your loop allows for it. Pass the loop that calls it as descent=, and cost=.",
    "needs the others": "It depends on another function here that is not known to be correct. Settle that one first.",
    "needs the data": "That depends on the shapes that you use. To find out, pass your own X=, y= and w=.",
    "needs ones": "To find out, pass X= with its column of ones, and y=. If it has none, the line has no intercept.",
    "needs the class": "It may have kept the rate that it was built with. Pass the class itself as model=.",
    "needs names": "That is correct if you unpack it as b, w. To settle it, return w, b, or a dict with those names.",
    "needs a wrapper": "linreg may be calling it in the wrong way. {wrapper}",
    "needs settings": "To have a loop's steps checked, make the learning rate and the number of steps its arguments.",
    "other method": (
        "It may be another method, such as Adam, or its start may be random on every call. To judge it "
        "by its predictions, put it in a class with fit and predict, and pass that as model=."
    ),
    "other cost": "If it uses another cost, or scales X itself, check it without that first.",
    "may be meant": "That is harmless if you meant it. To settle it, give the cost and the step the same formula.",
    "not together": "Make the loop and your gradient agree on the order of their arguments and results.",
    "reads from outside": "It reads {words} from outside itself. Work from its arguments alone, and check again.",
    "needs that form": "If you convert X and y before you call it, pass them here converted too.",
}
_WRAPPERS = {
    "cost": "Wrap it as cost=lambda X, y, w, b: …, which gives one number.",
    "gradient": "Wrap it as gradient=lambda X, y, w, b: …, which gives dj_db, dj_dw.",
    "descent": "Wrap it as descent=lambda X, y, w, b, alpha, num_iters: …, which gives w, b.",
    "model": "Pass an instance whose fit takes X and y, and whose predict takes X and gives one number for each row.",
}
_OF_A_LOOP = {"": "the step", "w": "w's step", "b": "b's step", "history": "the recorded cost"}
_SUBJECTS = {"cost": {"": "the cost"}, "gradient": {"": "the gradient", "w": "dj_dw", "b": "dj_db"}}


@dataclass(frozen=True)
class CodeRemark:
    kind: str  # "mistake", "convention" or "note"
    name: str
    doubt: str = ""  # what keeps it from being a verdict, and so what would settle it
    part: str = ""  # "w", "b" or "history", where it touches only that
    amount: float = 0.0
    words: str = ""

    @property
    def is_certain_mistake(self) -> bool:
        return self.kind == "mistake" and not self.doubt

    def advice(self, job: str) -> str:
        return DOUBTS[self.doubt].format(words=self.words, wrapper=_WRAPPERS[job]) if self.doubt else ""

    def sentence(self, job: str) -> str:
        name = "always 0" if (self.name, job) == ("never updated", "gradient") else self.name
        return (_MISTAKES | _CONVENTIONS_AND_NOTES)[name].format(
            it=_SUBJECTS.get(job, _OF_A_LOOP)[self.part],
            part=self.part,
            m="2m" if job == "cost" or self.part == "history" else "m",
            amount=number(self.amount, 4),
            words=self.words,
        )


def mistake(name: str, unless: str = "", **details: Any) -> CodeRemark:
    return CodeRemark("mistake", name, unless, **details)


def convention(name: str, doubt: str = "", **details: Any) -> CodeRemark:
    return CodeRemark("convention", name, doubt, **details)


def note(name: str, doubt: str = "", **details: Any) -> CodeRemark:
    return CodeRemark("note", name, doubt, **details)
