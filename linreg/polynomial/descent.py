"""Gradient descent on the powers of x, beside the exact polynomial that it is heading for."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from linreg.arrays import Floats
from linreg.descent import Run, outcome, safe_rate, sweep
from linreg.errors import InputError
from linreg.limits import MAX_ITERATIONS
from linreg.polynomial.degrees import Degrees, PowerOverflow
from linreg.polynomial.exact import PolynomialFit
from linreg.words.degrees import DegreeFinding
from linreg.words.finding import Remedy
from linreg.words.names import joined
from linreg.words.numbers import in_steps

# What can help gradient descent to finish, as arguments of `descend_polynomial`.
_CHANGES: dict[str, dict[str, Any]] = {
    "use a rate that works": {"alpha": None},
    "use z-scores": {"scaling": "zscore", "alpha": None},
    "centre x": {"centred": True, "alpha": None},
}


@dataclass(frozen=True)
class PolynomialRun:
    degrees: Degrees
    degree: int
    centred: bool
    run: Run
    alpha: float | None  # as it was given; None lets each degree have its own rate

    @property
    def exact(self) -> PolynomialFit:
        return self.degrees.fit(self.degree)

    def curve(self, x: Floats, step: int | None = None) -> Floats:
        """What gradient descent predicts at x after this many steps, or after all of them."""
        model = self.run.model if step is None else self.run.model_at(step)
        with np.errstate(over="ignore", invalid="ignore"):
            return model.evaluate(self.degrees.powers(self.degree, self.centred).rows_at(x))

    def changed(self, **changes: Any) -> "PolynomialRun":
        """The same run again, with some arguments of `descend_polynomial` changed."""
        arguments: dict[str, Any] = {"degree": self.degree, "centred": self.centred, "alpha": self.alpha}
        arguments |= {"num_iters": self.run.num_iters, "scaling": self.run.scaled.scaling}
        return descend_polynomial(self.degrees, **arguments | changes)

    @cached_property
    def finding(self) -> DegreeFinding:
        return self.degrees.errors.finding(self.degree, outcome(self.run))

    @cached_property
    def way_to_finish(self) -> Remedy | None:
        """Takes each change that clearly helps, until gradient descent converges. More steps are the last resort."""
        best, num_iters = self, self.run.num_iters
        changes: list[str] = []
        for words, change in _CHANGES.items():
            if best._steps <= num_iters:
                break
            with suppress(PowerOverflow):  # the powers of a centred x may be too small to hold
                trial = best.changed(**change)
                # Past 10¹² steps there is no telling which is faster, so the change is kept.
                if trial.run != best.run and trial._steps <= max(0.9 * best._steps, num_iters):
                    best, changes = trial, [*changes, words]
        if self._steps <= num_iters or best._steps > MAX_ITERATIONS:
            return None
        if best._steps > num_iters:
            unit = 10 ** math.floor(math.log10(best._steps))
            num_iters = math.ceil(best._steps / unit) * unit
            changes.append(f"take {in_steps(num_iters)}")
        label, alphas = f"Finish gradient descent: {joined(changes)}", (best.run.alpha,)
        return Remedy(label, best.run.scaled.scaling, alphas, num_iters, centred=best.centred)

    @property
    def _steps(self) -> float:
        return math.inf if self.run.steps_needed is None else self.run.steps_needed


def descend_polynomial(
    degrees: Degrees,
    degree: int,
    alpha: float | None = None,
    num_iters: int = 100_000,
    scaling: str = "zscore",
    centred: bool = False,
) -> PolynomialRun:
    """Gradient descent on x, x², … up to this degree. With no learning rate given, it runs at 90% of the limit."""
    if not isinstance(degrees, Degrees):
        raise InputError("descend_polynomial takes Degrees(x, y), or Degrees.of(problem) for one feature.")
    scaled = degrees.powers(degree, centred).scaled(scaling)
    (run,) = sweep(scaled, [safe_rate(scaled) if alpha is None else alpha], num_iters)
    return PolynomialRun(degrees, degree, centred, run, alpha)
