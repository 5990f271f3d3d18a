"""How the features relate to the target, and to one another."""

from linreg.descent import ScaledProblem
from linreg.fit.inference import NEARLY_DEPENDENT, nearly_dependent
from linreg.least_squares import LeastSquares
from linreg.problem import Problem, data_of
from linreg.words.agreement import Ambiguity, DependenceFinding
from linreg.words.correlation import CorrelationFinding


def explain_correlation(problem: Problem) -> CorrelationFinding:
    with_target = problem.correlations[-1, :-1]
    if not len(with_target):
        return CorrelationFinding(problem.target, problem.n, None, 0.0)
    best = int(abs(with_target).argmax())
    return CorrelationFinding(problem.target, problem.n, problem.names[problem.varying[best]], float(with_target[best]))


def explain_dependence(problem: LeastSquares | ScaledProblem) -> DependenceFinding:
    problem = data_of(problem)
    return DependenceFinding(ambiguity(problem), tuple(nearly_dependent(problem)), NEARLY_DEPENDENT)


def ambiguity(problem: LeastSquares) -> Ambiguity | None:
    if problem.unique:
        return None
    dependent = tuple(name for group in problem.dependent_columns for name in group)
    return Ambiguity(problem.m, len(problem.varying) + 1, dependent)
