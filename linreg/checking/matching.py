"""Finding the version of the formulas that gives a student's numbers on every table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress

import numpy as np

from linreg.arrays import Floats
from linreg.checking.cases import Case
from linreg.checking.formulas import DOUBLED, PENALTIES, SUMS
from linreg.checking.results import Reading
from linreg.checking.slips import Slip, Version, in_pairs, singly

EXACT = 1e-10  # tried first, so that a small penalty is not taken for rounding
ROUGH = 1e-4  # allows for 32-bit floats, and for a gradient by finite differences

PENALISED = singly(PENALTIES) + [Version((scale, penalty)) for scale in (DOUBLED, *SUMS) for penalty in PENALTIES]


def agree(theirs: Floats, ours: Floats, tolerance: float = ROUGH) -> np.ndarray:
    """Along the last axis, against the largest value there."""
    with np.errstate(invalid="ignore"):
        return np.isfinite(ours).all(axis=-1) & (abs(theirs - ours).max(axis=-1) <= tolerance * abs(ours).max(axis=-1))


@dataclass
class Suspects:
    """The versions of one function, simplest first. Their answers are worked out when first needed."""

    answer: Callable[[Version, Case], Floats]
    cases: Sequence[Case]
    slips: Sequence[Slip]
    open_ended: Sequence[Version]  # each has an amount, to be found from the student's numbers
    tries_pairs: bool = True
    _fits: dict[bytes, list[Version]] = field(default_factory=dict, init=False)

    def match(self, readings: Sequence[Reading]) -> tuple[Version, Reading] | None:
        with np.errstate(all="ignore"):
            for tolerance in EXACT, ROUGH:
                for version, reading in self._on_the_first_case(readings, tolerance):
                    if reading.spread and not version.has("broadcast"):
                        continue
                    pairs = zip(reading.values, self.cases, strict=True)
                    if all(agree(theirs, self.answer(version, case), tolerance) for theirs, case in pairs):
                        return version, reading
        return None

    def _on_the_first_case(self, readings: Sequence[Reading], tolerance: float) -> Iterator[tuple[Version, Reading]]:
        def among(versions: list[Version], answers: Floats) -> Iterator[tuple[Version, Reading]]:
            for reading in readings:
                for version in compress(versions, agree(reading.values[0], answers, tolerance)):
                    yield version, reading

        if not readings:
            return
        yield from ((Version(), reading) for reading in readings)
        if not self.slips:
            return
        yield from among(*self._singles)
        for reading in readings:
            yield from ((version, reading) for version in self._fitted_to(reading.values[0]))
        if self.tries_pairs:
            yield from among(*self._pairs)

    @cached_property
    def _singles(self) -> tuple[list[Version], Floats]:
        return self._with_answers(singly(self.slips))

    @cached_property
    def _pairs(self) -> tuple[list[Version], Floats]:
        return self._with_answers(in_pairs(self.slips))

    def _with_answers(self, versions: list[Version]) -> tuple[list[Version], Floats]:
        return versions, np.array([self.answer(version, self.cases[0]) for version in versions])

    def _fitted_to(self, theirs: Floats) -> list[Version]:
        key = theirs.tobytes()  # many forms give the same numbers
        if key not in self._fits:
            fitted = (self._fitted(version, theirs) for version in self.open_ended)
            self._fits[key] = [version for version in fitted if version.amount > 0]
        return self._fits[key]

    def _fitted(self, version: Version, theirs: Floats) -> Version:
        """By the secant method, which needs one step for a cost or a gradient, and a few for a loop."""

        def miss(amount: float) -> Floats:
            return self.answer(replace(version, amount=amount), self.cases[0]) - theirs

        amount, missed = 0.0, miss(0.0)
        change = 1e-3
        for _ in range(8):
            amount += change
            before, missed = missed, miss(amount)
            slope = (missed - before) / change
            change = -float(missed @ slope / (slope @ slope))
            if not abs(change) > 1e-13 * abs(amount):
                break
        return replace(version, amount=amount)
