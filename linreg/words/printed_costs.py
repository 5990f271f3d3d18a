"""The finding on the costs that a student's loop printed."""

import math
from dataclasses import dataclass

from linreg.words.finding import Finding, sentences
from linreg.words.numbers import in_full, number
from linreg.words.rates import limit_text

_MOST_IN_THE_LEAD = 3

# What each departure from the course's loop is called, and what to look for. m is the number of rows.
_MISTAKES = {
    "twice the rate": ("twice the learning rate", "Check your learning rate, and look for an extra 2 in the gradient."),
    "half the rate": ("half the learning rate", "Check your learning rate, and look for a 1/2 in the gradient."),
    "summed gradient": ("a gradient that is a sum", "Divide the gradient by m, the number of rows."),
    "summed dj_dw": ("a dj_dw that is a sum", "Divide dj_dw by m, the number of rows, as you do dj_db."),
    "summed dj_db": ("a dj_db that is a sum", "Divide dj_db by m, the number of rows, as you do dj_dw."),
    "divided by m twice": ("a gradient divided by m twice", "Divide by m, the number of rows, only once."),
    "wrong sign": ("the wrong sign", "The error is prediction − y, and each step subtracts α × gradient."),
    "doubled cost": ("a doubled cost", "The steps are correct. Divide the cost by 2m, for m rows."),
    "summed cost": ("a cost that is a sum", "The steps are correct. Divide the cost by 2m, for m rows."),
    "cost times m": ("a cost multiplied by m", "The steps are correct. Write 1/(2*m), with the brackets."),
    "no intercept": ("no intercept", "Check that the prediction adds b, and that each step updates b."),
    "ones beside b": ("a column of ones beside b", "Both do the same job, so keep only one of them."),
}
_CONVENTIONS = {
    "mean squared error": ("the mean squared error", "That is twice the course's cost, as in PyTorch."),
    "sum": ("a sum in place of the mean", "That is m times the course's cost, for m rows."),
    "sum of squares": ("the plain sum of squares", "That is 2m times the course's cost, for m rows."),
    "none": ("unscaled features", "If you meant to scale them, check that your loop is given the scaled X."),
    "max": ("max scaling", "Your features are divided by their largest value."),
    "mean": ("mean normalisation", "Your features are centred, and divided by their range."),
    "zscore": ("z-scores", "Your features are centred, and divided by their standard deviation."),
    "min-max": ("min-max scaling", "Your features are scaled to run from 0 to 1."),
    "sample deviation": ("pandas' z-scores", "Its standard deviation divides by m − 1, and NumPy's by m."),
    "cost before the step": ("the cost printed before each step", "The course prints it after the step."),
}
_DEPARTURES = _MISTAKES | _CONVENTIONS


def printed_cost(cost: float, digits: int) -> str:
    if math.isnan(cost):
        return "NaN"
    return "infinity" if math.isinf(cost) else number(cost, digits)


def loop_name(departures: tuple[str, ...]) -> str:
    return " and ".join(_DEPARTURES[name][0] for name in departures)


@dataclass(frozen=True)
class CostsFinding(Finding):
    texts: tuple[str, ...]  # the costs as they were read
    labels: tuple[int, ...]  # their iterations, if any were printed
    digits: int  # the most that any cost has
    alpha: float
    limit: float
    first_step: int
    every: int  # steps between costs, where no iterations were printed
    matches: tuple[tuple[str, ...], ...]  # the other loops that would print them
    parts_at: int | None  # the first cost that the course's loop would not print
    expected: float  # what it would print there
    in_32_bits: bool

    @property
    def lead(self) -> str:
        if self.parts_at is None:
            too_large = ", but the learning rate is too large" if self.alpha >= self.limit else ""
            return f"Your costs match correct code{too_large}."
        if not self.matches:
            return f"Your costs differ from those of correct code at {self._place(self.parts_at)}."
        if len(self.matches) > _MOST_IN_THE_LEAD:
            return "Your costs differ from the course's, and several causes would explain them."
        is_correct = all(name in _CONVENTIONS for departures in self.matches for name in departures)
        return f"Your costs match {'correct code' if is_correct else 'code'} with {self._names}."

    @property
    def detail(self) -> str:
        rounding = "The last digits differ only as much as 32-bit floats do." if self.in_32_bits else ""
        return sentences(*self._explanation, rounding, self._what_was_read)

    @property
    def _explanation(self) -> list[str]:
        if self.parts_at is None:
            limit = f"Above {limit_text(self.limit, [self.alpha])} the cost grows, and yours is {in_full(self.alpha)}."
            alike = f"But code with {self._names} would print the same. More digits can rule that out."
            return [limit if self.alpha >= self.limit else "", alike if self.matches else ""]
        if len(self.matches) == 1:
            is_slight = len(self.texts) <= 3 or self.digits <= 3
            advice = [_DEPARTURES[name][1] for name in self.matches[0]]
            return [*advice, "More costs, or more digits, would make that surer." if is_slight else ""]
        if self.matches:
            which = f"Your code could have {self._names}." if len(self.matches) > _MOST_IN_THE_LEAD else ""
            return [which, "More costs, or more digits, may tell them apart."]
        theirs = float(self.texts[self.parts_at])
        digits = next((each for each in range(6, 17) if number(theirs, each) != number(self.expected, each)), 17)
        hint = "No common mistake explains that. Check that the data, learning rate and start here are your own."
        if self.parts_at == 0 and math.isnan(theirs):
            hint = "NaN from the start often comes from a missing value, or from scaling a constant column."
        return [
            f"You have {printed_cost(theirs, digits)}, and correct code {printed_cost(self.expected, digits)}.",
            hint,
        ]

    @property
    def _what_was_read(self) -> str:
        ends = 0, len(self.texts) - 1
        first, last = (f"{printed_cost(float(self.texts[at]), 7)} at {self._place(at)}" for at in ends)
        if len(self.texts) == 1:
            return f"We read one cost, {first}."
        return f"We read {len(self.texts):,} costs, from {first} to {last}."

    def _place(self, at: int) -> str:
        if self.labels and self.labels[0] != self.first_step:  # they count from 0, as the course's iterations do
            return f"iteration {self.labels[at]:,}"
        return f"step {self.labels[at] if self.labels else self.first_step + at * self.every:,}"

    @property
    def _names(self) -> str:
        return ", or ".join(map(loop_name, self.matches))
