"""The descent loop, stage by stage, with what students write at each stage in place of the right thing."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from linreg.arrays import Floats
from linreg.checking.cases import Case
from linreg.checking.formulas import (
    DIVIDED_TWICE,
    DOUBLED,
    GRADIENT_SLIPS,
    STUCK,
    WRONG_SIGN,
    factor_of,
    gradient_of,
)
from linreg.checking.slips import Slip, Version, for_each_part

Move = Callable[[Floats], Floats]  # α times the gradient at these parameters

FIXED_RATE = Slip("fixed rate", "rate", lambda alpha, amount: amount)
# Each takes the path so far, and gives the next parameters.
_STEPS = [
    Slip("not simultaneous", "step", lambda path, move: _in_turn(path[-1], move, [slice(1, None), 0])),
    Slip("not simultaneous", "step", lambda path, move: _in_turn(path[-1], move, [0, slice(1, None)])),
    Slip("not simultaneous", "step", lambda path, move: _in_turn(path[-1], move, [0, *_weights(path)])),
    Slip("not simultaneous", "step", lambda path, move: _in_turn(path[-1], move, [*_weights(path), 0])),
    Slip("not simultaneous", "step", lambda path, move: _in_turn(path[-1], move, [[0, 1], *_weights(path)[1:]])),
    Slip("not simultaneous", "step", lambda path, move: _in_turn(path[-1], move, [*_weights(path)[:-1], [-1, 0]])),
    Slip("stale gradient", "step", lambda path, move: path[-1] - move(path[0])),
    Slip("steps from the start", "step", lambda path, move: path[0] - move(path[-1])),
    Slip("gradient not reset", "step", lambda path, move: path[-1] - sum(move(theta) for theta in path)),
    Slip("step replaces w", "step", lambda path, move: -move(path[-1])),
    Slip("step replaces w", "step", lambda path, move: move(path[-1])),
]
_CROSSED = Slip("swapped", "step", lambda path, move: path[-1] - move(path[-1])[::-1])
_LOOP_SLIPS = [
    Slip("one step only", "count", lambda steps: 1),
    Slip("nothing changes", "count", lambda steps: 0),
    Slip("one step short", "count", lambda steps: steps - 1),
    Slip("one step over", "count", lambda steps: steps + 1),
    *_STEPS,
    *for_each_part([Slip("missing alpha", "rate", lambda alpha, amount: 1.0)]),
    Slip("alpha twice", "rate", lambda alpha, amount: alpha**2),
    Slip("integer weights", "keep", lambda theta: np.append(theta[0], np.trunc(theta[1:]))),
    Slip("integer weights", "keep", np.trunc),
    Slip("start ignored", "start", np.zeros_like),
    Slip("start ignored", "start", lambda theta: np.append(theta[0], np.zeros(len(theta) - 1))),
    Slip("start ignored", "start", lambda theta: np.append(0, theta[1:])),
]
_COMMON_IN_A_LOOP = {
    "doubled",
    "missing 1/m",
    "doubled sum",
    "divided by m twice",
    "first row only",
    "last row only",
    "b left out",
    "missing x",
    "broadcast",
}
_ROW_BY_ROW = Slip("row by row", "batches", lambda case: [_row(case, i) for i in range(case.m)])


def loop_slips(has_own_gradient: bool, one_variable: bool) -> list[Slip]:
    """A loop that works out its own gradient can also make a gradient's mistakes."""
    slips = [*for_each_part([WRONG_SIGN]), *STUCK, *_LOOP_SLIPS]
    if not has_own_gradient:
        return [*slips, DIVIDED_TWICE, DOUBLED]
    slips += [replace(slip, is_rare=_is_rare_in_a_loop(slip)) for slip in GRADIENT_SLIPS if slip not in slips]
    return [*slips, _ROW_BY_ROW, _CROSSED] if one_variable else [*slips, _ROW_BY_ROW]


def path_of(version: Version, case: Case, gradient: Version | None) -> list[Floats]:
    """b and w at the start and after each step. With no `gradient`, the version's own slips make one."""
    rate_b, rate_w = (version.rule("rate", _alpha, part)(case.alpha, version.amount) for part in "bw")
    if gradient is not None:
        rate_b *= factor_of(version, case.m, case.n, "b")
        rate_w *= factor_of(version, case.m, case.n, "w")
    rates = np.array([rate_b, *[rate_w] * case.n])
    step, keep = version.rule("step", _together), version.rule("keep", np.asarray)

    def move_on(rows: Case) -> Move:
        return lambda theta: rates * gradient_of(gradient or version, rows, theta)

    moves = [move_on(rows) for rows in version.rule("batches", lambda whole: [whole])(case)]
    path = [keep(version.rule("start", np.asarray)(case.theta))]
    for _ in range(version.rule("count", int)(case.steps)):
        theta = path[-1]
        for move in moves:
            theta = keep(step([*path[:-1], theta], move))
        path.append(theta)
    return path


def _is_rare_in_a_loop(slip: Slip) -> bool:
    return slip.name not in _COMMON_IN_A_LOOP or (bool(slip.part) and slip.stage != "terms")


def _alpha(alpha: float, amount: float) -> float:
    return alpha


def _together(path: list[Floats], move: Move) -> Floats:
    return path[-1] - move(path[-1])


def _in_turn(theta: Floats, move: Move, groups: list) -> Floats:
    """Each group of parameters moves by a gradient that has seen the earlier groups move."""
    theta = theta.copy()
    for group in groups:
        theta[group] -= move(theta)[group]
    return theta


def _weights(path: list[Floats]) -> list[int]:
    return list(range(1, len(path[0])))


def _row(case: Case, i: int) -> Case:
    return replace(case, X=case.X[i : i + 1], y=case.y[i : i + 1])
