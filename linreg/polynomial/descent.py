"""Gradient descent on the powers of x, beside the exact polynomial that it is heading for."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from linreg.arrays import Floats
from linreg.descent import Run, Verdict, outcome, safe_rate, sweep
from linreg.errors import InputError
from linreg.limits import MAX_ITERATIONS
from linreg.polynomial.degrees import Degrees
from linreg.polynomial.exact import PolynomialFit
from linreg.words.degrees import DegreeFinding
from linreg.words.finding import Remedy
from linreg.words.names import joined
from linreg.words.numbers import in_steps

# What can help gradient descent to finish: an argument of `descend_polynomial`, its better value, and the words for it.
_CURES = (
    ("alpha", None, "use a rate that works"),
    ("scaling", "zscore", "use z-scores"),
    ("centred", True, "centre x"),
)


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
        return descend_polynomial(self.degrees, **self._arguments | changes)

    @cached_property
    def finding(self) -> DegreeFinding:
        simplest = self.diagnosis.simplest
        remedies = [self._way_to_finish()]
        if simplest and self.diagnosis.judgement in ("too low", "too high", "strays"):
            remedies.insert(0, Remedy(f"Use degree {simplest.degree}", degree=simplest.degree))
        return replace(self.diagnosis, remedies=tuple(filter(None, remedies)))

    @cached_property
    def diagnosis(self) -> DegreeFinding:
        """The finding without its remedies, which take more runs to work out."""
        errors = self.degrees.errors
        simplest = min(errors.fine, default=None)
        return DegreeFinding(
            judgement=errors.judge(self.degree),
            own=errors.of(self.degree),
            best=errors.of(errors.best) if errors.best else None,
            simplest=errors.of(simplest) if simplest else None,
            mean_error=float(errors.validation[0]),
            swing=self.degrees.swing(self.degrees.curves[self.degree]),
            progress=outcome(self.run),
        )

    @property
    def _arguments(self) -> dict[str, Any]:
        descent = {"alpha": self.alpha, "num_iters": self.run.num_iters, "scaling": self.run.scaled.scaling}
        return {"degree": self.degree, "centred": self.centred, **descent}

    def _way_to_finish(self) -> Remedy | None:
        """The fewest changes with which gradient descent converges. More steps are the last resort."""
        cures = [(name, value, words) for name, value, words in _CURES if self._arguments[name] != value]
        trials = []
        for chosen in (each for count in range(len(cures) + 1) for each in combinations(cures, count)):
            try:
                trial = self.changed(**{name: value for name, value, _ in chosen}) if chosen else self
            except InputError:  # the powers of a centred x may be too small to hold
                continue
            if trial.run.verdict is Verdict.CONVERGED:
                return trial._as_remedy([words for *_, words in chosen], trial.run.num_iters) if chosen else None
            if not trial.run.diverged:
                trials.append((trial.run.steps_needed or 0, [words for *_, words in chosen], trial))
        steps, changes, trial = min(trials, key=lambda each: each[0])
        if steps > MAX_ITERATIONS:
            return None
        unit = 10 ** math.floor(math.log10(steps))
        enough = math.ceil(steps / unit) * unit
        return trial._as_remedy([*changes, f"take {in_steps(enough)}"], enough)

    def _as_remedy(self, changes: list[str], num_iters: int) -> Remedy:
        label, run = f"Finish gradient descent: {joined(changes)}", self.run
        return Remedy(label, run.scaled.scaling, (run.alpha,), num_iters, centred=self.centred)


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
