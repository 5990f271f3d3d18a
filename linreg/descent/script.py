"""A script that repeats runs of any optimiser, batch size and schedule with NumPy alone.

Its rules and schedules are this package's own source, so the two cannot drift apart.
"""

import inspect
import textwrap
from collections.abc import Iterator, Sequence
from types import FunctionType, ModuleType

from linreg.descent.optimisers import Optimiser
from linreg.descent.run import Run
from linreg.descent.schedules import SCHEDULES
from linreg.errors import InputError
from linreg.scaling import SCALING_RULES
from linreg.words.finding import capitalised
from linreg.words.names import joined
from linreg.words.numbers import in_full

_NOT_PART_OF_A_STEP = ("name", "rule", "idea", "label", "rate_limit", "divides_by_gradient")
_SIMPLE_VALUES = (int, float, str, tuple, type(None))
_IN_ASCII = str.maketrans({"α": "alpha", "β": "beta", "ε": "epsilon", "₁": "1", "₂": "2"})  # for any terminal

_SCRIPT = '''\
"""Gradient descent on prepared.csv, once for each of the RUNS. Run it with: python sweep.py

{caveat}
"""

from __future__ import annotations

from pathlib import Path

import numpy as np


class Optimiser:
    first_memory = 0.0  # what it remembers before the first step

    def __init__(self, **settings):
        vars(self).update(settings)


{definitions}


FEATURES = {names}
PENALTY = {penalty}  # ridge's lambda
RUNS = [
{runs}
]

table = np.loadtxt(Path(__file__).with_name("prepared.csv"), delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")
X, y = table[:, :-1], table[:, -1]
offset, divisor = {scaler}  # scaling: {scaling}
A = np.column_stack([np.ones(len(y)), (X - offset) / divisor])  # theta is b, then the scaled weights
pull = np.append(0, np.full(len(FEATURES), PENALTY / len(y)))  # b is not penalised


def batches(size, seed):
    """The rows of each step: a fresh order for each pass, with the last short batch kept."""
    rng = np.random.default_rng(seed)
    while size is None:
        yield A, y
    while True:
        order = rng.permutation(len(y))
        for first in range(0, len(y), size):
            chosen = order[first : first + size]
            yield A[chosen], y[chosen]


def descend(optimiser, alpha, steps, batch_size=None, schedule=constant, seed=0, start=0.0):
    """The final theta, and the cost on all the rows after each step."""
    theta, memory, costs = np.zeros(A.shape[1]) + start, optimiser.first_memory, []
    for k, (rows, targets) in zip(range(steps), batches(batch_size, seed)):
        g = (rows @ theta - targets) @ rows / len(rows) + pull * theta
        theta, memory = optimiser.step(theta, g, alpha * schedule(k, steps), memory)
        costs.append(np.mean((A @ theta - y) ** 2) / 2 + pull @ theta**2 / 2)
        if not np.isfinite(costs[-1]):
            break
    return theta, costs


if __name__ == "__main__":
    np.seterr(over="ignore", invalid="ignore")  # a diverging run overflows, and is reported below
    for title, run in RUNS:
        theta, costs = descend(**run)
        if not np.isfinite(costs[-1]):
            print(f"{{title}}: the cost overflows at step {{len(costs)}}")
            continue
        print(f"{{title}}: cost {{costs[-1]:.12g}} after {{len(costs)}} steps; in the data's own units,")
        w = theta[1:] / divisor
        for name, value in zip(["b", *FEATURES], [theta[0] - w @ offset, *w]):
            print(f"    {{name!a}}: {{value:.12g}}", flush=True)
'''


def numpy_script(runs: Sequence[Run]) -> str:
    """sweep.py, to lie beside prepared.csv. Column names enter it only as escaped string literals."""
    scaled = runs[0].scaled
    if any(run.scaled != scaled for run in runs):
        raise InputError("These runs are on different problems or scalings. Export one sweep at a time.")
    kinds = dict.fromkeys(kind for run in runs for kind in _ancestry(type(run.setup.optimiser)))
    schedules = dict.fromkeys(["constant", *(run.setup.schedule for run in runs)])
    definitions = [*map(_class_source, kinds), *(inspect.getsource(SCHEDULES[name]) for name in schedules)]
    return _SCRIPT.format(
        caveat=what_a_script_repeats(runs).replace(". ", ".\n"),
        definitions="\n\n".join(definitions).rstrip(),
        names=ascii(scaled.parameter_names[1:]),
        penalty=in_full(scaled.penalty),
        runs="\n".join(f"    ({run.setup.label.translate(_IN_ASCII)!a}, dict({_arguments(run)}))," for run in runs),
        scaler=SCALING_RULES[scaled.scaling].numpy,
        scaling=scaled.scaling,
    )


def what_a_script_repeats(runs: Sequence[Run]) -> str:
    """For the script itself, and to stand beside its download."""
    plain = "The script takes every step, one by one, so a long run takes a long time."
    names = list(dict.fromkeys(run.setup.optimiser.name for run in runs if run.setup.optimiser.divides_by_gradient))
    if not names:
        return plain
    return (
        f"{plain} {capitalised(joined(names))} can magnify tiny rounding errors, which differ between programs. "
        "Once such a run starts to jump about, the script no longer repeats its costs or its final weights."
    )


def _ancestry(kind: type[Optimiser]) -> list[type]:
    """The class and those that it inherits from, parents first, since its `step` may call theirs."""
    return [each for each in reversed(kind.__mro__) if each not in Optimiser.__mro__]


def _class_source(kind: type) -> str:
    """The class with only what its steps need, after the modules and constants that its methods use."""
    above: list[str] = []
    body = []
    for name, member in vars(kind).items():
        if name in _NOT_PART_OF_A_STEP or name.startswith("__"):
            continue
        method = member.fget if isinstance(member, property) else getattr(member, "__func__", member)
        if isinstance(method, FunctionType):
            body.append(_method_source(method))
            above += _outside_names(method, kind)
        elif isinstance(member, _SIMPLE_VALUES):
            body.append(f"    {name} = {member!r}\n")
    parents = ", ".join(parent.__name__ for parent in kind.__bases__)
    return "".join([*dict.fromkeys(above), f"class {kind.__name__}({parents}):\n", "\n".join(body) or "    pass\n"])


def _method_source(method: FunctionType) -> str:
    try:
        return textwrap.indent(textwrap.dedent(inspect.getsource(method)), "    ")
    except OSError:
        raise InputError(f"The source of {method.__qualname__} cannot be read. Define the class in a file.") from None


def _outside_names(method: FunctionType, kind: type) -> Iterator[str]:
    used = inspect.getclosurevars(method)
    for name, value in {**used.globals, **used.nonlocals}.items():
        if isinstance(value, ModuleType):
            yield "" if name == "np" else f"import {value.__name__} as {name}\n"
        elif isinstance(value, _SIMPLE_VALUES):
            yield f"{name} = {value!r}\n"
        elif not any(value is parent for parent in kind.__mro__):
            raise InputError(
                f"{method.__qualname__} uses '{name}', which the script cannot carry. Make it a method of the class."
            )


def _arguments(run: Run) -> str:
    setup = run.setup
    settings = ", ".join(f"{name}={value!r}" for name, value in vars(setup.optimiser).items())
    optimiser = f"{type(setup.optimiser).__name__}({settings})"
    arguments = [f"optimiser={optimiser}", f"alpha={in_full(setup.alpha)}", f"steps={setup.num_iters:_}"]
    if setup.batch_size:
        arguments += [f"batch_size={setup.batch_size}", f"seed={setup.seed}"]
    if setup.schedule != "constant":
        arguments.append(f"schedule={setup.schedule}")
    if any(setup.start):
        arguments.append(f"start={list(setup.start)}")
    return ", ".join(arguments)
