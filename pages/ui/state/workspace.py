"""The current fit, and what the pages work out from it. Its rows are read once, however often a control changes."""

from dataclasses import dataclass
from functools import cached_property
from typing import cast

from linreg import Problem, Run, ScaledProblem, Sweep, normal_equation, sweep
from linreg.descent import best_run
from linreg.features import Missing, Recipe
from linreg.fit import ExactModel
from linreg.scaling import SCALING_RULES
from linreg.words import counted, in_full, listed, number
from pages.ui.server.cache import Cache, results_cache
from pages.ui.state.dataset import Columns, Dataset
from pages.ui.state.settings import Shared
from pages.ui.state.visit import Visit, current_visit


@dataclass
class Workspace:
    shared: Shared
    dataset: Dataset
    columns: Columns
    problem: Problem
    cached: Cache  # results on this fit: `work.cached(function, *arguments)`

    @property
    def recipe(self) -> Recipe:
        assert self.problem.recipe
        return self.problem.recipe

    @cached_property
    def scaled(self) -> ScaledProblem:
        return self.problem.scaled(self.shared.scaling)

    @property
    def exact(self) -> ExactModel:
        return self.cached(normal_equation, self.scaled)

    @property
    def start(self) -> tuple[tuple[float, ...], float] | None:
        """A chosen start applies where there is one feature, and so a (w, b) to choose."""
        if self.shared.start is None or len(self.problem.varying) != 1:
            return None
        w, b = self.shared.start
        return (w,) * self.problem.n, b

    @property
    def runs(self) -> Sweep:
        return self.cached(sweep, self.scaled, self.shared.alphas, self.shared.iters, self.start)

    def run_at(self, alpha: float | None) -> Run | None:
        return next((run for run in self.runs if run.alpha == alpha), None)

    @property
    def run_labels(self) -> dict[float, str]:
        return {run.alpha: f"α = {in_full(run.alpha)}, {run.verdict}" for run in self.runs}

    @property
    def chosen_run(self) -> Run:
        return self.run_at(self.shared.rate) or best_run(self.runs) or self.runs[0]

    @property
    def context(self) -> str:
        """The line that stands above every page that uses this fit."""
        if self.start is None:
            return self.context_without_start
        (w, *_), b = self.start
        return f"{self.context_without_start} · Start at w = {number(w)}, b = {number(b)}"

    @property
    def context_without_start(self) -> str:
        """For a page on which no descent runs from `start`."""
        return f"{self.table_context} · {SCALING_RULES[self.shared.scaling].title}"

    @property
    def table_context(self) -> str:
        """For a page on which the scaling changes nothing either."""
        used = f"{self.problem.target} from {counted(self.problem.n, 'feature')}"
        rows = self.cached(rows_of, self.problem, self.columns)
        return " · ".join([self.dataset.title, used, rows])

    @property
    def without_costliest(self) -> tuple[str, ...]:
        """The features less the column whose gaps cost most rows; none if that would bring no row back."""
        costliest = self.problem.rows.costliest
        if costliest is None or not costliest.regained:
            return ()
        return tuple(key for key in self.shared.features or () if self.columns.names[key] not in costliest.features)


def rows_of(problem: Problem, columns: Columns) -> str:
    """How many of the table's rows a fit uses, and which column's gaps cost most of the others."""
    dropped, costliest = len(problem.rows.dropped), problem.rows.costliest
    cause = ""
    if dropped:
        suspects = [problem.target, costliest.column] if costliest else [problem.target]
        gaps = {name: int(columns.frame[name].isna().sum()) for name in suspects}
        column = max(gaps, key=gaps.__getitem__)
        share = "" if gaps[column] == dropped else f", {gaps[column]:,} of them"
        cause = f"{share} in {listed([column])}"
    return rows_used(problem.m, dropped, len(problem.rows.filled), cause)


def rows_used(kept: int, dropped: int, filled: int = 0, cause: str = "") -> str:
    parts = [counted(kept, "row")]
    if dropped:
        parts.append(f"{dropped:,} left out for missing values{cause}")
    if filled:
        parts.append(f"{filled:,} with gaps filled by the mean")
    return ", ".join(parts)


def workspace() -> Workspace:
    return workspace_of(current_visit())


def workspace_of(visit: Visit) -> Workspace:
    shared, dataset = visit.shared, visit.dataset
    columns = dataset.columns(shared.derived)
    features = tuple(columns.names[key] for key in shared.features or ())
    fit = dataset.fits.with_spinner("Fitting…", _fit, columns, dataset.target(shared), features, shared.missing)
    return Workspace(shared, dataset, columns, *fit)


def _fit(columns: Columns, target: str, features: tuple[str, ...], missing: str) -> tuple[Problem, Cache]:
    problem = Problem.from_table(columns.table, target, features, cast(Missing, missing), columns.derived)
    return problem, results_cache(problem.m, problem.n)
