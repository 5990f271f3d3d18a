"""A model together with how it was fitted, which decides what can be said of its predictions."""

from dataclasses import dataclass
from functools import cached_property

from linreg.arrays import Floats, as_penalty
from linreg.descent import Run, ScaledProblem
from linreg.descent.objective import as_scaled
from linreg.errors import InputError
from linreg.fit.exact import ExactModel, normal_equation
from linreg.fit.penalties.solvers import lasso
from linreg.least_squares import LeastSquares
from linreg.model import Model
from linreg.problem import Problem, with_rows
from linreg.words.prediction import Penalty


@dataclass(frozen=True)
class Predictor:
    """Predicts with the weights that a run ended on, with a problem's exact fit, or with its lasso at λ = `lasso`."""

    fit: LeastSquares | ScaledProblem | Run
    lasso: float = 0.0

    def __post_init__(self) -> None:
        scaled = self.scaled  # refuses what is neither a problem nor a run
        if as_penalty(self.lasso) and (self.run or scaled.penalty):
            raise InputError("The lasso takes a problem with no other penalty, such as problem.scaled('zscore').")

    @property
    def run(self) -> Run | None:
        return self.fit if isinstance(self.fit, Run) else None

    @cached_property
    def scaled(self) -> ScaledProblem:
        return self.fit.scaled if isinstance(self.fit, Run) else as_scaled(self.fit)

    @property
    def problem(self) -> LeastSquares:
        return self.scaled.problem

    @property
    def penalty(self) -> Penalty | None:
        if self.lasso:
            return Penalty("lasso", self.lasso)
        return Penalty("ridge", self.scaled.penalty) if self.scaled.penalty else None

    @property
    def diverged(self) -> bool:
        return self.run is not None and self.run.diverged

    @cached_property
    def exact(self) -> ExactModel:
        """The fit with no penalty."""
        return normal_equation(self.scaled.penalised(0))

    @cached_property
    def model(self) -> Model:
        if self.diverged:
            raise InputError(
                "This run diverges, so it gives no model. Choose a smaller learning rate, or the exact fit."
            )
        if self.run:
            return self.run.model
        if self.lasso:
            return lasso(self.scaled, self.lasso)
        return normal_equation(self.scaled) if self.scaled.penalty else self.exact

    @property
    def training(self) -> Problem:
        return with_rows(self.problem)

    @cached_property
    def residuals(self) -> Floats:
        """Actual minus predicted, for each training row."""
        return self.training.residuals(self.model)


Fit = LeastSquares | ScaledProblem | Run | Predictor


def as_predictor(fit: Fit) -> Predictor:
    return fit if isinstance(fit, Predictor) else Predictor(fit)
