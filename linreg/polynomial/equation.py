"""A fitted polynomial as text that reproduces its curve when pasted into a program or a spreadsheet."""

from collections.abc import Iterable

import numpy as np

from linreg.arrays import Floats
from linreg.polynomial.degrees import round_near
from linreg.polynomial.exact import PolynomialFit
from linreg.words.numbers import in_full, number

_ACCURACY = 1e-6  # of the curve's height
_NEGLIGIBLE = 1e-13  # a term that never reaches this share of the height is rounding


def equation(fit: PolynomialFit, low: float, high: float) -> str:
    """Python for y, good from `low` to `high`: in powers of x if ten digits do, else of a shifted x, else nested."""
    along, nodes = np.linspace(low, high, 101), np.array(fit.basis.nodes)
    x = np.append(along, nodes)
    curve, at_nodes = fit.predict(x), fit.predict(nodes)
    # The nodes are points of the data. Between far-apart ones a curve may soar, and needs fewer decimals there.
    height = np.ptp(np.append(at_nodes, fit.predict([low, high])))
    allowed = _ACCURACY * np.maximum(abs(curve - at_nodes[0]), height) + 1e-15 * abs(curve)

    def shortest(centre: float, width: float, digits: Iterable[int]) -> Floats | None:
        values = fit.in_powers(centre, width)
        with np.errstate(all="ignore"):
            powers = ((x - centre) / width)[:, None] ** np.arange(fit.degree + 1)
            values[abs(powers * values).max(axis=0) <= _NEGLIGIBLE * height] = 0.0
            for count in digits:
                rounded = np.array([float(f"{value:.{count}g}") for value in values])
                rounding = 1e-15 * (abs(powers[:, 1:]) @ abs(rounded[1:]))  # however the reader's program sums it
                if (abs(powers @ rounded - curve) + rounding <= allowed).all():
                    return rounded
        return None

    if (coefficients := shortest(0.0, 1.0, range(6, 11))) is not None:
        return f"y = {_sum_of_powers(coefficients, 'x')}"
    centre = round_near((low + high) / 2, (high - low) / 10)
    width = float(f"{(high - low) / 2:.1g}")
    if (coefficients := shortest(centre, width, range(6, 18))) is not None:
        return f"u = {_moved(centre)} / {in_full(width)}\ny = {_sum_of_powers(coefficients, 'u')}"
    weights = fit.solution.rounded
    text = in_full(weights[-1])
    for k in reversed(range(fit.degree)):
        text = f"{in_full(weights[k])} + {in_full(fit.basis.scales[k])} * {_moved(fit.basis.nodes[k])} * ({text})"
    return f"y = {text}"


def _moved(by: float) -> str:
    if by == 0:
        return "x"
    return f"(x - {in_full(by)})" if by > 0 else f"(x + {in_full(-by)})"


def _sum_of_powers(coefficients: Floats, variable: str) -> str:
    powers = ["", f" * {variable}", *(f" * {variable}**{k}" for k in range(2, len(coefficients)))]
    terms = [in_full(value) + power for value, power in zip(coefficients, powers, strict=True) if value]
    return " + ".join(terms).replace("+ -", "- ") or number(0)
