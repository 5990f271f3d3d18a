"""How the features relate to the target, and to one another."""

from linreg.descent import ScaledProblem
from linreg.fit.inference import NEARLY_DEPENDENT, nearly_dependent
from linreg.least_squares import LeastSquares
from linreg.problem import Problem, data_of
from linreg.words.agreement import Ambiguity, DependenceFinding
from linreg.words.correlation import CorrelationFinding


def explain_correlation(problem: Problem, column: str | None = None) -> CorrelationFinding:
    """The finding on the table's `column`, or, if that is no feature, on the one that correlates most."""
    with_target = {problem.names[j]: float(r) for j, r in zip(problem.varying, problem.correlations[-1], strict=False)}
    if not with_target:
        return CorrelationFinding(problem.target, None)
    features = problem.recipe.features if problem.recipe else ()
    asked = [name for each in features if each.column == column for name in each.names if name in with_target]
    strongest = max(with_target, key=lambda name: abs(with_target[name]))
    name = max(asked, key=lambda name: abs(with_target[name]), default=strongest)
    is_indicator = any(name in each.names for each in features if each.levels)
    return CorrelationFinding(
        problem.target, name, with_target[name], is_indicator, problem.n if name == strongest else 1
    )


def explain_dependence(problem: LeastSquares | ScaledProblem) -> DependenceFinding:
    problem = data_of(problem)
    return DependenceFinding(ambiguity(problem), tuple(nearly_dependent(problem)), NEARLY_DEPENDENT)


def ambiguity(problem: LeastSquares) -> Ambiguity | None:
    if problem.unique:
        return None
    dependent = tuple(name for group in problem.dependent_columns for name in group)
    return Ambiguity(problem.m, len(problem.varying) + 1, dependent)
