"""A run that was stepped, and how it is judged. It knows what was seen, and nothing of what would come after."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Floats, Indices
from linreg.descent.closed_form.contraction import first_rise
from linreg.descent.setup import Setup
from linreg.errors import InputError

_STRETCHES = 5  # of a tenth of the run each. Noise alone puts five of them in falling order once in 120 runs.
_FEWEST_STEPS_TO_HOVER = 20
_BLOW_UP = 1e20  # times the size of the cost. Past this, rounding has replaced the digits that the answer needs.
_RELAPSE = 1e4  # times the gap at which the run had come to rest
_STEPS_AT_REST = 10


class CostHistory:
    """What a run's gaps alone can tell. A search among many long runs keeps nothing else."""

    def __init__(self, setup: Setup, gaps: Floats) -> None:
        self.setup, self.gaps, self._scaled = setup, gaps, setup.scaled
        usual_cost = float(gaps[0]) + setup.scaled.min_cost + setup.scaled.problem.baseline_cost
        self.blow_up_level = min(_BLOW_UP * usual_cost, 1e305)
        self.blows_up = bool(gaps.max() > self.blow_up_level)

    @cached_property
    def late_gap(self) -> float:
        """Over the last tenth; or the second half, for a run that relapses, whose last tenth may be quiet by luck."""
        last = self.setup.num_iters
        return float((self.gaps[last // 2 + 1 :] if self.relapses else self.gaps[last_tenth(last)]).max())

    @property
    def stays_converged_from(self) -> int:
        """The step after the last one that is outside the tolerance."""
        return int(np.flatnonzero(self.gaps > self._scaled.tolerance).max(initial=-1)) + 1

    @property
    def may_diverge(self) -> bool:
        """Whether the cost has grown, though by so little that it could be noise."""
        gaps = self.gaps
        if self.blows_up or gaps[-1] <= self._scaled.tolerance:
            return False
        return bool(gaps[-1] > gaps[0]) or (self.setup.num_iters >= _FEWEST_STEPS_TO_HOVER and _rises(gaps))

    @cached_property
    def relapses(self) -> bool:
        """Whether it came to rest and was thrown out again, as RMSProp and Adam are, at steps that rounding decides.

        A rate that decays to nothing puts an end to that.
        """
        rates, later = self.setup.rates, self.gaps[_STEPS_AT_REST:]
        if rates[-1] < rates[0] / 100:
            return False
        just_before = np.max([self.gaps[first : first + len(later)] for first in range(_STEPS_AT_REST)], axis=0)
        return bool(((later > self._scaled.tolerance) & (later / _RELAPSE > np.minimum.accumulate(just_before))).any())


class SteppedHistory(CostHistory):
    """With θ at every step too."""

    bounces = False

    def __init__(self, setup: Setup, gaps: Floats, thetas: Floats, is_unstable: bool) -> None:
        super().__init__(setup, gaps)
        self._thetas, self.diverges = thetas, is_unstable or self.blows_up

    def gaps_at(self, steps: ArrayLike) -> Floats:
        return self.gaps[self._taken(steps)]

    def remaining_at(self, steps: ArrayLike) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            return self._scaled.distances(self.theta_at(steps))

    def theta_at(self, steps: ArrayLike) -> Floats:
        return self._thetas[self._taken(steps)]

    @cached_property
    def steps_needed(self) -> float | None:
        """A run that hovers has not converged, even if its last step happens to land within the tolerance."""
        steps = self.stays_converged_from
        return None if steps > self.setup.num_iters or self.hovers or self.diverges else steps

    @cached_property
    def turns_up_at(self) -> int | None:
        return first_rise(self.gaps, self._scaled.min_cost + self._scaled.tolerance)

    @cached_property
    def zigzags(self) -> bool:
        steps = last_tenth(self.setup.num_iters)
        sides = np.sign(self.remaining_at(np.append(steps[0] - 1, steps))[:, 0])
        return bool((sides[1:] * sides[:-1] < 0).all())

    @cached_property
    def hovers(self) -> bool:
        """Whether it still leaves the tolerance late in the run, and is not on its way anywhere."""
        setup, gaps = self.setup, self.gaps
        if self.diverges or setup.num_iters < _FEWEST_STEPS_TO_HOVER or self.late_gap <= self._scaled.tolerance:
            return False
        if self.relapses:
            return True
        # On batches, a rise that is not divergence is noise that builds up from a start near the minimum.
        return not (_falls(gaps) or (_rises(gaps) and not setup.batch_size) or self._crawls)

    @property
    def _crawls(self) -> bool:
        """Whether most of the gap lies in directions along which it closes in from one side, however slowly.

        Noise across a steep valley can hide a crawl along its floor.
        """
        stretches = _second_half(self._thetas)
        remaining = self._scaled.distances(stretches)
        keeps_its_side = (np.sign(remaining) == np.sign(remaining[0, 0])).all(axis=(0, 1))
        closes_in = (np.diff(abs(remaining).mean(axis=1), axis=0) <= 0).all(axis=0)
        shares = self._scaled.gap_shares(stretches[-1]).mean(axis=0)
        return bool(shares[keeps_its_side & closes_in].sum() > shares.sum() / 2)

    def _taken(self, steps: ArrayLike) -> Indices:
        steps, last = np.atleast_1d(steps), self.setup.num_iters
        if (steps > last).any():
            raise InputError(
                f"This run has no closed form, so only its steps 0 to {last:,} are known, "
                f"and not step {int(steps.max()):,}. Run it for longer to see more."
            )
        return steps.astype(np.intp)


def last_tenth(num_iters: int) -> Indices:
    return np.arange(num_iters - math.ceil(num_iters / 10), num_iters) + 1


def _falls(gaps: Floats) -> bool:
    """Whether the stretches' mean gaps fall in order, and noticeably at the end too; or else drop by half."""
    means = _second_half(gaps).mean(axis=1)
    in_order = (np.diff(means) < 0).all() and means[-1] < 0.95 * means[-3]
    return bool(in_order or means[-2:].mean() < means[:-2].min() / 2)


def _rises(gaps: Floats) -> bool:
    means = _second_half(gaps).mean(axis=1)
    return bool((np.diff(means) > 0).all() and means[-1] > 1.05 * means[-3])


def _second_half(record: Floats) -> Floats:
    """Of a record with a row for each step, cut into stretches along a new first axis."""
    length = (len(record) - 1) // 10
    return record[-_STRETCHES * length :].reshape(_STRETCHES, length, *record.shape[1:])
