"""The finding that a page leads with, for whatever a notebook holds."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from linreg.descent import Run, explain_runs
from linreg.errors import InputError
from linreg.fit import explain_agreement, explain_correlation
from linreg.problem import Problem
from linreg.words import Finding


@runtime_checkable
class HasFinding(Protocol):
    @property
    def finding(self) -> Finding: ...


def explain(result: Sequence[Run] | Run | Problem | HasFinding) -> Finding:
    """Of runs, which is fastest and why. Of one run, whether it ends at the exact answer. Of a problem, which
    feature follows the target. Of a comparison of scalings, a polynomial run and the like, what it shows."""
    if isinstance(result, HasFinding):
        return result.finding
    if isinstance(result, Run):
        return explain_agreement(result) if result.setup.is_plain else explain_runs([result])
    if isinstance(result, Problem):
        return explain_correlation(result)
    if isinstance(result, Sequence) and result and all(isinstance(run, Run) for run in result):
        if len({run.scaled for run in result}) > 1:
            raise InputError("These runs are on different problems or scalings. Explain one sweep at a time.")
        return explain_runs(result)
    raise InputError(f"There is nothing to explain in a {type(result).__name__}. Give the runs from linreg.sweep.")
