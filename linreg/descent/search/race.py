"""Every optimiser on one problem, each at its own best settings."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

from numpy.typing import ArrayLike

from linreg.descent.diagnosis import outcome
from linreg.descent.objective import ScaledProblem, as_scaled
from linreg.descent.optimisers import Adam, Momentum, Nesterov, Plain, RMSProp
from linreg.descent.ranking import best_run, known_steps, run_to_convergence, stopped_before
from linreg.descent.run import Run
from linreg.descent.search.best_settings import best_pair, best_rate
from linreg.descent.setup import Setup
from linreg.errors import InputError
from linreg.least_squares import LeastSquares
from linreg.words.display import Displayed, Summary
from linreg.words.finding import Remedy, capitalised
from linreg.words.numbers import in_full, in_steps
from linreg.words.race import Edge, PassesFinding, RaceFinding
from linreg.words.rates import gap_text, steps_needed_text

PLAIN, CUSTOMARY, BATCHED, YOURS = "plain descent", "momentum 0.9", "mini-batch descent", "your run"
_USUAL_BATCH = 32


@dataclass(frozen=True, repr=False)
class Race(Displayed):
    names: tuple[str, ...]
    runs: tuple[Run, ...]
    num_iters: int  # of the stepped runs. One with a closed form goes on until it has converged.
    in_passes: bool = False  # whether its finding and its chart count passes over the rows, or steps

    def __getitem__(self, name: str) -> Run:
        if name not in self.names:
            raise InputError(f"No runner is called {name!r}. Choose one of: {', '.join(self.names)}.")
        return self.runs[self.names.index(name)]

    def by_passes(self) -> "Race":
        return replace(self, in_passes=True)

    def joined_by(self, run: Run) -> "Race":
        """With a run of your own."""
        if (run.scaled, run.setup.start) != (self.runs[0].scaled, self.runs[0].setup.start):
            raise InputError("A run can join a race only on the same problem and scaling, and from the same start.")
        if YOURS in self.names or (run.setup.is_stepped and run.num_iters != self.num_iters):
            raise InputError(f"A race takes one run of your own. If it is stepped, give it {in_steps(self.num_iters)}.")
        return replace(self, names=(*self.names, YOURS), runs=(*self.runs, run_to_convergence(run)))

    @property
    def winner(self) -> Run:
        """The fewest steps of those known to converge; failing that, the lowest late gap."""
        plain = self[PLAIN]
        return best_run([plain, *(run for run in self.runs if not _is_twin(run, plain))]) or plain

    @property
    def leading(self) -> list[str]:
        """The names that its charts stress: plain descent, the winner, your run and, by passes, the mini-batches."""
        winner = self.names[self.runs.index(self.winner)]
        stressed = (PLAIN, winner, YOURS, BATCHED) if self.in_passes else (PLAIN, winner, YOURS)
        return [name for name in self.names if name in stressed]

    @cached_property
    def with_zscores(self) -> Run | None:
        """Plain descent after z-scoring, if that surely takes fewer steps than any runner does here."""
        plain = self[PLAIN]
        # A penalised minimum moves with the scaling, and so does any start but zero.
        if plain.scaled.scaling == "zscore" or plain.scaled.penalty or any(plain.setup.start):
            return None
        run = run_to_convergence(best_rate(plain.scaled.rescaled("zscore"), self.num_iters))
        steps = known_steps(run)
        has_rival = any(known_steps(other) <= steps or stopped_before(other, steps) for other in self.runs)
        return None if has_rival else run

    @cached_property
    def finding(self) -> RaceFinding | PassesFinding:
        return _by_passes(self) if self.in_passes else _by_steps(self)

    def summary(self) -> Summary:
        rows = [
            [
                capitalised(name),
                run.setup.method,
                in_full(run.alpha),
                run.verdict,
                steps_needed_text(run.steps_needed, run.setup.is_stepped),
                gap_text(run.late_gap) if run.steps_needed is None else "",
            ]
            for name, run in zip(self.names, self.runs, strict=True)
        ]
        header = ["Runner", "Settings", "Rate", "Verdict", "Steps needed", "Late gap"]
        note = f"A run with no closed form stops after {in_steps(self.num_iters)}, and its verdict is what was seen."
        return Summary("Each optimiser at the best settings found", header, rows, [note])


def race(
    scaled: ScaledProblem | LeastSquares,
    num_iters: int = 1000,
    start: tuple[ArrayLike, float] | None = None,
    on_progress: Callable[[float, str], object] | None = None,
) -> Race:
    """`on_progress` is told the share done, and the runner whose settings are being searched."""
    scaled = as_scaled(scaled)
    at_best_rate = partial(best_rate, scaled, num_iters, start)
    batch_size = min(_USUAL_BATCH, scaled.problem.m // 2)
    searches = {
        PLAIN: at_best_rate,
        "momentum": partial(best_pair, scaled, num_iters, start, Momentum),
        CUSTOMARY: partial(at_best_rate, Momentum(0.9)),
        "Nesterov": partial(best_pair, scaled, num_iters, start, Nesterov),
        "RMSProp": partial(at_best_rate, RMSProp()),
        "Adam": partial(at_best_rate, Adam()),
        BATCHED: partial(at_best_rate, batch_size=batch_size, schedule="cosine"),
    }
    runs: list[Run] = []
    for name, search in searches.items():
        if on_progress:
            on_progress(len(runs) / len(searches), name)
        runs.append(run_to_convergence(search()))
    return Race(tuple(searches), tuple(runs), runs[-1].num_iters)


def _by_steps(race: Race) -> RaceFinding:
    winner, steps = race.winner, known_steps(race.winner)
    runners = list(zip(race.names, race.runs, strict=True))
    steps_if_scaled = race.with_zscores.steps_needed if race.with_zscores else None
    return RaceFinding(
        winner=race.names[race.runs.index(winner)],
        outcome=outcome(winner),
        edge=_edge(winner, race[PLAIN]),
        tied=tuple(name for name, run in runners if run.steps_needed == steps and not _is_twin(run, winner)),
        undecided=tuple(name for name, run in runners if stopped_before(run, steps)),
        num_iters=race.num_iters,
        plain_steps=known_steps(race[PLAIN]),
        customary_steps=known_steps(race[CUSTOMARY]),
        elongation=winner.scaled.elongation,
        steps_if_scaled=steps_if_scaled,
        remedies=() if steps_if_scaled is None else (Remedy("Scale with z-scores", scaling="zscore"),),
    )


def _is_twin(run: Run, other: Run) -> bool:
    """Whether they take the same steps, as plain descent and momentum with β = 0 do."""

    def simplest(setup: Setup) -> Setup:
        has_no_momentum = isinstance(setup.optimiser, Momentum) and setup.optimiser.beta == 0
        return replace(setup, optimiser=Plain()) if has_no_momentum else setup

    return simplest(run.setup) == simplest(other.setup)


def _edge(winner: Run, plain: Run) -> Edge | None:
    if winner == plain:
        return "plain"
    optimiser = winner.setup.optimiser
    if optimiser.divides_by_gradient:
        return "own step sizes"
    return "speed" if isinstance(optimiser, Momentum) and optimiser.beta > 0 else None


def _by_passes(race: Race) -> PassesFinding:
    def first_pass(run: Run) -> int:
        return min(run.setup.steps_per_pass, run.num_iters)

    def passes_needed(run: Run) -> float:
        return math.inf if known_steps(run) == math.inf else float(run.setup.passes_at(known_steps(run)))

    batched = min((run for run in race.runs if run.setup.batch_size), key=lambda run: run.gaps_at(first_pass(run))[0])
    passes = float(batched.setup.passes_at(first_pass(batched)))
    first = min(race.runs, key=passes_needed)
    has_first = passes_needed(first) < math.inf
    return PassesFinding(
        batched=race.names[race.runs.index(batched)],
        steps_per_pass=(first if has_first and first.setup.batch_size else batched).setup.steps_per_pass,
        passes=passes,
        gap=float(batched.gaps_at(first_pass(batched))[0]),
        rivals_gap=min(float(run.gaps_at(math.floor(passes))[0]) for run in race.runs if not run.setup.batch_size),
        first=race.names[race.runs.index(first)] if has_first else None,
        first_passes=passes_needed(first),
        first_is_batched=has_first and first.setup.batch_size is not None,
    )
