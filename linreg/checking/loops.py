"""The descent loop, stage by stage, with what students write at each stage in place of the correct thing."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from linreg.arrays import Floats
from linreg.checking import formulas
from linreg.checking.cases import Case
from linreg.checking.variants import Departure, Variant, for_each_part

Move = Callable[[Floats], Floats]  # α times the gradient at these parameters

FIXED_RATE = Departure("fixed rate", "rate", lambda alpha, amount: amount)
_MOMENTUM = Departure("momentum", "momentum", lambda m, amount: amount)
_AS_AN_AVERAGE = Departure("momentum", "rate", lambda alpha, amount: alpha * (1 - amount))
MOMENTA = [(_MOMENTUM,), (_MOMENTUM, _AS_AN_AVERAGE)]
_CROSSED = Departure("swapped", "step", lambda path, move: path[-1] - move(path[-1])[::-1])
_LOOP_DEPARTURES = [
    Departure("one step only", "count", lambda steps: 1),
    Departure("nothing changes", "count", lambda steps: 0),
    Departure("one step short", "count", lambda steps: steps - 1),
    Departure("one step over", "count", lambda steps: steps + 1),
    Departure("not simultaneous", "step", lambda path, move: _in_turn(path[-1], move, [slice(1, None), 0])),
    Departure("not simultaneous", "step", lambda path, move: _in_turn(path[-1], move, [0, slice(1, None)])),
    Departure("not simultaneous", "step", lambda path, move: _in_turn(path[-1], move, [0, *_weights(path)])),
    Departure("not simultaneous", "step", lambda path, move: _in_turn(path[-1], move, [*_weights(path), 0])),
    Departure("not simultaneous", "step", lambda path, move: _in_turn(path[-1], move, [[0, 1], *_weights(path)[1:]])),
    Departure("not simultaneous", "step", lambda path, move: _in_turn(path[-1], move, [*_weights(path)[:-1], [-1, 0]])),
    Departure("stale gradient", "step", lambda path, move: path[-1] - move(path[0])),
    Departure("steps from the start", "step", lambda path, move: path[0] - move(path[-1])),
    Departure("gradient not reset", "momentum", lambda m, amount: 1),
    Departure("gradient not reset", "momentum", lambda m, amount: 1 / m),  # the old mean joins the new sum
    Departure("step replaces w", "step", lambda path, move: -move(path[-1])),
    Departure("step replaces w", "step", lambda path, move: move(path[-1])),
    *for_each_part([Departure("missing alpha", "rate", lambda alpha, amount: 1.0)]),
    Departure("alpha twice", "rate", lambda alpha, amount: alpha**2),
    Departure("integer weights", "keep", lambda theta: np.append(theta[0], np.trunc(theta[1:]))),
    Departure("integer weights", "keep", np.trunc),
]
_COMMON_FACTORS = {"doubled", "missing 1/m", "doubled sum", "divided by m twice"}
_COMMON_IN_A_LOOP = {*_COMMON_FACTORS, "first row only", "last row only", "b left out", "missing x", "broadcast"}
_ROW_BY_ROW = Departure("row by row", "batches", lambda case: [_row(case, i) for i in range(case.m)])


def loop_departures(has_own_gradient: bool, one_variable: bool) -> list[Departure]:
    """A loop that works out its own gradient can also make a gradient's mistakes."""
    departures = [*for_each_part([formulas.WRONG_SIGN]), *formulas.STUCK, *_LOOP_DEPARTURES]
    if not has_own_gradient:
        return [*departures, *formulas.UNDOING_A_SUM, formulas.DOUBLED, formulas.HALVED]
    if one_variable:
        departures.append(_CROSSED)
    of_gradients = [each for each in formulas.GRADIENT_DEPARTURES if each not in departures]
    return [*departures, *(replace(each, is_rare=_is_rare_in_a_loop(each)) for each in of_gradients), _ROW_BY_ROW]


def path_of(variant: Variant, case: Case, gradient: Variant | None) -> list[Floats]:
    """b and w at the start and after each step. With no `gradient`, the variant's own departures make one."""
    rate_b, rate_w = (variant.rule("rate", part)(case.alpha, variant.amount) for part in "bw")
    if gradient is not None:
        rate_b *= formulas.factor_of(variant, case.m, case.n, "b")
        rate_w *= formulas.factor_of(variant, case.m, case.n, "w")
    rates = np.array([rate_b, *[rate_w] * case.n])
    step, keep = variant.rule("step"), variant.rule("keep")
    momentum = variant.rule("momentum")(case.m, variant.amount)

    def move_on(rows: Case) -> Move:
        return lambda theta: rates * formulas.gradient_of(gradient or variant, rows, theta)

    moves = [move_on(rows) for rows in variant.rule("batches")(case)]
    path = [keep(case.theta.astype(float))]
    for _ in range(variant.rule("count")(case.steps)):
        theta = path[-1]
        for move in moves:
            theta = keep(step([*path[:-1], theta], move))
        path.append(theta + momentum * (path[-1] - path[-2]) if momentum and len(path) > 1 else theta)
    return path


def _is_rare_in_a_loop(departure: Departure) -> bool:
    return departure.name not in _COMMON_IN_A_LOOP or (bool(departure.part) and not departure.stage.startswith("terms"))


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
