"""What each mistake and convention in a student's code is called.

A sentence says what the numbers show. Where several causes give the same numbers, it only suggests one.
"""

from dataclasses import dataclass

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
    "fixed m": "In {it}, m is {amount} however many rows there are. Take m from the X that is passed in.",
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
        "minus every target. Give the predictions and y the same shape."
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
    "start ignored": "It starts from zero, and not from the w and b that it is given.",
    "row by row": "It updates after every row. Batch descent adds up all the rows, then takes one step.",
    "swapped": "w's and b's results are swapped. The course's order is {order}.",
    "unpacked swapped": (
        "It unpacks the gradient's results swapped. The course's gradient returns dj_db, dj_dw for many features, "
        "and dj_dw, dj_db for one variable."
    ),
    "changes its input": "It changes the caller's {argument}, so a second call gets other values. Work on a copy.",
    "mismatch": "It does not match your cost: it is the gradient of a cost with another factor or another penalty.",
    "returns nothing": "It returns None. End it with a return.",
    "wrong shape": "What it returns has the wrong shape.",
    "unknown": "Something in {it} differs from the right answer, and it is no mistake that linreg can name.",
}
_CONVENTIONS = {
    "mean squared error": "It uses the mean squared error, twice the course's cost. That halves the rate limit.",
    "sum": "It uses the sum, m times the course's cost. That divides the rate limit by m.",
    "sum of squares": "It uses the sum of squares, 2m times the course's cost. That divides the rate limit by 2m.",
    "penalty": "It has an L2 penalty, {amount} × Σw² / 2m. That lowers the rate limit.",
    "penalty without 1/m": "It has an L2 penalty, {amount} × Σw² / 2. That lowers the rate limit.",
    "column of ones": "It has no b, so it needs a column of ones in X. That leaves the rate limit as it is.",
    "made up for": "It differs from the course's by a sign or a factor, and your loop makes up for that.",
    "other order": "It returns its two results in the other order from the course's, and your loop expects that.",
    "needs floats": "Given a w of integers, such as np.array([0, 0]), it would drop each step's fraction. Use floats.",
    "other list": "It also returns one number for each step. If those are meant as the costs, they are wrong.",
    "own start": "Its start is different on every call, so only where it ends was checked.",
    "cost before the step": "It records the cost before each step, where the course records it after.",
    "other cost recorded": "The costs that it records are on another scale from the one that it descends.",
}
_SUBJECTS = {
    "cost": {"": "the cost"},
    "gradient": {"": "the gradient", "w": "dj_dw", "b": "dj_db"},
    "descent": {"": "the step", "w": "w's step", "b": "b's step", "history": "the recorded cost"},
}


@dataclass(frozen=True)
class Point:
    """One mistake or convention."""

    name: str
    part: str = ""  # "w", "b" or "history", where it touches only that
    amount: float = 0.0
    argument: str = ""

    def as_mistake(self, job: str, order: str) -> str:
        it = _SUBJECTS[job][self.part]
        if self.name == "never updated":
            stuck = f"{self.part} is never updated."
            return stuck if job == "descent" else f"{it} is always 0, so {stuck}"
        m = "2m" if job == "cost" or self.part == "history" else "m"
        return _MISTAKES[self.name].format(
            it=it, m=m, amount=number(self.amount, 4), argument=self.argument, order=order
        )

    def as_convention(self) -> str:
        return _CONVENTIONS[self.name].format(amount=number(self.amount, 4))
