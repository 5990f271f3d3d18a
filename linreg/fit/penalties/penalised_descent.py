"""Descent with and without ridge's penalty, each at its own fastest rate."""

import math
from dataclasses import dataclass

from linreg.descent import Run, sweep
from linreg.descent.objective import ScaledProblem
from linreg.descent.rates import fastest_rate
from linreg.fit.penalties.solvers import without_penalty
from linreg.least_squares import LeastSquares
from linreg.limits import MAX_ITERATIONS
from linreg.words.penalties import BowlFigures, PenalisedDescentFinding


@dataclass(frozen=True, repr=False)
class PenalisedDescent:
    plain: Run
    penalised: Run

    def __repr__(self) -> str:
        return str(self.finding)

    @property
    def finding(self) -> PenalisedDescentFinding:
        scaled = self.penalised.scaled
        return PenalisedDescentFinding(
            lambda_=scaled.penalty,
            plain=_bowl(self.plain),
            penalised=_bowl(self.penalised),
            b_is_flattest=bool(scaled.spectrum.directions[0, -1] ** 2 > 0.9),
        )


def penalised_descent(problem: LeastSquares | ScaledProblem, lambda_: float) -> PenalisedDescent:
    """Both runs are long enough for the slower to finish, if it can."""
    scaled = without_penalty(problem, "penalised_descent")
    fastest = [(each, *fastest_rate(each)) for each in (scaled, scaled.penalised(lambda_))]
    slower = max(steps for _, _, steps in fastest)
    num_iters = int(min(max(2 * slower, 10), MAX_ITERATIONS))
    return PenalisedDescent(*(sweep(each, [alpha], num_iters)[0] for each, alpha, _ in fastest))


def _bowl(run: Run) -> BowlFigures:
    scaled = run.scaled
    has_one_bottom = scaled.problem.unique or scaled.penalty > 0
    return BowlFigures(
        scaled.elongation if has_one_bottom else math.inf, scaled.alpha_limit, run.alpha, run.steps_needed or 0
    )
