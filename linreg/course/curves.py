"""The course's teaching curves, with seeded noise."""

from collections.abc import Callable

import numpy as np

from linreg.arrays import Floats
from linreg.errors import InputError
from linreg.words.names import listed

CURVES: dict[str, Callable[[Floats], Floats]] = {
    "1 + x²": lambda x: 1 + x**2,
    "x²": lambda x: x**2,
    "cos(x/2)": lambda x: np.cos(x / 2),
}


def teaching_curve(name: str, size: int = 20, noise: float = 0.0) -> tuple[Floats, Floats]:
    """`size` points from x = 0 to 19. The noise's deviation is this fraction of the curve's own."""
    if name not in CURVES:
        raise InputError(f"There is no curve '{name}'. Choose from {listed(list(CURVES))}.")
    x = np.linspace(0, 19, size)
    y = CURVES[name](x)
    return x, y + noise * y.std() * np.random.default_rng(1).normal(size=size)
