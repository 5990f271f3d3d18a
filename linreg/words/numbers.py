"""Numbers as people read them: by significant figures, so that 5e-7 never shows as 0.00."""

import math
from decimal import Decimal
from functools import lru_cache

from linreg.limits import MAX_ITERATIONS

_LONGEST_WHOLE = 12  # digits; past a trillion, an exponent is easier to read than commas


def number(value: float | None, digits: int = 6, grouped: bool = True) -> str:
    """`grouped` is for reading, as 1,436,460. Without it the text is for typing, as 1.43646e6."""
    if value is None or math.isnan(value):
        return "–"
    if math.isinf(value):
        return "too large to hold"
    mantissa, exponent = f"{value:.{int(digits) - 1}e}".split("e")
    longest = max(digits, _LONGEST_WHOLE if grouped else 6)
    if value == 0 or -4 <= int(exponent) < longest:
        return format(Decimal(f"{mantissa}e{exponent}").normalize() + 0, ",f" if grouped else "f")
    return f"{Decimal(mantissa).normalize()}e{int(exponent)}"


@lru_cache(maxsize=1024)  # a slider says the same rates again and again
def in_full(value: float) -> str:
    """The shortest text that reads back as exactly this number."""
    texts = (number(value, digits, grouped=False) for digits in range(1, 18))
    return next(text for text in texts if float(text) == value)


def step_count(steps: float | None) -> str:
    if steps is None:
        return "never"
    return "more than 10¹²" if steps > MAX_ITERATIONS else f"{int(steps):,}"


def in_steps(steps: float | None) -> str:
    return "1 step" if steps == 1 else f"{step_count(steps)} steps"


def about_count(steps: float) -> str:
    """For a sentence: exact while that is easy to read, and then rounded, as in "about 97 million"."""
    if steps > MAX_ITERATIONS:
        return "more than a trillion"
    if steps < 100_000:
        return step_count(steps)
    rounded = float(f"{steps:.2g}")
    for size, name in (1e12, "trillion"), (1e9, "billion"), (1e6, "million"):
        if rounded >= size:
            return f"about {number(rounded / size)} {name}"
    return f"about {step_count(rounded)}"


def about_steps(steps: float) -> str:
    return "1 step" if steps == 1 else f"{about_count(steps)} steps"


def duration(seconds: float) -> str:
    units = (365.25 * 86400, "years"), (86400, "days"), (3600, "h"), (60, "min"), (1, "s"), (1e-3, "ms"), (1e-6, "µs")
    size, unit = next((pair for pair in units if seconds >= pair[0]), units[-1])
    return f"{number(seconds / size, 2)} {unit}"


def superscript(power: int) -> str:
    return str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
