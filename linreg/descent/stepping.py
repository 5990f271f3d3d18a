"""Runs that have no closed form take their steps, all in one array."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import repeat

import numpy as np

from linreg.arrays import Floats
from linreg.descent.batches import batches, is_worth_summing, summed_batches
from linreg.descent.history import History
from linreg.descent.setup import Setup
from linreg.errors import InputError
from linreg.words.names import counted

MAX_STEPS = 100_000
MAX_RECORDED = 20_000_000  # steps × runs × parameters: 160 MB
MAX_BATCH_CELLS = 5_000_000_000  # steps × runs × parameters × the rows in a batch


def take_steps(setups: Sequence[Setup]) -> list[History]:
    """The setups may differ only in their rates and schedules, so all of them see the same batches."""
    first = setups[0]
    check_work(first, len(setups))
    theta, memory = np.tile(first.start, (len(setups), 1)), first.optimiser.first_memory
    rates = np.column_stack([setup.rates for setup in setups])[:, :, None]
    thetas = np.empty((first.num_iters + 1, *theta.shape))
    thetas[0] = theta
    with np.errstate(over="ignore", invalid="ignore"):  # a diverging run overflows, and its history says so
        for step, (alpha, gradient) in enumerate(zip(rates, _gradients(first), strict=True), 1):
            theta, memory = first.optimiser.step(theta, gradient(theta), alpha, memory)
            thetas[step] = theta
    return [History(first.scaled, thetas[:, run].copy()) for run in range(len(setups))]


def most_work(setup: Setup) -> int:
    """The most steps × runs that may be taken together."""
    return min(MAX_RECORDED, MAX_BATCH_CELLS // (setup.batch_size or 1)) // len(setup.start)


def check_work(setup: Setup, runs: int) -> None:
    most = min(MAX_STEPS, most_work(setup) // runs)
    if setup.num_iters <= most:
        return
    refusal = f"There is no closed form for {setup.method}, so every step is taken, and {setup.num_iters:,} is too many"
    if most == MAX_STEPS:
        raise InputError(f"{refusal}: the cap is {MAX_STEPS:,}. Take fewer steps.")
    size = f"{counted(runs, 'rate')} and {counted(len(setup.start), 'parameter')}"
    way_out = "steps, rates, features or rows in a batch" if setup.batch_size else "steps, rates or features"
    raise InputError(f"{refusal}: with {size}, the cap is {most:,}. Use fewer {way_out}.")


def _gradients(setup: Setup) -> Iterator[Callable[[Floats], Floats]]:
    """For each step, the function that gives its gradient."""
    scaled = setup.scaled
    if setup.batch_size is None:
        return repeat(scaled.gradient, setup.num_iters)
    if is_worth_summing(scaled, setup.batch_size, setup.num_iters):
        summed = summed_batches(scaled, setup.batch_size, setup.seed, setup.num_iters)
        return (partial(scaled.gradient_from, sums) for sums in summed)
    drawn = batches(scaled, setup.batch_size, setup.seed, setup.num_iters)
    return (partial(scaled.gradient_on, rows, targets) for rows, targets in drawn)
