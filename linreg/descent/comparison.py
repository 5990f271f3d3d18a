"""The four scalings side by side."""

from dataclasses import dataclass

from linreg.descent.diagnosis import large_values_set_the_limit, names_along
from linreg.descent.objective import ScaledProblem, as_scaled
from linreg.descent.rates import fastest_rate, safe_rate
from linreg.descent.run import Run
from linreg.descent.sweeping import sweep
from linreg.least_squares import LeastSquares
from linreg.limits import MAX_ITERATIONS
from linreg.scaling import SCALING_RULES, SCALINGS, checked_scaling
from linreg.words.display import Displayed, Summary
from linreg.words.numbers import in_full, number, step_count
from linreg.words.scalings import BowlFinding, ScalingFinding


@dataclass(frozen=True)
class ScalingTrial:
    """Gradient descent under one scaling, at two learning rates."""

    scaled: ScaledProblem
    fastest: Run
    safe: Run  # at 90% of the limit

    @property
    def title(self) -> str:
        return SCALING_RULES[self.scaled.scaling].title

    @property
    def bowl(self) -> BowlFinding:
        return BowlFinding(
            SCALING_RULES[self.scaled.scaling].phrase, self.scaled.elongation, self.fastest.steps_needed or 0
        )


@dataclass(frozen=True, repr=False)
class ScalingComparison(Displayed):
    trials: tuple[ScalingTrial, ...]  # in the order of SCALINGS

    def trial(self, scaling: str) -> ScalingTrial:
        return self.trials[SCALINGS.index(checked_scaling(scaling))]

    @property
    def best_scaled(self) -> ScalingTrial:
        """The scaling, other than none, that needs the fewest steps. Z-scores win a tie, being the usual choice."""
        rivals = [trial for trial in reversed(self.trials) if trial.scaled.scaling != "none"]
        return min(rivals, key=lambda trial: trial.fastest.steps_needed or 0)

    @property
    def finding(self) -> ScalingFinding:
        return self.finding_for(self.best_scaled.scaled.scaling)

    def finding_for(self, scaling: str) -> ScalingFinding:
        """This scaling against none."""
        raw, trial = self.trial("none"), self.trial(scaling)
        return ScalingFinding(
            unscaled_alpha=raw.fastest.alpha,
            unscaled_steps=raw.fastest.steps_needed or 0,
            scaling=SCALING_RULES[scaling].phrase,
            scaled_alpha=trial.fastest.alpha,
            scaled_steps=trial.fastest.steps_needed or 0,
            large_valued=names_along(raw.scaled, 0) if large_values_set_the_limit(raw.scaled) else (),
        )

    def summary(self) -> Summary:
        rows = [
            [
                trial.title,
                number(trial.scaled.alpha_limit, 4),
                in_full(trial.fastest.alpha),
                step_count(trial.fastest.steps_needed),
            ]
            for trial in self.trials
        ]
        return Summary("The four scalings", ["Scaling", "Rate limit", "Fastest rate", "Its steps"], rows)


def compare_scalings(problem: LeastSquares | ScaledProblem) -> ScalingComparison:
    """Every run is long enough for the slowest to finish, if it can."""
    objectives = [ScaledProblem(as_scaled(problem).problem, scaling) for scaling in SCALINGS]
    fastest = {scaled: fastest_rate(scaled) for scaled in objectives}
    slowest = max(steps for _, steps in fastest.values())
    num_iters = int(min(max(2 * slowest, 10), MAX_ITERATIONS))
    trials = [
        ScalingTrial(scaled, *sweep(scaled, [alpha, safe_rate(scaled)], num_iters))
        for scaled, (alpha, _) in fastest.items()
    ]
    return ScalingComparison(tuple(trials))
