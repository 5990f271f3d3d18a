"""Several learning rates on one problem."""

from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from linreg.arrays import Floats, as_count, as_rate
from linreg.descent.closed_form.momentum import MomentumClosedForm, MomentumRecurrence
from linreg.descent.closed_form.plain import PlainClosedForm
from linreg.descent.objective import ScaledProblem, as_scaled
from linreg.descent.optimisers import Momentum, Nesterov, Optimiser, Plain
from linreg.descent.run import Run
from linreg.descent.schedules import SCHEDULES
from linreg.descent.setup import Setup
from linreg.descent.stepping import most_runs_to_record, take_steps
from linreg.errors import InputError
from linreg.least_squares import LeastSquares
from linreg.limits import MAX_ITERATIONS, MAX_RATES
from linreg.words.display import Displayed, Summary
from linreg.words.numbers import in_full, in_steps, number
from linreg.words.rates import gap_text, steps_needed_text


class Sweep(Displayed, list[Run]):
    """One run for each rate. It displays as the table of their verdicts."""

    def to_frame(self) -> pd.DataFrame:
        """The table of verdicts, with numbers as numbers. `steps_needed` is NaN where the run's is None."""
        columns = ["alpha", "verdict", "final_cost", "steps_needed"]
        rows = [[run.alpha, str(run.verdict), run.final_cost, run.steps_needed] for run in self]
        return pd.DataFrame(rows, columns=columns).astype({"steps_needed": float})

    def summary(self) -> Summary:
        header = ["Rate", "Verdict", "Final cost", "Steps needed"]
        if not self:
            return Summary("No runs", header, [])
        rows = []
        for run in self:
            steps = steps_needed_text(run.steps_needed, run.setup.is_stepped)
            rows.append([in_full(run.alpha), run.verdict, number(run.final_cost), steps])
        setup = self[0].setup
        method = "" if setup.is_plain else f" of {setup.method}"
        notes = ["These verdicts are what was seen within those steps."] if setup.is_stepped else []
        return Summary(f"After {in_steps(setup.num_iters)}{method}", header, rows, notes)


def named_runs_summary(title: str, names: Sequence[str], runs: Sequence[Run]) -> Summary:
    """The table of runs that differ in more than their rates."""
    rows = [[name, _how_it_ends(run), run.verdict, run.setup.label] for name, run in zip(names, runs, strict=True)]
    return Summary(title, ["Run", "How it ends", "Verdict", "Settings"], rows)


def _how_it_ends(run: Run) -> str:
    if run.steps_needed is not None:
        return f"needs {in_steps(run.steps_needed)}"
    return "never converges" if run.diverged else f"up to {gap_text(run.late_gap)} above the minimum"


def sweep(
    scaled: ScaledProblem | LeastSquares,
    alphas: Iterable[float],
    num_iters: int = 1000,
    start: tuple[ArrayLike, float] | None = None,
    optimiser: Optimiser | None = None,
    batch_size: int | None = None,
    schedule: str = "constant",
    seed: int = 0,
) -> Sweep:
    """One run for each rate, in order, from zero or from `start`, a (w, b) in scaled units.

    Left to the defaults it is plain descent, on all the rows, at a constant rate. `seed` draws the batches.
    """
    shared = checked_setup(scaled, num_iters, start, optimiser, batch_size, schedule, seed)
    rates = [as_rate(alpha) for alpha in (alphas if np.iterable(alphas) and not isinstance(alphas, str) else [alphas])]
    if not 1 <= len(rates) <= MAX_RATES:
        raise InputError(f"A sweep takes 1 to {MAX_RATES} learning rates, but got {len(rates)}.")
    return Sweep(run_together([shared.at(alpha) for alpha in rates]))


def run_together(setups: Sequence[Setup]) -> list[Run]:
    """The setups may differ only in their rates and schedules."""
    stepped = [setup for setup in setups if setup.is_stepped]
    others = [setup for setup in setups if not setup.is_stepped]
    histories, closed_forms = iter(take_steps(stepped) if stepped else []), _closed_forms(others)
    return [Run(setup, next(histories) if setup.is_stepped else next(closed_forms)) for setup in setups]


def run_alone(setup: Setup) -> Run:
    return run_together([setup])[0]


def at_each_rate(setup: Setup, alphas: Sequence[float]) -> Iterator[Run]:
    """A run for each of any number of rates. Stepped runs are large, so they are made a few at a time."""
    at_once = most_runs_to_record(setup) if setup.is_stepped else max(1, len(alphas))
    for first in range(0, len(alphas), at_once):
        yield from run_together([setup.at(float(alpha)) for alpha in alphas[first : first + at_once]])


def checked_setup(
    scaled: ScaledProblem | LeastSquares,
    num_iters: int = 1000,
    start: tuple[ArrayLike, float] | None = None,
    optimiser: Optimiser | None = None,
    batch_size: int | None = None,
    schedule: str = "constant",
    seed: int = 0,
) -> Setup:
    """From `sweep`'s arguments, with a rate of 1 for the caller to replace."""
    scaled = as_scaled(scaled)
    num_iters = as_count(num_iters, "The number of steps", MAX_ITERATIONS)
    theta = _start_theta(scaled, start)
    optimiser = Plain() if optimiser is None else optimiser
    if not isinstance(optimiser, Optimiser):
        raise InputError(f"Expected an optimiser, such as linreg.Momentum(0.9) or linreg.Adam(), not {optimiser!r}.")
    if not isinstance(schedule, str) or schedule not in SCHEDULES:
        raise InputError(f"There is no schedule called {schedule!r}. Choose one of {', '.join(SCHEDULES)}.")
    if not isinstance(seed, Integral) or seed < 0:
        raise InputError(f"The seed must be a whole number from 0, but got {seed!r}.")
    if batch_size is not None:
        batch_size = as_count(batch_size, "The batch size", MAX_ITERATIONS)
    if batch_size is None or batch_size >= scaled.problem.m:  # one batch of all the rows, whose order changes nothing
        batch_size, seed = None, 0
    return Setup(scaled, optimiser, 1.0, num_iters, tuple(theta.tolist()), batch_size, schedule, int(seed))


def _start_theta(scaled: ScaledProblem, start: tuple[ArrayLike, float] | None) -> Floats:
    if start is None:
        return np.zeros(len(scaled.parameter_names))
    try:
        w, b = start
    except (TypeError, ValueError):
        example = f"(np.zeros({scaled.problem.n}), 0)"
        raise InputError(f"A start is a pair of the weights and b, such as {example}, but got {start!r}.") from None
    return scaled.parameters(w, b)


def _closed_forms(setups: Sequence[Setup]) -> Iterator[PlainClosedForm | MomentumClosedForm]:
    scaled, optimiser, start = setups[0].scaled, setups[0].optimiser, np.array(setups[0].start)
    if isinstance(optimiser, Momentum):
        for setup in setups:
            recurrence = momentum_recurrence(setup, np.array([setup.alpha]), np.array([optimiser.beta]))
            yield MomentumClosedForm(scaled.spectrum, scaled.min_cost, scaled.tolerance, recurrence, start)
    else:
        alphas = np.array([setup.alpha for setup in setups])
        yield from PlainClosedForm.at_each_rate(scaled.spectrum, scaled.tolerance, alphas, start)


def momentum_recurrence(setup: Setup, alphas: Floats, betas: Floats) -> MomentumRecurrence:
    """For each pair of α and β, with the setup's kind of momentum."""
    return MomentumRecurrence.of(alphas, betas, setup.scaled.spectrum.curvatures, isinstance(setup.optimiser, Nesterov))
