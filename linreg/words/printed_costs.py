"""The finding on the costs that a student's loop printed."""

import math
from dataclasses import dataclass

from linreg.words.finding import Finding, sentences
from linreg.words.names import counted
from linreg.words.numbers import in_full, number
from linreg.words.rates import limit_text

_MOST_IN_THE_LEAD = 3
_FEW_COSTS, _FEW_DIGITS = 3, 3

# What each departure from the course's loop is called, and what to look for.
_DEPARTURES = {
    "twice the rate": ("twice the rate", "Your gradient probably has 2/m, where this cost needs 1/m."),
    "half the rate": ("half the rate", "Your gradient probably has the cost's 1/2m, where it needs 1/m."),
    "summed gradient": (
        "a gradient that is a sum",
        "Divide the gradient by m: without that, the rate is m times yours.",
    ),
    "divided by m twice": ("a gradient divided by m twice", "Divide by m in the gradient or in the step, not in both."),
    "wrong sign": ("the wrong sign", "The error is prediction − y, and each step subtracts α × gradient."),
    "doubled cost": ("a cost over m, not 2m", "The steps are right, and only the cost is doubled."),
    "summed cost": ("a cost that is a sum", "The steps are right. Divide the cost by 2m."),
    "cost times m": ("a cost multiplied by m", "The steps are right. Write 1/(2*m), with the brackets."),
    "mean squared error": ("the mean squared error", "That convention doubles the cost and halves the rate limit."),
    "sum": (
        "a sum in place of the mean",
        "Without 1/m in the cost or the gradient, the rate limit is m times smaller.",
    ),
    "sum of squares": ("the plain sum of squares", "That convention makes the rate limit 2m times smaller."),
    "no intercept": ("no intercept", "b never moves: check that it is in the model, and that each step updates it."),
    "ones beside b": ("a column of ones beside b", "Both do the same job, so keep one of them."),
    "none": ("unscaled features", "Check that your loop is given the scaled X."),
    "max": ("max scaling", "Your features are divided by their largest value."),
    "mean": ("mean normalisation", "Your features are centred, and divided by their range."),
    "zscore": ("z-scores", "Your features are centred, and divided by their standard deviation."),
    "min-max": ("min-max scaling", "Your features are scaled to run from 0 to 1."),
    "sample deviation": (
        "z-scores by the sample deviation",
        "pandas divides by m − 1 in std(), where NumPy and the course divide by m. Either works.",
    ),
    "cost before the step": ("the cost taken before the step", "The course takes it after the step. Either works."),
}


def printed_cost(cost: float, digits: int) -> str:
    if math.isnan(cost):
        return "NaN"
    return "infinity" if math.isinf(cost) else number(cost, digits)


def loop_name(departures: tuple[str, ...]) -> str:
    return " plus ".join(_DEPARTURES[name][0] for name in departures)


def loop_advice(departures: tuple[str, ...]) -> str:
    return sentences(*(_DEPARTURES[name][1] for name in departures))


@dataclass(frozen=True)
class Parting:
    """The first cost that a right loop would not print."""

    index: int
    label: int | None  # its iteration, if one was printed
    theirs: float
    right: float
    is_close: bool  # every cost is within one part in 10,000

    @property
    def where(self) -> str:
        return f"step {self.index + 1:,}" if self.label is None else f"iteration {self.label:,}"

    def __str__(self) -> str:
        apart = (digits for digits in range(6, 17) if number(self.theirs, digits) != number(self.right, digits))
        digits = next(apart, 17)
        right = f"has {number(self.right, digits)}" if math.isfinite(self.right) else "overflows"
        return f"At {self.where} you have {printed_cost(self.theirs, digits)}, and a right loop {right}."


@dataclass(frozen=True)
class CostsFinding(Finding):
    count: int
    digits: int  # the most that any cost has
    alpha: float
    limit: float
    every: int | None  # steps between costs, where no iterations were printed
    matches: tuple[tuple[str, ...], ...]  # the other loops that would print them
    parting: Parting | None  # None if a right loop would

    @property
    def lead(self) -> str:
        one = self.count == 1
        if self.parting is None:
            subject = "This cost is" if one else "These costs are"
            if self.alpha >= self.limit:
                return f"{subject} consistent with a right loop, at a rate that diverges."
            return f"{subject} consistent with a right loop."
        if not self.matches:
            return f"{'This cost parts' if one else 'These costs part'} from a right loop's at {self.parting.where}."
        subject = "This cost matches" if one else "These costs match"
        if len(self.matches) > _MOST_IN_THE_LEAD:
            return f"{subject} {len(self.matches)} other loops equally well, but not the course's."
        equally = ", equally well" if len(self.matches) > 1 else ""
        return f"{subject} a loop with {self._names}{equally}."

    @property
    def detail(self) -> str:
        if self.parting is None:
            return sentences(self._rate, self._spacing, self._not_ruled_out)
        if not self.matches:
            return sentences(str(self.parting), self._what_to_try(self.parting))
        if len(self.matches) == 1:
            caution = f"That rests on only {self._evidence}." if self._is_slight else ""
            return sentences(loop_advice(self.matches[0]), str(self.parting), caution)
        which = f"It could have {self._names}." if len(self.matches) > _MOST_IN_THE_LEAD else ""
        return sentences(which, f"There is no telling them apart from {self._evidence}.", str(self.parting))

    @property
    def _names(self) -> str:
        *others, last = [loop_name(departures) for departures in self.matches]
        return f"{', '.join(others)} or {last}" if others else last

    @property
    def _evidence(self) -> str:
        costs = counted(self.count, "cost")
        return f"{costs} of up to {counted(self.digits, 'digit')}" if self.digits else f"{costs} with no digits"

    @property
    def _is_slight(self) -> bool:
        return self.count <= _FEW_COSTS or self.digits <= _FEW_DIGITS

    @property
    def _rate(self) -> str:
        if self.alpha < self.limit:
            return ""
        return f"The limit here is {limit_text(self.limit, [self.alpha])}, and your rate is {in_full(self.alpha)}."

    @property
    def _spacing(self) -> str:
        return f"That takes them as printed every {self.every:,} steps." if self.every and self.every > 1 else ""

    @property
    def _not_ruled_out(self) -> str:
        if self.matches:
            return f"But {self._evidence} cannot rule out {self._names}."
        return "A right loop prints the same to the last digit, and no mistake tried here does."

    def _what_to_try(self, parting: Parting) -> str:
        if parting.is_close:
            return "All agree to one part in 10,000, so the cause may be 32-bit floats or a slight mistake."
        if parting.index == 0 and math.isnan(parting.theirs):
            return "NaN from the start often comes from a missing value, or from scaling a constant column."
        spacing = "A list is read as one cost for each step." if self.every and parting.index else ""
        return sentences("No mistake tried here fits.", spacing, "Check that the data, rate and start are your loop's.")
