"""Whether a penalty really gains anything, and whether it falls evenly on the features."""

import math

import numpy as np

from linreg.arrays import Floats
from linreg.descent.objective import ScaledProblem
from linreg.words.penalties import SLIGHT, Gain, Uneven

_UNEVEN = 2  # times the standard deviation, which is four times ridge's penalty for the same effect


def judge_gain(squares: Floats, rows: int, unpenalised_error: float, mean_error: float) -> Gain:
    """`squares` holds the summed squared misses, with a row for each fold and a column for each λ."""
    total = squares.sum(axis=0)
    flattering = math.sqrt(total.min() / rows)
    # The least of many errors is partly luck. So each fold is also scored at the λ that the others would pick.
    picks = (total - squares).argmin(axis=1)
    fair = math.sqrt(squares[np.arange(len(squares)), picks].sum() / rows)
    chance = (2 * rows) ** -0.5  # the relative standard error of a root mean square
    margin = 1 + max(SLIGHT, chance)

    if flattering * margin >= mean_error and unpenalised_error * (1 - SLIGHT) >= mean_error:
        return "only the mean"
    if math.isnan(unpenalised_error):
        return "makes a fit" if fair * margin < mean_error else "only the mean"
    if flattering >= unpenalised_error * (1 - SLIGHT):
        return "nothing"
    return "clear" if fair * margin < unpenalised_error else "unclear"


def uneven_scales(scaled: ScaledProblem) -> Uneven | None:
    """Unscaled, a feature with a small spread needs a large weight, and so pays the most."""
    data = scaled.problem
    spreads = data.std[data.varying]
    narrowest, widest = data.varying[spreads.argmin()], data.varying[spreads.argmax()]
    if scaled.scaling != "none" or data.std[widest] < _UNEVEN * data.std[narrowest]:
        return None
    return Uneven(data.names[narrowest], float(data.std[narrowest]), data.names[widest], float(data.std[widest]))
