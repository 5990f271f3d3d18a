"""Reading the costs that a loop printed. The text is only ever searched for numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Floats, as_floats
from linreg.errors import InputError
from linreg.limits import MAX_ITERATIONS

MOST_CHARACTERS = 500_000
MOST_COSTS = 10_000

# Every repeat is bounded, so that no text makes a search slow. The largest float has 309 digits.
_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(?:,\d{3}){1,103}(?!,?\d)")
_DECIMAL_COMMA = re.compile(r"(?<!\S)\d{1,20},(?:\d{1,2}|\d{4,20})(?!\S)")
_TWO_CELLS = re.compile(r"^(?:0,|\d{1,13},(?:\d{1,2}|\d{4,310})\.)", re.MULTILINE)  # no grouped number starts so
_NUMBER = r"[-+]?(?:(?:\d{1,310}(?:\.\d{0,40})?|\.\d{1,40})(?:e[-+]?\d{1,3})?|nan|inf(?:inity)?)"
_VALUE = rf"(?<![\w.])({_NUMBER})(?!\w|[.,]\d)"
_COUNT = r"(\d{1,13})"
_STEP_WORD = r"(?<![a-z])(?:iteration|iter|itr|epoch|step|i(?= ?[=:]))s?"
_STEP = re.compile(rf"{_STEP_WORD}[\s:=#\[(]{{0,12}}{_COUNT}(?![\d.]\d)(?: ?/ ?\d{{1,13}})?")
_STEP_AFTER = re.compile(rf"(?<![\d.]){_COUNT} {_STEP_WORD}")
_COST_WORD = r"(?:cost|loss|mse|error|j)"
_COST = re.compile(rf"(?<![a-z]){_COST_WORD}(?![a-z])[^\d\n]{{0,40}}?{_VALUE}")
_INDEX = rf"[ \[(#]{{0,2}}{_COUNT}[\])]?"
_INDEXED_COST = re.compile(rf"(?<![a-z]){_COST_WORD}[a-z_]{{0,10}}{_INDEX} ?[:=][ \[]{{0,20}}{_VALUE}")
_PAIR = re.compile(rf"[(\[] {{0,9}}{_COUNT}, {{0,9}}\(?{_VALUE}[)\]]|[{{,] ?{_COUNT}: \(?{_VALUE}")
_FIRST_VALUE = re.compile(rf"\W{{0,20}}?{_VALUE}")
_TABLE_ROW = re.compile(rf"[\s|]{{0,20}}{_COUNT}[\s:,|]{{1,40}}{_VALUE}")
_WRAPPERS = re.compile(
    r"(?:np\.)?(?:float\d\d|array|tensor|matrix)(?=\()|dtype=[\w.]{1,20}|^\s{0,9}\w{1,30} ?[=:](?= ?\[)"
)


@dataclass(frozen=True)
class PrintedCosts:
    texts: tuple[str, ...]  # each cost as it was printed, since its last digit says how closely it is known
    labels: tuple[int, ...] = ()  # the iteration printed beside each, if any

    def __len__(self) -> int:
        return len(self.texts)

    def __str__(self) -> str:
        """Compact, and reads back as the same costs."""
        if self.labels:
            return ",".join(f"{label}:{text}" for label, text in zip(self.labels, self.texts, strict=True))
        return ",".join(self.texts)

    def first(self, count: int) -> "PrintedCosts":
        return PrintedCosts(self.texts[:count], self.labels[:count])

    @cached_property
    def values(self) -> Floats:
        return np.array([float(text) for text in self.texts])

    @cached_property
    def margins(self) -> Floats:
        """Half a unit in the last place."""
        exponents = [Decimal(text).as_tuple().exponent for text in self.texts]
        return np.array(
            [10.0 ** min(exponent, 300) / 2 if isinstance(exponent, int) else 0.0 for exponent in exponents]
        )

    @property
    def digits(self) -> int:
        """The most significant digits that any has, of the 17 that a float holds."""
        finite = [Decimal(text) for text, value in zip(self.texts, self.values, strict=True) if np.isfinite(value)]
        return min(17, max((len(each.as_tuple().digits) for each in finite), default=0))


def read_printed(costs: "str | ArrayLike | PrintedCosts") -> PrintedCosts:
    """From a list, from lines such as "Iteration 100: Cost 695.99", or from a table of iterations and costs."""
    if isinstance(costs, PrintedCosts):
        return costs
    printed = _from_text(costs) if isinstance(costs, str) else _from_numbers(costs)
    _require_count(len(printed))
    for earlier, later in pairwise(printed.labels):
        if later <= earlier:
            raise InputError(f"Iteration {later:,} comes after iteration {earlier:,}. Give the costs of one run.")
    if printed.labels and printed.labels[-1] > MAX_ITERATIONS:
        raise InputError(f"Iteration {printed.labels[-1]:,} is past the limit of 10¹². Give earlier ones.")
    return printed


def _require_count(count: int) -> None:
    if count == 0:
        raise InputError(
            'There are no costs here. Give a list of numbers, or lines such as "Iteration 100: Cost 695.99".'
        )
    if count > MOST_COSTS:
        raise InputError(f"There are {count:,} costs, and the limit is {MOST_COSTS:,}. The first hundred say the most.")


def _from_numbers(costs: ArrayLike) -> PrintedCosts:
    values = as_floats(costs, "The costs").squeeze()
    if values.ndim > 1:
        raise InputError(f"The costs must be one list, but their shape is {values.shape}. Give the costs of one run.")
    _require_count(values.size)
    return PrintedCosts(tuple(repr(value) for value in values.ravel().tolist()))


def _from_text(text: str) -> PrintedCosts:
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            f"There are {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}. The first lines say the most."
        )
    text = _with_commas_settled(_WRAPPERS.sub("", text.lower().replace("−", "-")).strip())
    lines = text.splitlines()
    if rows := _labelled_lines(lines) or _indexed_costs(text) or _pairs(text) or _table_rows(lines):
        return PrintedCosts(tuple(cost for _, cost in rows), tuple(step for step, _ in rows))
    return PrintedCosts(tuple(cost[1] for cost in _COST.finditer(text)) or _bare_list(text))


def _with_commas_settled(text: str) -> str:
    """A comma may part two numbers, group thousands, or be a decimal point."""
    if not re.search(r"\s", text):  # the compact form
        return text.replace(",", "\n") if ":" in text else text
    if comma := _DECIMAL_COMMA.search(text):
        raise InputError(f"'{comma[0]}' could be one number or two. Write decimals with a point, as in 695.99.")
    if _TWO_CELLS.search(text):
        return text
    return _THOUSANDS.sub(lambda grouped: grouped[0].replace(",", ""), text)


def _labelled_lines(lines: Sequence[str]) -> list[tuple[int, str]]:
    """Other lines, such as warnings and the final weights, are passed over."""
    rows = []
    for line in lines:
        run_together = re.split(rf"(?={_STEP_WORD})", line) if _STEP.match(line.lstrip()) else [line]
        for entry in run_together:
            step = _STEP.search(entry) or _STEP_AFTER.search(entry)
            if not step:
                continue
            before, after = entry[: step.start()], entry[step.end() :]
            if cost := _COST.search(f"{before} {after}") or _FIRST_VALUE.match(after):
                rows.append((int(step[1]), cost[1]))
    return rows


def _indexed_costs(text: str) -> list[tuple[int, str]]:
    """Such as "J(100) = 695.99" or "cost[100]: 695.99"."""
    return [(int(step), cost) for step, cost in _INDEXED_COST.findall(text)]


def _pairs(text: str) -> list[tuple[int, str]]:
    """Such as "[(0, 2529.46), (100, 695.99)]", or a dict. One pair alone is a list of two costs."""
    pairs = [(int(pair[1] or pair[3]), pair[2] or pair[4]) for pair in _PAIR.finditer(text)]
    return pairs if len(pairs) > 1 else []


def _table_rows(lines: Sequence[str]) -> list[tuple[int, str]]:
    """Rows that open with an iteration and then its cost. A list of whole numbers can look alike, but has commas."""
    rows = [(int(row[1]), row[2]) for line in lines if (row := _TABLE_ROW.match(line))]
    is_list = any(line.count(",") > 1 or "[" in line for line in lines if _TABLE_ROW.match(line.lstrip("[")))
    if is_list or (len(rows) == 1 and ":" not in lines[0]):
        return []
    return rows


def _bare_list(text: str) -> tuple[str, ...]:
    words = tuple(word for word in re.split(r"[\s,;\[\]()]+", text) if word)
    for word in words:
        if word in ("...", "…"):
            raise InputError(
                "The list is cut short with '...'. Print it whole, with print(list(costs)), and give that."
            )
        if not re.fullmatch(_NUMBER, word):
            raise InputError(
                f"'{word[:40]}' is not a number. Give a list of costs, or lines such as \"Iteration 100: Cost 695.99\"."
            )
    return words
