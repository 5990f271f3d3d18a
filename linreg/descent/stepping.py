"""The descent loop, for runs that have no closed form. All the rates of a sweep take their steps in one array."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice, repeat

import numpy as np

from linreg.arrays import Floats
from linreg.descent.history import CostHistory, SteppedHistory
from linreg.descent.objective import ScaledProblem
from linreg.descent.setup import Setup
from linreg.errors import InputError
from linreg.limits import check_room
from linreg.words.names import counted
from linreg.words.numbers import in_steps

MAX_STEPS = 100_000
MAX_RECORDED = 20_000_000  # steps × runs × parameters: 160 MB
MAX_BATCH_CELLS = 5_000_000_000  # steps × runs × parameters × the rows in a batch

_NUMBERS_AT_ONCE = 2_000_000  # 16 MB of recorded weights
_BLOCK = 100  # steps, whose costs are worked out together
_FETCHED_CELLS = 2**16  # rows are fetched and scaled for many batches at once


def take_steps(setups: Sequence[Setup]) -> list[SteppedHistory]:
    """The setups may differ only in their rates and schedules, so all of them see the same batches."""
    check_work(setups[0], len(setups))
    check_room_to_step(setups[0], len(setups), kept=len(setups))
    thetas = room_for_thetas(setups)
    return judged(costs_of(setups, thetas), thetas)


def room_for_thetas(setups: Sequence[Setup]) -> list[Floats]:
    return [np.empty((setup.num_iters + 1, len(setup.start))) for setup in setups]


def judged(histories: Sequence[CostHistory], thetas: Sequence[Floats]) -> list[SteppedHistory]:
    doubtful = [each for each in histories if each.may_diverge]
    unstable = _unstable(doubtful) if doubtful else []
    return [
        SteppedHistory(each.setup, each.gaps, own, each in unstable)
        for each, own in zip(histories, thetas, strict=True)
    ]


def costs_of(setups: Sequence[Setup], thetas: Sequence[Floats] = ()) -> list[CostHistory]:
    """Takes every step. θ is kept only if `thetas` gives each run an array for it."""
    scaled, count = setups[0].scaled, setups[0].num_iters + 1
    gaps, steps = [np.empty(count) for _ in setups], _descend(setups)
    with np.errstate(over="ignore", invalid="ignore"):  # a diverging run overflows, and its history says so
        for first in range(0, count, _BLOCK):
            block = np.array(list(islice(steps, _BLOCK))).swapaxes(0, 1).copy()
            for record, values in [*zip(gaps, scaled.gap(block), strict=True), *zip(thetas, block, strict=False)]:
                record[first : first + _BLOCK] = values
    for own in gaps:
        own[np.logical_or.accumulate(~np.isfinite(own))] = np.inf
    return list(map(CostHistory, setups, gaps))


def _descend(setups: Sequence[Setup]) -> Iterator[Floats]:
    """θ at the start and after each step, with a row for each run."""
    first = setups[0]
    theta, memory = np.tile(first.start, (len(setups), 1)), first.optimiser.first_memory
    rates = np.column_stack([setup.rates for setup in setups])[:, :, None]
    yield theta
    for alpha, gradient, rounding in zip(rates, _gradients(first), _rounding_errors(first.scaled), strict=False):
        theta, memory = first.optimiser.step(theta, gradient(theta) + rounding, alpha, memory)
        yield theta


def _gradients(setup: Setup) -> Iterator[Callable[[Floats], Floats]]:
    """For each step, the function that gives its gradient."""
    if setup.batch_size is None:
        return repeat(setup.scaled.gradient)
    return (partial(setup.scaled.gradient_on, *batch) for batch in _batches(setup.scaled, setup.batch_size, setup.seed))


def _batches(scaled: ScaledProblem, size: int, seed: int) -> Iterator[tuple[Floats, Floats]]:
    """Scaled rows and their targets: in a fresh random order for each pass, with the last short batch kept."""
    rng, m = np.random.default_rng(seed), scaled.problem.m
    at_once = size * max(1, _FETCHED_CELLS // (size * len(scaled.parameter_names)))
    whole = scaled.examples(np.arange(m)) if m <= at_once else None  # a small table is scaled once, not in each pass
    while True:
        for chosen in np.split(rng.permutation(m), range(at_once, m, at_once)):
            rows, targets = (part.take(chosen, axis=0) for part in whole) if whole else scaled.examples(chosen)
            for start in range(0, len(rows), size):
                yield rows[start : start + size], targets[start : start + size]


def _rounding_errors(scaled: ScaledProblem) -> Iterator[Floats]:
    """A change to the gradient's last digit, up and down in turn.

    By luck, a run can land on the minimum to the last bit, and stay there at a rate that would throw any other
    program out again. With these, it stays only where the rate really holds it.
    """
    spectrum, count = scaled.spectrum, len(scaled.parameter_names)
    column_sizes = np.sqrt(spectrum.directions**2 @ spectrum.curvatures)
    target_size = np.sqrt(2 * scaled.cost(np.zeros(count)))
    uneven = 1e-15 * np.cos(np.arange(count))  # so that every direction of the bowl gets some
    error = uneven * column_sizes * target_size
    return cycle([error, -error])


def _unstable(histories: Sequence[CostHistory]) -> list[CostHistory]:
    """Those whose steps raise the cost even from very far away, where no bounded noise could."""
    scaled = histories[0].setup.scaled
    steepest, curvature = scaled.spectrum.directions[:, 0], scaled.spectrum.curvatures[0]
    far = scaled.minimum + steepest * np.sqrt(histories[0].blow_up_level) / np.sqrt(curvature)
    trials = costs_of([replace(each.setup, start=tuple(far)) for each in histories])
    return [each for each, trial in zip(histories, trials, strict=True) if trial.gaps[-1] > 1.001 * trial.gaps[0]]


# How much may be stepped


def most_runs(setup: Setup) -> int:
    """How many such runs may be stepped together."""
    return _most_work(setup) // setup.num_iters


def most_runs_to_record(setup: Setup) -> int:
    """How many such runs to step together when their θ is recorded but they are not all kept."""
    return max(1, min(_NUMBERS_AT_ONCE // (setup.num_iters * len(setup.start)), most_runs(setup)))


def _most_work(setup: Setup) -> int:
    """In steps × runs."""
    return min(MAX_RECORDED, MAX_BATCH_CELLS // (setup.batch_size or 1)) // len(setup.start)


def check_work(setup: Setup, runs: int) -> None:
    most = min(MAX_STEPS, _most_work(setup) // runs)
    if setup.num_iters <= most:
        return
    refusal = f"With {setup.method}, every step has to be taken, and {setup.num_iters:,} is too many"
    if most == MAX_STEPS:
        raise InputError(f"{refusal}: the cap is {MAX_STEPS:,}. Take fewer steps.")
    size = f"{counted(runs, 'rate')} and {counted(len(setup.start), 'parameter')}"
    way_out = "steps, rates, features or rows in a batch" if setup.batch_size else "steps, rates or features"
    raise InputError(f"{refusal}: with {size}, the cap is {most:,}. Use fewer {way_out}.")


def check_room_to_step(setup: Setup, runs: int, kept: int) -> None:
    """Declares the memory for stepping so many runs together, while the θ of `kept` runs is held."""
    steps, parameters = setup.num_iters + 1, len(setup.start)
    numbers = (kept + 2) * steps * parameters  # judging a run takes up to twice its own size
    numbers += runs * (4 * steps + 4 * _BLOCK * parameters)  # gaps and rates; a block and its copies
    if setup.batch_size:  # the order of the rows; the rows in hand; each run's errors on them
        numbers += 2 * setup.scaled.problem.m + 4 * max(_FETCHED_CELLS, setup.batch_size * (parameters + runs))
    check_room(8 * numbers, f"{in_steps(setup.num_iters)} at several learning rates", "Use fewer steps or features")
