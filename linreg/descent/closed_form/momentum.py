"""Momentum and Nesterov without taking their steps.

Along each direction of the bowl, the distance from the minimum follows the recurrence dₖ₊₁ = p·dₖ − q·dₖ₋₁.
With r and ρr the roots of x² − px + q, the larger first,

    dₖ / d₀ = rᵏ (1 + c·Gₖ),   where Gₖ = (ρᵏ − 1) / (ρ − 1) and c = (d₁ / d₀ − r) / r.

Unlike the usual sum of two powers, this holds at the double root, where Gₖ = k. The roots may be complex.
"""

import math
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.special import log1p  # NumPy's loses small complex values

from linreg.arrays import Floats, Indices
from linreg.descent.closed_form import contraction
from linreg.descent.closed_form.spectrum import Spectrum
from linreg.limits import MAX_ITERATIONS

Complexes = NDArray[np.complex128]

LOOK_BACK = 14
_NEXT_TO_NOTHING = 1e-100  # stands for a 0 that is divided by, or whose log is taken
_LONGEST_SIDE = 512
_RISE_SOUGHT_WITHIN = 100_000  # steps
_STEPS_AT_ONCE = 500


@dataclass(frozen=True, eq=False)
class MomentumRecurrence:
    """Each array has a row for every pair of α and β, and a column for every direction."""

    flips: np.ndarray  # where p < 0. There the other fields describe (−1)ᵏdₖ, so that r lies near 1 and not near −1.
    log_r: Complexes
    log_rho: Complexes
    c: Complexes
    margin: Floats  # how far αλ is below its limit

    @classmethod
    def of(cls, alphas: Floats, betas: Floats, curvatures: Floats, nesterov: bool) -> "MomentumRecurrence":
        stride, beta = contraction.strides(alphas, curvatures), betas[:, None]
        look_ahead = beta if nesterov else np.zeros_like(beta)
        first_step = stride * (1 + look_ahead)  # 1 − d₁ / d₀
        p, q = 1 + beta - first_step, beta - look_ahead * stride
        limit = 2 * (1 + beta) / (1 + 2 * look_ahead)
        margin = np.where(abs(limit - stride) <= 1e-12 * limit, 0.0, limit - stride)
        flips = p < 0

        # A root within 1e-15 of 1 is known only by u = 1 − r, which solves u² − 2·half·u + product = 0.
        half = np.where(flips, 2 + p, 1 - beta + first_step) / 2
        product = np.where(flips, margin * (1 + 2 * look_ahead), stride)
        middle = abs(p) / 2
        near_one = abs(half) < 0.5
        with np.errstate(all="ignore"):  # each `where` also works out the branch that it does not take
            size = np.maximum(middle, 1)  # keeps the square from overflowing
            discriminant = np.where(near_one, half**2 - product, (middle / size) ** 2 - q / size / size)
            spread = np.sqrt(discriminant.astype(complex)) * np.where(near_one, 1, size)
            r = _not_zero(middle + spread)
            u = np.where(half > 0, product / (half + spread), half - spread)
            log_r = np.where(abs(u) < 0.5, log1p(-u), np.log(r))
        log_rho = np.log(_not_zero((middle - spread) / r))
        c = np.where(flips, first_step - 2 + u, u - first_step) / r
        return cls(flips, log_r, np.where(log_rho == 0, -_NEXT_TO_NOTHING, log_rho), c, margin)

    def take(self, pairs: Indices) -> "MomentumRecurrence":
        return MomentumRecurrence(*(getattr(self, each.name)[pairs] for each in fields(self)))

    def lag(self, k: Floats) -> Complexes:
        """c·Gₖ. Here and below, `k` broadcasts against the arrays, as a column does."""
        return self.c / np.expm1(self.log_rho) * np.expm1(k * self.log_rho)

    def wave(self, k: Floats) -> Floats:
        """dₖ / d₀ without its factor |r|ᵏ and its flips."""
        return (np.exp(1j * k * self.log_r.imag) * (1 + self.lag(k))).real

    def gaps(self, log_shares: Floats, k: Floats) -> Floats:
        terms = log_shares + 2 * (k * self.log_r.real + contraction.logs(abs(self.wave(k))))
        with np.errstate(over="ignore"):
            return np.exp(terms).sum(axis=-1)


class Envelope:
    """A ceiling over the gap's ripples. It never rises, and meets the gap once the ripples have died away."""

    def __init__(self, recurrence: MomentumRecurrence, log_shares: Floats) -> None:
        self._shares = np.exp(log_shares)
        self._log_r = np.minimum(recurrence.log_r.real, -_NEXT_TO_NOTHING)
        self._log_rho = np.minimum(recurrence.log_rho.real, 0)
        # 1 + c·Gₖ is (1 − weight) + weight·ρᵏ. Near the double root both parts are huge, and 1 + |c|k is lower.
        weight = recurrence.c / np.expm1(recurrence.log_rho)
        self._lasting, self._fading = abs(1 - weight), abs(weight)
        self._slope = np.maximum(abs(recurrence.c), _NEXT_TO_NOTHING)
        self._peak_step = np.maximum(-1 / self._log_r - 1 / self._slope, 0)
        self._peak = (1 + self._slope * self._peak_step) * np.exp(self._log_r * self._peak_step)

    def at(self, steps: Floats) -> Floats:
        """For each pair, at its own step."""
        k = steps[:, None]
        power = _exp(k * self._log_r)
        two_powers = power * (self._lasting + self._fading * _exp(k * self._log_rho))
        one_power = np.where(k < self._peak_step, self._peak, power * (1 + self._slope * k))
        with np.errstate(over="ignore"):
            return np.minimum(two_powers, one_power) ** 2 @ self._shares

    def steps_to_reach(self, tolerance: float) -> Floats:
        """The first step from 1 at which it is within the tolerance, or one more than the most that are counted."""
        pairs = len(self._log_r)
        low, high = np.zeros(pairs), np.full(pairs, MAX_ITERATIONS + 1.0)
        for _ in range(5):  # halving the range of the logarithm first saves most of the bisection
            middle = np.ceil(np.sqrt((low + 1) * high))
            within = self.at(middle) <= tolerance
            low, high = np.where(within | (middle == high), low, middle), np.where(within, middle, high)
        return contraction.first_step(lambda steps: self.at(steps) <= tolerance, low, high)


def enough_steps(recurrence: MomentumRecurrence, log_shares: Floats, tolerance: float) -> Floats:
    """For each pair, a step from which the gap stays within the tolerance; infinite past 10¹², or if it diverges.

    It is the first such step, unless that lies more than `LOOK_BACK` before the envelope gets there.
    """
    steps = Envelope(recurrence, log_shares).steps_to_reach(tolerance)
    steps[(steps > MAX_ITERATIONS) | (recurrence.margin[:, 0] <= 0)] = np.inf
    unsettled = np.flatnonzero(steps < np.inf)
    for _ in range(LOOK_BACK):
        earlier = steps[unsettled] - 1
        gaps = recurrence.take(unsettled).gaps(log_shares, np.maximum(earlier, 0)[:, None])
        unsettled = unsettled[(gaps <= tolerance) & (earlier >= 0)]
        if not len(unsettled):
            break
        steps[unsettled] -= 1
    return steps


def steps_to_stay(recurrence: MomentumRecurrence, log_shares: Floats, tolerance: float) -> float:
    """For one pair that converges, the very first step from which the gap stays within the tolerance.

    It is looked for backwards from where the envelope gets there, over ever more steps at once.
    """
    (steps,) = Envelope(recurrence, log_shares).steps_to_reach(tolerance)
    if steps > MAX_ITERATIONS:
        return math.inf
    end, side = int(steps), 4
    while end > 0:
        first = max(end - side**2, 0)
        outside = np.flatnonzero(_square_of_gaps(recurrence, log_shares, first, side)[: end - first] > tolerance)
        if len(outside):
            return first + int(outside[-1]) + 1
        end, side = first, min(4 * side, _LONGEST_SIDE)
    return 0


def _square_of_gaps(recurrence: MomentumRecurrence, log_shares: Floats, first: int, side: int) -> Floats:
    """The gaps of side² steps in a row, for the price of 2 × side and a matrix product.

    Whatever the step k, j steps later the distance is dₖ·Re(rʲ) + (dₖ₊₁ − Re(r)·dₖ)·rʲ⁻¹Gⱼ.
    """
    j = np.arange(side, dtype=float)[:, None]
    k, log_r, log_rho = first + side * j, recurrence.log_r, recurrence.log_rho
    size = np.exp(log_shares / 2)
    distance = size * np.exp(k * log_r.real) * recurrence.wave(k)
    drift = size * (recurrence.c * np.exp(log_r + k * (log_r + log_rho))).real
    kept = np.exp(j * log_r).real
    gained = (np.exp((j - 1) * log_r) * np.expm1(j * log_rho) / np.expm1(log_rho)).real
    return (distance**2 @ kept.T**2 + 2 * (distance * drift) @ (kept * gained).T + drift**2 @ gained.T**2).ravel()


def _not_zero(values: Complexes) -> Complexes:
    return np.where(abs(values) < _NEXT_TO_NOTHING, _NEXT_TO_NOTHING, values)


def _exp(exponents: Floats) -> Floats:
    return np.exp(np.maximum(exponents, -345.0))  # its square is still a normal float; smaller ones are slow


class MomentumClosedForm:
    """One run, read from the recurrence of its α and β."""

    def __init__(
        self, spectrum: Spectrum, min_cost: float, tolerance: float, recurrence: MomentumRecurrence, start: Floats
    ) -> None:
        self._directions, self._min_cost, self._tolerance = spectrum.directions, min_cost, tolerance
        self._recurrence, self._start = recurrence, start
        self._distances, self._log_shares = spectrum.distances(start), spectrum.log_shares(start)

        margin = float(self._recurrence.margin[0, 0])
        self.zigzags = bool(self._recurrence.flips[0, 0] and self._recurrence.log_r[0, 0].imag == 0)
        self.bounces = margin == 0
        self.diverges = margin <= 0

    def gaps_at(self, steps: Floats) -> Floats:
        blocks = np.split(steps, range(_STEPS_AT_ONCE, len(steps), _STEPS_AT_ONCE))  # to keep the memory small
        return np.concatenate([self._recurrence.gaps(self._log_shares, block[:, None]) for block in blocks])

    def remaining_at(self, steps: Floats) -> Floats:
        k = steps[:, None]
        signs = np.where(self._recurrence.flips & (k % 2 == 1), -1.0, 1.0)
        exponents = np.where(self._distances == 0, 0.0, k * self._recurrence.log_r.real)  # nothing grows from nothing
        with np.errstate(over="ignore", invalid="ignore"):
            return signs * self._recurrence.wave(k) * np.exp(exponents) * self._distances

    def theta_at(self, steps: Floats) -> Floats:
        k, recurrence = steps[:, None], self._recurrence
        with np.errstate(over="ignore", invalid="ignore"):
            # Without flips, 1 − dₖ / d₀ is worked out directly, as a crawl may be too slight to show in dₖ.
            share_travelled = -(np.expm1(k * recurrence.log_r) + np.exp(k * recurrence.log_r) * recurrence.lag(k)).real
            travelled = np.where(
                recurrence.flips, self._distances - self.remaining_at(steps), share_travelled * self._distances
            )
            return self._start + travelled @ self._directions.T

    @cached_property
    def steps_needed(self) -> float | None:
        if self.diverges:
            return None
        return steps_to_stay(self._recurrence, self._log_shares, self._tolerance)

    @cached_property
    def turns_up_at(self) -> int | None:
        overshoots = self._recurrence.flips | (self._recurrence.log_r.imag != 0) | (self._recurrence.log_rho.imag != 0)
        if not overshoots.any():
            return None
        for first in range(0, _RISE_SOUGHT_WITHIN, _STEPS_AT_ONCE):
            gaps = self.gaps_at(np.arange(first, first + _STEPS_AT_ONCE + 1.0))
            if rise := contraction.first_rise(gaps, self._min_cost + self._tolerance):
                return first + rise
            if gaps.max() < 1e-12 * self._tolerance and not self.diverges:
                break
        return None
