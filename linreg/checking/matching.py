"""Finding the variant of the formulas that gives a student's numbers on every table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import compress, product

import numpy as np

from linreg.arrays import Floats
from linreg.checking import formulas
from linreg.checking.cases import MOST_ROWS, Case
from linreg.checking.loops import FIXED_RATE, MOMENTA, loop_departures, path_of
from linreg.checking.results import Interpretation
from linreg.checking.variants import Variant, in_pairs, singly

_EXACT = 1e-10  # tried first, so that a small penalty is not taken for rounding
_ROUGH = 1e-4  # allows for 32-bit floats, and for a gradient by finite differences
_MOST_STEPS_FOR_PAIRS = 10  # there are thousands of pairs to step through


def agree(theirs: Floats, ours: Floats, tolerance: float = _ROUGH) -> np.ndarray:
    """Along the last axis, against the largest value there."""
    with np.errstate(invalid="ignore"):
        return np.isfinite(ours).all(axis=-1) & (abs(theirs - ours).max(axis=-1) <= tolerance * abs(ours).max(axis=-1))


@dataclass(frozen=True)
class Catalogue:
    """The known variants of a cost, a gradient or a loop."""

    job: str
    given_gradient: Variant | None = None  # that a loop steps by; None if it works out its own

    def answer(self, variant: Variant, case: Case) -> Floats:
        with np.errstate(all="ignore"):
            if self.job == "cost":
                return np.array([formulas.cost_of(variant, case, case.theta)])
            if self.job == "gradient":
                return formulas.gradient_of(variant, case, case.theta)
            return path_of(variant, case, self.given_gradient)[-1]

    def match(self, found: Sequence[Interpretation], cases: Sequence[Case]) -> tuple[Variant, Interpretation] | None:
        for tolerance in (_EXACT, _ROUGH) if found else ():
            for variant, theirs in self._fitting_one_case(found, cases[0], tolerance):
                pairs = zip(theirs.values, cases, strict=True)
                fits = all(agree(values, self.answer(variant, case), tolerance) for values, case in pairs)
                if fits and (variant.has("broadcast") or not theirs.spread):
                    return variant, theirs
        return None

    def _fitting_one_case(
        self, found: Sequence[Interpretation], case: Case, tolerance: float
    ) -> Iterator[tuple[Variant, Interpretation]]:
        """The simplest first."""

        def among(variants: list[Variant], answers: Floats) -> Iterator[tuple[Variant, Interpretation]]:
            for theirs in found:
                yield from ((each, theirs) for each in compress(variants, agree(theirs.values[0], answers, tolerance)))

        yield from ((Variant(), theirs) for theirs in found)
        yield from among(*_answers(self, case, paired=False))
        for theirs in found:
            yield from ((variant, theirs) for variant in _with_fitted_amounts(self, case, tuple(theirs.values[0])))
        if case.m <= MOST_ROWS and (case.steps or 0) <= _MOST_STEPS_FOR_PAIRS:
            yield from among(*_answers(self, case, paired=True))


@lru_cache(maxsize=64)  # every form needs the same ones, and a student checks again after each change
def _answers(catalogue: Catalogue, case: Case, paired: bool) -> tuple[list[Variant], Floats]:
    of_formulas = {"cost": formulas.COST_DEPARTURES, "gradient": formulas.GRADIENT_DEPARTURES}
    departures = of_formulas.get(catalogue.job) or loop_departures(catalogue.given_gradient is None, case.n == 1)
    variants = in_pairs(departures) if paired else singly(departures)
    return variants, np.array([catalogue.answer(variant, case) for variant in variants])


@lru_cache(maxsize=64)
def _with_fitted_amounts(catalogue: Catalogue, case: Case, theirs: tuple[float, ...]) -> list[Variant]:
    """The variants that leave a number open, each with the amount that comes closest to their results."""
    variants: list[Variant] = []
    if catalogue.job not in ("cost", "gradient"):
        variants += map(Variant, [(FIXED_RATE,), *MOMENTA, *((formulas.DOUBLED, *each) for each in MOMENTA)])
    if catalogue.given_gradient is None:
        variants += singly([*formulas.PENALTIES, formulas.FIXED_M])
        variants += map(Variant, product([formulas.DOUBLED, *formulas.SUMS], formulas.PENALTIES))
    with np.errstate(all="ignore"):
        fitted = [_fitted(catalogue, variant, case, np.array(theirs)) for variant in variants]
    return [variant for variant in fitted if 0 < variant.amount < (0.9999 if variant.has("momentum") else np.inf)]


def _fitted(catalogue: Catalogue, variant: Variant, case: Case, theirs: Floats) -> Variant:
    """By the secant method, which needs one step for a cost or a gradient, and a few for a loop."""
    difference, change = catalogue.answer(variant, case) - theirs, 1e-3
    for _ in range(8):
        variant = replace(variant, amount=variant.amount + change)
        before, difference = difference, catalogue.answer(variant, case) - theirs
        slope = (difference - before) / change
        change = -float(difference @ slope / (slope @ slope))
        if not abs(change) > 1e-13 * abs(variant.amount):
            break
    return variant
