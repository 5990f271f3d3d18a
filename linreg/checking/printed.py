"""Reading the costs that a loop printed, by the layout of the numbers. The text is only ever searched for numbers."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from linreg.arrays import Floats, as_floats
from linreg.checking.results import detached
from linreg.errors import InputError
from linreg.limits import MAX_ITERATIONS

MOST_CHARACTERS = 500_000
MOST_COSTS = 10_000

# Every repeat is bounded, so that no text makes a search slow. The largest float has 309 digits.
_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(?:,\d{3}){1,103}(?!,?\d)")
_DECIMAL_COMMA = re.compile(r"(?<!\S)\d{1,20},(?:\d{1,2}|\d{4,20})(?!\S)")
_TWO_CELLS = re.compile(r"^(?:0,|\d{1,13},(?:\d{1,2}|\d{4,310})\.)", re.MULTILINE)  # no grouped number starts so
_DIGITS = r"(?<!\d)(?:\d{1,310}(?:\.\d{1,40}|\.(?=e[-+]))?|(?<![a-z.])\.\d{1,40})(?:e[-+]?\d{1,3})?"
_NUMBER = re.compile(rf"((?:(?<![\w-])-)?(?:{_DIGITS}|\b(?:nan|inf)\b))", re.ASCII)
_WRAPPERS = re.compile(r"\b[a-z][\w.]{0,30}(?=\()|\b(?:dtype|grad_fn|device)=[^\s,)]{1,60}")  # as in tensor(…)
_BETWEEN_ENTRIES = re.compile(r"(?<=[)\]]), ?(?=[(\[])|, ?(?=\d{1,13}:)")  # of a list of pairs, or of a dict
_COST_WORD = re.compile(r"(?<![a-z])(?:cost|loss|mse|error|j)(?: is)?[\W_]{0,20}$")
_EXAMPLE = '"Iteration 100: Cost 695.99"'

Line = list[str]  # text, a number, text, a number, …, text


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

    def as_lines(self) -> str:
        labels = [f"Iteration {label}: Cost " for label in self.labels] or [""] * len(self)
        return "\n".join(label + text for label, text in zip(labels, self.texts, strict=True))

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
    """From a list, or from lines that each hold an iteration and a cost."""
    if isinstance(costs, PrintedCosts):
        return costs
    printed = _from_text(costs) if isinstance(costs, str) else _from_numbers(costs)
    if not printed:
        raise InputError(f"There are no costs here. Give a list of numbers, or lines such as {_EXAMPLE}.")
    if len(printed) > MOST_COSTS:
        raise InputError(f"There are {len(printed):,} costs, and the limit is {MOST_COSTS:,}. Give the first ones.")
    for earlier, later in pairwise(printed.labels):
        if later <= earlier:
            raise InputError(f"Iteration {later:,} comes after iteration {earlier:,}. Give the costs of one run.")
    if printed.labels and printed.labels[-1] > MAX_ITERATIONS:
        raise InputError(f"Iteration {printed.labels[-1]:,} is past the limit of 10¹². Give earlier ones.")
    return printed


def _from_numbers(costs: ArrayLike) -> PrintedCosts:
    values = as_floats(detached(costs), "The costs").squeeze()
    if values.ndim > 1:
        raise InputError(f"The costs must be one list, but their shape is {values.shape}. Give the costs of one run.")
    return PrintedCosts(tuple(map(repr, values.ravel().tolist())))


def _from_text(text: str) -> PrintedCosts:
    """The lines that repeat are the loop's. Any others, such as a final cost or the weights, are passed over."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"There are {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}. Give fewer lines.")
    lines = _as_lines(text)
    alike: dict[tuple[str, int], list[Line]] = defaultdict(list)
    for line in map(_NUMBER.split, lines):
        if len(line) > 1:
            alike[_letters(line[:-1:2]) or _letters(line[::2]), len(line)].append(line)
    if not alike:
        return PrintedCosts(())
    most = max(alike.values(), key=_likeness_to_a_loop)
    if _is_list(most):
        if "..." in "".join(most[0]):
            raise InputError("The list is cut short with '...'. Print it whole, with print(list(costs)).")
        return PrintedCosts(tuple(most[0][1::2]))
    groups = [group for group in alike.values() if len(group) == len(most)]  # a step may print several lines
    columns = [(group[0][at - 1], column) for group in groups for at, column in _columns(group).items()]
    return _from_columns(columns, header=lines[0] if not _letters(most[0][::2]) else "")


def _as_lines(text: str) -> list[str]:
    """One for each step, or one for a whole list."""
    text = _WRAPPERS.sub("", text.lower().replace("−", "-").replace("infinity", "inf")).strip()
    if comma := re.search(r"\s", text) and _DECIMAL_COMMA.search(text):
        raise InputError(f"'{comma[0]}' could be one number or two. Write decimals with a point, as in 695.99.")
    if re.search(r"\s", text) and not _TWO_CELLS.search(text):
        text = _THOUSANDS.sub(lambda grouped: grouped[0].replace(",", ""), text)
    text = re.sub(r"\[[^\[\]]*\]", lambda bracketed: " ".join(bracketed[0].split()), text)
    if "\n" not in text and (first_word := re.match(r"[^\W\d]{2,30}\b", text)):  # lines that were run together
        return re.split(rf"(?=\b{first_word[0]}\b)", text)
    return _BETWEEN_ENTRIES.sub("\n", text).splitlines()


def _from_columns(columns: Sequence[tuple[str, Sequence[str]]], header: str) -> PrintedCosts:
    """The column of rising whole numbers is the iteration, and the one other column that changes is the cost.

    A word such as "loss" can pick one from several. Each column comes with the text before it.
    """
    if len(header.split()) == len(columns):
        columns = [(name, column) for name, (_, column) in zip(header.split(), columns, strict=True)]
    counting = [column for _, column in columns if _counts(column)] if len(columns) > 1 else []
    rising = [column for column in counting if all(int(a) < int(b) for a, b in pairwise(column))]
    named = [column for words, column in columns if _COST_WORD.search(words)]
    labels = next(iter([column for column in rising if column not in named] + counting), ())
    others = [column for _, column in columns if column is not labels]
    changing = [column for column in others if len(set(column)) > 1]
    for costs in [column for column in named if column is not labels], changing, others:
        if len(costs) == 1 and (len(labels) < 3 or all(column in (labels, costs[0]) for column in rising)):
            return PrintedCosts(tuple(costs[0]), tuple(map(int, labels)))
    unclear = "the iteration" if len(rising) > 1 else "the cost"
    raise InputError(
        f"Each line has {len(columns)} numbers, and it is not clear which is {unclear}. Print lines such as {_EXAMPLE}."
    )


def _columns(group: Sequence[Line]) -> dict[int, list[str]]:
    return {at: [line[at] for line in group] for at in range(1, len(group[0]), 2)}


def _counts(column: Sequence[str]) -> bool:
    """Whether these are whole numbers that change. If they do not rise throughout, they are refused later."""
    return all(map(str.isdigit, column)) and (len(column) == 1 or len(set(column)) > 1)


def _likeness_to_a_loop(group: Sequence[Line]) -> tuple[bool, int]:
    has_iterations = len(group) > 1 and len(group[0]) > 3 and any(map(_counts, _columns(group).values()))
    is_bare_list = _is_list(group) and not _letters(group[0][:1])
    return has_iterations, len(group[0]) // 2 if is_bare_list else len(group)


def _is_list(group: Sequence[Line]) -> bool:
    """One line with no words between its numbers, unless it is like "Cost at 100: 695.99"."""
    line = group[0]
    is_labelled = len(line) == 5 and line[1].isdigit() and "[" not in line[0] and (":" in line[2] or _letters(line[:1]))
    return len(group) == 1 and not _letters(line[2:-1:2]) and not is_labelled


def _letters(texts: Sequence[str]) -> str:
    return "".join(filter(str.isalpha, "".join(texts)))
