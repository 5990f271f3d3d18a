"""Why the lasso gives zeros and ridge does not, in the plane of two weights."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from linreg._linalg.homotopy import follow_path
from linreg._linalg.ridge import RidgeSolver
from linreg._linalg.svd import svd
from linreg.arrays import Floats
from linreg.descent.objective import ScaledProblem
from linreg.descent.rates import typable
from linreg.errors import InputError
from linreg.fit.penalties.solvers import centred_rows, without_penalty
from linreg.least_squares import LeastSquares
from linreg.words.names import listed
from linreg.words.penalties import CornerFinding

_NEARLY_TOGETHER = 0.95  # weights that leave this close have no λ between them that can be typed and seen
_PAST_THE_CORNER = 0.15  # of the way from the λ that drops one weight to the λ that drops both
_LARGEST_CIRCLE = 0.7  # of the distance to the unpenalised minimum
_LARGE_ENOUGH = 0.3  # likewise; a larger circle is no clearer
_MOST_PARTNERS = 20


@dataclass(frozen=True, eq=False)
class PenalisedMinimum:
    """The point where a contour of the cost touches a contour of the penalty."""

    lambda_: float
    w: Floats
    radius: float  # of the diamond or the circle


@dataclass(frozen=True, eq=False, repr=False)
class TwoWeights:
    """The fit on two features alone. The cost above its minimum is |A (w − unpenalised)|² / 2, for scaled w."""

    names: tuple[str, ...]
    A: Floats
    unpenalised: Floats
    lasso: PenalisedMinimum
    ridge: PenalisedMinimum

    def __repr__(self) -> str:
        return str(self.finding)

    @property
    def finding(self) -> CornerFinding:
        lasso, ridge = self.lasso, self.ridge
        return CornerFinding(self.names, lasso.lambda_, tuple(lasso.w.tolist()), ridge.lambda_, tuple(ridge.w.tolist()))

    def contour(self, w: Floats, scale: float = 1.0) -> Floats:
        """Two rows, which trace the cost's contour through w, or one that is `scale` times as large."""
        _, s, V = svd(self.A)
        on_a_circle = s * ((w - self.unpenalised) @ V)
        # Closest together beside w, where a long ellipse may be all that is in view.
        angles = np.arctan2(on_a_circle[1], on_a_circle[0]) + np.pi * np.linspace(-1, 1, 201) ** 3
        circle = scale * np.linalg.norm(on_a_circle) * np.array([np.cos(angles), np.sin(angles)])
        return self.unpenalised[:, None] + (V / s) @ circle


def two_weights(problem: LeastSquares | ScaledProblem, features: Sequence[str] | None = None) -> TwoWeights:
    """The lasso just after it drops one of two features, and ridge with a circle about as wide as its diamond."""
    scaled = without_penalty(problem, "two_weights")
    if features is None:
        return _clearest_pair(scaled)
    pair = _alone(scaled.problem, features)
    A, t = centred_rows(ScaledProblem(pair, scaled.scaling))

    knots = follow_path(A, t)
    first_out, last_out = np.sort(knots.last_in_use) * pair.m
    if not last_out:
        raise InputError(f"{listed(pair.names)} explain nothing of the target, so both weights are 0. Choose others.")
    has_a_corner = first_out < _NEARLY_TOGETHER * last_out
    lambda_ = typable(first_out + _PAST_THE_CORNER * (last_out - first_out) if has_a_corner else last_out / 2)
    (w,) = knots.at(np.array([lambda_ / pair.m]))
    lasso, unpenalised = PenalisedMinimum(lambda_, w, float(abs(w).sum())), knots.weights[0]

    radius = min(lasso.radius, _LARGEST_CIRCLE * float(np.hypot(*unpenalised)))
    return TwoWeights(pair.names, A, unpenalised, lasso, _ridge_near(radius, A, t, pair.m))


def _ridge_near(radius: float, A: Floats, t: Floats, m: int) -> PenalisedMinimum:
    """At a λ that can be typed, and whose circle has about this radius."""
    solver = RidgeSolver(A, t)
    strengths = np.geomspace(*solver.span, 1000)
    radii = np.hypot(*solver.at(strengths).T)
    lambda_ = typable(m * strengths[abs(radii - radius).argmin()])
    (w,) = solver.at(np.array([lambda_ / m]))
    w[abs(w * A).max(axis=0) < 1e-13 * np.linalg.norm(t)] = 0.0  # only rounding
    return PenalisedMinimum(lambda_, w, float(np.hypot(*w)))


def _clearest_pair(scaled: ScaledProblem) -> TwoWeights:
    """The feature that follows the target most closely, and the partner with which the picture is clearest."""
    data, pairs = scaled.problem, []
    if len(data.rank.independent) > 1:
        closest, *partners = (data.names[j] for j in data.varying[np.argsort(-abs(data.correlations[-1, :-1]))])
        for partner in partners[:_MOST_PARTNERS]:
            with suppress(InputError):  # a copy of it has no closed contours to draw
                pairs.append(two_weights(scaled, [closest, partner]))
    if not pairs:
        raise InputError("This takes two features that vary independently, and follow the target. Choose others.")
    return max(pairs, key=_clarity)


def _clarity(pair: TwoWeights) -> float:
    """High if the lasso is at a corner, ridge is well off both axes, and the shapes are not tiny."""
    if pair.lasso.w.all():
        return 0.0
    off_the_axes = abs(pair.ridge.w).min() / pair.ridge.radius
    return float(off_the_axes * min(pair.ridge.radius / np.hypot(*pair.unpenalised), _LARGE_ENOUGH))


def _alone(problem: LeastSquares, features: Sequence[str]) -> LeastSquares:
    columns = np.flatnonzero([name in list(features) for name in problem.names])
    if len(columns) != 2 or len(features) != 2:
        raise InputError(f"Choose two different features from {listed(problem.names)}.")
    pair = LeastSquares(problem.factor.select(columns), [problem.names[j] for j in columns])
    if len(pair.rank.independent) < 2:
        raise InputError(
            f"{listed(pair.names)} do not vary independently, so they have no single best fit. Choose others."
        )
    return pair
