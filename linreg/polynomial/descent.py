"""Descent on the powers of x, beside the exact polynomial that it is heading for."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linreg.arrays import Floats
from linreg.descent import Run, progress, safe_rate, sweep
from linreg.errors import InputError
from linreg.polynomial.degrees import Degrees
from linreg.polynomial.exact import PolynomialFit
from linreg.words.degrees import DegreeFinding
from linreg.words.finding import Remedy


@dataclass(frozen=True)
class PolynomialRun:
    degrees: Degrees
    degree: int
    centred: bool
    run: Run

    @property
    def exact(self) -> PolynomialFit:
        return self.degrees.fit(self.degree)

    def curve(self, x: Floats, step: int | None = None) -> Floats:
        """What descent predicts at x after this many steps, or after all of them."""
        model = self.run.model if step is None else self.run.model_at(step)
        with np.errstate(over="ignore", invalid="ignore"):
            return model.evaluate(self.degrees.powers(self.degree, self.centred).rows_at(x))

    @cached_property
    def finding(self) -> DegreeFinding:
        errors = self.degrees.errors
        judgement, simplest = errors.judge(self.degree), min(errors.fine, default=None)
        needs_changing = judgement in ("too low", "too high")
        return DegreeFinding(
            judgement=judgement,
            own=errors.of(self.degree),
            best=errors.of(errors.best) if errors.best else None,
            simplest=errors.of(simplest) if simplest else None,
            mean_error=float(errors.held_out[0]),
            progress=progress(self.run),
            remedies=(Remedy(f"Use degree {simplest}", degree=simplest),) if needs_changing else (),
        )


def descend_polynomial(
    degrees: Degrees,
    degree: int,
    alpha: float | None = None,
    num_iters: int = 100_000,
    scaling: str = "zscore",
    centred: bool = False,
) -> PolynomialRun:
    """Descent on x, x², … up to this degree. With no rate given, it runs at 90% of the limit."""
    if not isinstance(degrees, Degrees):
        raise InputError("descend_polynomial takes Degrees(x, y), or Degrees.of(problem) for one feature.")
    scaled = degrees.powers(degree, centred).scaled(scaling)
    (run,) = sweep(scaled, [safe_rate(scaled) if alpha is None else alpha], num_iters)
    return PolynomialRun(degrees, degree, centred, run)
