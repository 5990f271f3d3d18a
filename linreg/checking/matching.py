"""Finding the variant of the formulas that gives a student's numbers on every table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import compress

import numpy as np

from linreg.arrays import Floats
from linreg.checking.cases import MOST_ROWS, Case
from linreg.checking.formulas import (
    COST_DEPARTURES,
    DOUBLED,
    FIXED_M,
    GRADIENT_DEPARTURES,
    PENALTIES,
    SUMS,
    cost_of,
    gradient_of,
)
from linreg.checking.loops import FIXED_RATE, loop_departures, path_of
from linreg.checking.results import Interpretation
from linreg.checking.variants import Departure, Variant, in_pairs, singly

_EXACT = 1e-10  # tried first, so that a small penalty is not taken for rounding
_ROUGH = 1e-4  # allows for 32-bit floats, and for a gradient by finite differences
_MOST_STEPS_FOR_PAIRS = 10  # there are thousands of pairs to step through
_MOST_KEPT = 32

PENALISED = singly(PENALTIES) + [Variant((scale, penalty)) for scale in (DOUBLED, *SUMS) for penalty in PENALTIES]


def agree(theirs: Floats, ours: Floats, tolerance: float = _ROUGH) -> np.ndarray:
    """Along the last axis, against the largest value there."""
    with np.errstate(invalid="ignore"):
        return np.isfinite(ours).all(axis=-1) & (abs(theirs - ours).max(axis=-1) <= tolerance * abs(ours).max(axis=-1))


@dataclass
class Catalogue:
    """The known variants of one function, simplest first. Their answers on a first case are worked out once."""

    answer: Callable[[Variant, Case], Floats]
    first: Case
    departures: Sequence[Departure]
    open_ended: Sequence[Variant]  # each has an amount, to be found from the student's numbers
    tries_pairs: bool = False
    _fits: dict[bytes, list[Variant]] = field(default_factory=dict, init=False)

    def match(self, found: Sequence[Interpretation], cases: Sequence[Case]) -> tuple[Variant, Interpretation] | None:
        with np.errstate(all="ignore"):
            for tolerance in (_EXACT, _ROUGH) if found else ():
                for variant, theirs in self._on_the_first_case(found, tolerance):
                    if theirs.spread and not variant.has("broadcast"):
                        continue
                    pairs = zip(theirs.values, cases, strict=True)
                    if all(agree(values, self.answer(variant, case), tolerance) for values, case in pairs):
                        return variant, theirs
        return None

    def _on_the_first_case(
        self, found: Sequence[Interpretation], tolerance: float
    ) -> Iterator[tuple[Variant, Interpretation]]:
        def among(variants: list[Variant], answers: Floats) -> Iterator[tuple[Variant, Interpretation]]:
            for theirs in found:
                yield from ((each, theirs) for each in compress(variants, agree(theirs.values[0], answers, tolerance)))

        yield from ((Variant(), theirs) for theirs in found)
        yield from among(*self._singles)
        for theirs in found:
            yield from ((variant, theirs) for variant in self._fitted_to(theirs.values[0]))
        if self.tries_pairs:
            yield from among(*self._pairs)

    @cached_property
    def _singles(self) -> tuple[list[Variant], Floats]:
        return self._with_answers(singly(self.departures))

    @cached_property
    def _pairs(self) -> tuple[list[Variant], Floats]:
        return self._with_answers(in_pairs(self.departures))

    def _with_answers(self, variants: list[Variant]) -> tuple[list[Variant], Floats]:
        return variants, np.array([self.answer(variant, self.first) for variant in variants])

    def _fitted_to(self, theirs: Floats) -> list[Variant]:
        key = theirs.tobytes()  # many forms give the same numbers
        if key not in self._fits:
            fitted = (self._fitted(variant, theirs) for variant in self.open_ended)
            self._fits[key] = [variant for variant in fitted if variant.amount > 0]
        return self._fits[key]

    def _fitted(self, variant: Variant, theirs: Floats) -> Variant:
        """By the secant method, which needs one step for a cost or a gradient, and a few for a loop."""

        def difference(amount: float) -> Floats:
            return self.answer(replace(variant, amount=amount), self.first) - theirs

        amount, now = 0.0, difference(0.0)
        change = 1e-3
        for _ in range(8):
            amount += change
            before, now = now, difference(amount)
            slope = (now - before) / change
            change = -float(now @ slope / (slope @ slope))
            if not abs(change) > 1e-13 * abs(amount):
                break
        return replace(variant, amount=amount)


_catalogues: dict[tuple, Catalogue] = {}  # every form needs the same one, and a student checks again after each change


def catalogue_for(job: str, first: Case, given_gradient: Variant | None) -> Catalogue:
    """`given_gradient` is the one that a loop steps by, or None if it works out its own."""
    key = job, first.X.tobytes(), first.y.tobytes(), first.theta.tobytes(), first.steps, given_gradient
    if key not in _catalogues:
        if len(_catalogues) == _MOST_KEPT:
            _catalogues.clear()
        _catalogues[key] = _catalogue(job, first, given_gradient)
    return _catalogues[key]


def answer_of(job: str, variant: Variant, case: Case, given_gradient: Variant | None = None) -> Floats:
    if job == "cost":
        return np.array([cost_of(variant, case, case.theta)])
    return gradient_of(variant, case, case.theta) if job == "gradient" else path_of(variant, case, given_gradient)[-1]


def _catalogue(job: str, first: Case, given_gradient: Variant | None) -> Catalogue:
    open_ended = [*PENALISED, Variant((FIXED_M,))] if given_gradient is None else []
    if job in ("cost", "gradient"):
        departures = COST_DEPARTURES if job == "cost" else GRADIENT_DEPARTURES
    else:
        departures = loop_departures(given_gradient is None, first.n == 1)
        open_ended = [Variant((FIXED_RATE,)), *open_ended]
    tries_pairs = first.m <= MOST_ROWS and (first.steps or 0) <= _MOST_STEPS_FOR_PAIRS
    return Catalogue(partial(answer_of, job, given_gradient=given_gradient), first, departures, open_ended, tries_pairs)
