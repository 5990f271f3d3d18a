"""Every optimiser on one problem, each at its own best settings."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from numpy.typing import ArrayLike

from linreg.descent.objective import ScaledProblem
from linreg.descent.optimisers import OPTIMISERS, Momentum, Plain, has_closed_form
from linreg.descent.ranking import best_run, known_steps, run_to_convergence, stopped_before
from linreg.descent.run import Run
from linreg.descent.search.best_settings import RATES_TRIED, best_pair, best_rate
from linreg.descent.stepping import check_room_to_step, check_work
from linreg.descent.sweeping import checked_setup, named_runs_summary
from linreg.errors import InputError
from linreg.least_squares import LeastSquares
from linreg.words.display import Displayed, Summary
from linreg.words.finding import Remedy
from linreg.words.numbers import in_steps
from linreg.words.optimisers import PLAIN, PassesFinding, RaceFinding

UNTUNED, BATCHED, YOURS = "momentum 0.9", "mini-batch descent", "your run"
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

    def name_of(self, run: Run) -> str:
        return self.names[self.runs.index(run)]

    def by_passes(self) -> "Race":
        return replace(self, in_passes=True)

    def joined_by(self, run: Run) -> "Race":
        """With a run of your own."""
        if not isinstance(run, Run):
            raise InputError(f"One run can join a race, such as linreg.sweep(...)[0], not a {type(run).__name__}.")
        if (run.scaled, run.setup.start) != (self.runs[0].scaled, self.runs[0].setup.start):
            raise InputError("A run can join a race only on the same problem and scaling, and from the same start.")
        if YOURS in self.names or (run.setup.is_stepped and run.num_iters != self.num_iters):
            raise InputError(f"A race takes one run of your own. If it is stepped, give it {in_steps(self.num_iters)}.")
        return replace(self, names=(*self.names, YOURS), runs=(*self.runs, run_to_convergence(run)))

    @cached_property
    def winner(self) -> Run:
        """A run that takes the same steps as plain descent does not take the win from it."""
        plain = self[PLAIN]
        return best_run([plain, *(run for run in self.runs if not _is_twin(run, plain))]) or plain

    @property
    def labels(self) -> list[str]:
        """The names, for a reader who has not met β."""
        return ["untuned momentum" if name == UNTUNED else name for name in self.names]

    @property
    def leading(self) -> list[Run]:
        """The runs that its chart stresses: plain descent, the winner, your run and, by passes, the mini-batches."""
        stressed = (PLAIN, YOURS, BATCHED) if self.in_passes else (PLAIN, YOURS)
        return [self.winner, *(self[name] for name in stressed if name in self.names)]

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
        return named_runs_summary("Each optimiser at the best settings found", self.names, self.runs)


def race(
    scaled: ScaledProblem | LeastSquares, num_iters: int = 1000, start: tuple[ArrayLike, float] | None = None
) -> Race:
    """Each of `OPTIMISERS`, and plain descent on mini-batches. Those with no closed form stop after `num_iters`."""
    batched = replace(checked_setup(scaled, num_iters, start), batch_size=_USUAL_BATCH)
    check_work(batched, 1)
    check_room_to_step(batched, RATES_TRIED, kept=1 + sum(not has_closed_form(kind()) for kind in OPTIMISERS.values()))

    runs: dict[str, Run] = {}
    for kind in OPTIMISERS.values():
        if issubclass(kind, Momentum):
            runs[kind.name] = best_pair(scaled, num_iters, start, kind)
        else:
            runs[kind.name] = best_rate(scaled, num_iters, start, kind())
        if kind is Momentum:  # also with the β that most people use
            runs[UNTUNED] = best_rate(scaled, num_iters, start, Momentum(0.9))
    batch_size = min(_USUAL_BATCH, batched.scaled.problem.m // 2)
    runs[BATCHED] = best_rate(scaled, num_iters, start, batch_size=batch_size, schedule="cosine")
    return Race(tuple(runs), tuple(map(run_to_convergence, runs.values())), batched.num_iters)


def _by_steps(race: Race) -> RaceFinding:
    winner, steps = race.winner, known_steps(race.winner)
    stopped = [run for run in race.runs if stopped_before(run, steps) and run != winner]
    lowest = min([winner, *stopped], key=lambda run: run.gaps_at(race.num_iters)[0])
    steps_if_scaled = race.with_zscores.steps_needed if race.with_zscores else None
    tied = [run for run in race.runs if run.steps_needed == steps < math.inf and not _is_twin(run, winner)]
    return RaceFinding(
        winner=race.name_of(winner),
        steps=steps,
        idea=winner.setup.optimiser.difference,
        tied=tuple(map(race.name_of, tied)),
        stopped=tuple(map(race.name_of, stopped)),
        stopped_ahead=None if lowest == winner else race.name_of(lowest),
        num_iters=race.num_iters,
        plain_steps=known_steps(race[PLAIN]),
        elongation=winner.scaled.elongation,
        is_unscaled=winner.scaled.scaling == "none",
        steps_if_scaled=steps_if_scaled,
        remedies=() if steps_if_scaled is None else (Remedy("Scale with z-scores", scaling="zscore"),),
    )


def _is_twin(run: Run, other: Run) -> bool:
    """Whether they take the same steps."""
    setups = [each.setup for each in (run, other)]
    first, second = (replace(each, optimiser=Plain()) if each.optimiser.steps_like_plain else each for each in setups)
    return first == second


def _by_passes(race: Race) -> PassesFinding:
    def first_pass(run: Run) -> int:
        return min(run.setup.steps_per_pass, run.num_iters)

    def passes_needed(run: Run) -> float:
        return math.inf if known_steps(run) == math.inf else float(run.setup.passes_at(known_steps(run)))

    batched = min((run for run in race.runs if run.setup.batch_size), key=lambda run: run.gaps_at(first_pass(run))[0])
    passes = float(batched.setup.passes_at(first_pass(batched)))
    first = min(race.runs, key=passes_needed)
    return PassesFinding(
        batched=race.name_of(batched),
        steps_per_pass=batched.setup.steps_per_pass,
        passes=passes,
        gap=float(batched.gaps_at(first_pass(batched))[0]),
        rivals_gap=min(float(run.gaps_at(math.floor(passes))[0]) for run in race.runs if not run.setup.batch_size),
        first=race.name_of(first) if passes_needed(first) < math.inf else None,
        first_passes=passes_needed(first),
    )
