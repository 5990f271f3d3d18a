"""The report on a student's cost, gradient and descent loop."""

import math
import textwrap
from dataclasses import dataclass
from html import escape
from typing import Any

from linreg.words.finding import Finding, sentences
from linreg.words.mistakes import Point
from linreg.words.names import joined, listed, tidy
from linreg.words.numbers import in_full, number
from linreg.words.rates import limit_text

Named = tuple[tuple[str, Any], ...]  # names, each with a number, lists of numbers, or a few words

_WIDTH = 100
_MOST_SHOWN = 7  # items of a list
_FAR_BELOW = 100  # times smaller than the limit
_AS_MATRIX = (
    "It fails if X has several columns, as when X * w stands for X @ w, or np.dot(X, w). "
    "Give your X and y to have it checked on them."
)
_CONTAINERS = {"arrays": "NumPy arrays", "lists": "lists", "pandas": "pandas objects", "matrices": "np.matrix objects"}


@dataclass(frozen=True)
class Crash:
    kind: str
    message: str
    function: str = ""  # the innermost of the student's
    line: int | None = None
    source: str = ""

    def __str__(self) -> str:
        where = f" on line {self.line}, in {self.function}" if self.line else ""
        message = textwrap.shorten(self.message, 240, placeholder=" …").rstrip(".")
        return f"{self.kind}{where}: {message}." if message else f"{self.kind}{where}."


@dataclass(frozen=True)
class FormUsed:
    one_variable: bool
    container: str
    y_column: bool
    w_shape: str

    def __str__(self) -> str:
        parts = [_CONTAINERS[self.container]]
        if self.y_column:
            parts += ["y as a column", "a flat w" if self.w_shape == "flat" else f"w as a {self.w_shape}"]
        elif self.container == "arrays":
            parts.append("a flat y")
        return joined(parts)


@dataclass(frozen=True)
class PassedOver:
    """A likelier form than the one in which the function works."""

    form: FormUsed
    crash: Crash | None
    broadcasts: bool

    def __str__(self) -> str:
        if self.crash:
            return f"Given {self.form}, it raises {self.crash}"
        if self.broadcasts:
            return f"Given {self.form}, it is wrong: NumPy broadcasts (m,) against (m, 1). Use y.ravel() there."
        return f"Given {self.form}, it is wrong."


@dataclass(frozen=True)
class WorkedCase:
    inputs: Named
    gave: Named
    right: Named

    def lines(self) -> list[str]:
        rows = ("Given:", self.inputs), ("Yours:", self.gave), ("Right:", self.right)
        return [f"{label} {', '.join(_assigned(*each) for each in values)}" for label, values in rows if values]


@dataclass(frozen=True)
class FunctionFinding:
    job: str  # "cost", "gradient" or "descent"
    form: FormUsed
    mistakes: tuple[Point, ...]
    conventions: tuple[Point, ...]
    worked: WorkedCase | None
    crash: Crash | None
    outside_arrays: tuple[str, ...]  # that it reads, if they could be the cause
    passed_over: PassedOver | None

    @property
    def ok(self) -> bool:
        return not self.mistakes

    def faults(self) -> str:
        if self.crash:
            return f"It raises {self.crash}"
        return sentences(*(point.as_mistake(self.job, self._course_order) for point in self.mistakes))

    def lines(self) -> list[str]:
        lines = [] if self.ok else [self.faults()]
        if self.crash and self.crash.source:
            lines.append(f"That line: {self.crash.source}")
        if self.outside_arrays:
            lines.append(f"It reads {listed(self.outside_arrays)} from outside itself. Use its arguments instead.")
        lines += [point.as_convention() for point in self.conventions]
        if self.passed_over:
            lines.append(f"It was run on {self.form}. {self.passed_over}")
        return [*lines, *(self.worked.lines() if self.worked else [])]

    @property
    def heading(self) -> str:
        layout = " (taken as one variable)" if self.form.one_variable else ""
        return f"{self.job}: {'right' if self.ok else 'wrong'}{layout}"

    @property
    def _course_order(self) -> str:
        if self.job == "descent":
            return "dj_dw for w and dj_db for b, and then it returns w, b"
        return "dj_dw, dj_db for one variable" if self.form.one_variable else "dj_db, dj_dw for many features"


@dataclass(frozen=True)
class RateFinding:
    alpha: float | None
    limit: float
    without_penalty: bool  # the functions take a λ, and theirs is not known

    @property
    def diverges(self) -> bool:
        return self.alpha is not None and self.alpha >= self.limit

    @property
    def crawls(self) -> bool:
        return self.alpha is not None and self.alpha * _FAR_BELOW < self.limit

    def __str__(self) -> str:
        limit = limit_text(self.limit, [] if self.alpha is None else [self.alpha])
        limit += " at λ = 0" if self.without_penalty else ""
        if self.alpha is None:
            return f"On your data, the rate limit is {limit}: any larger rate diverges."
        rate = f"α = {in_full(self.alpha)}"
        if self.diverges:
            return (
                f"{rate} diverges on your data, where the limit is {limit}. Use a smaller rate, or scale the features."
            )
        if self.crawls:
            times = number(self.limit / self.alpha, 2)
            return f"{rate} is needlessly slow on your data, where the limit is {limit}, about {times} times as large."
        return f"{rate} is below the limit for your data, {limit}."


@dataclass(frozen=True, repr=False)
class Report(Finding):
    functions: tuple[FunctionFinding, ...]
    rate: RateFinding | None  # if they gave their data
    fails_as_matrix: bool = False  # it works for one variable alone, though its capital X suggests many

    @property
    def ok(self) -> bool:
        """Whether the code is right. A rate that diverges leaves this true."""
        return all(function.ok for function in self.functions)

    @property
    def mistakes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(point.name for function in self.functions for point in function.mistakes))

    @property
    def conventions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(point.name for function in self.functions for point in function.conventions))

    @property
    def finding(self) -> "Report":
        return self

    @property
    def lead(self) -> str:
        jobs = [function.job for function in self.functions if self.ok or not function.ok]
        subject = f"Your {joined(jobs)} {'is' if len(jobs) == 1 else 'are'}"
        if not self.ok:
            return f"{subject} wrong."
        if self.rate and (self.rate.diverges or self.rate.crawls):
            return f"{subject} right, and the rate is the trouble."
        if self.fails_as_matrix:
            return f"{subject} right for one variable, but wrong for many features."
        if any(function.passed_over for function in self.functions):
            return f"{subject} right, but only for some shapes or types of input."
        return f"{subject} right, for one variable." if self.functions[0].form.one_variable else f"{subject} right."

    @property
    def detail(self) -> str:
        blocks = []
        for function in self.functions:
            lines = [_wrapped(line, indent="  ") for line in function.lines()]
            blocks.append("\n".join([function.heading, *lines]))
        if self.fails_as_matrix:
            blocks.append(f"many features\n{_wrapped(_AS_MATRIX, indent='  ')}")
        if self.rate:
            blocks.append(f"rate\n{_wrapped(str(self.rate), indent='  ')}")
        return "\n".join(blocks)

    def __str__(self) -> str:
        return f"{self.lead}\n{self.detail}"

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return f"<p><strong>{escape(self.lead)}</strong></p><pre>{escape(self.detail)}</pre>"


def _wrapped(line: str, indent: str) -> str:
    return textwrap.fill(
        tidy(line), _WIDTH, initial_indent=indent, subsequent_indent=2 * indent, break_on_hyphens=False
    )


def _assigned(name: str, value: Any) -> str:
    return f"{name} = {_shown(value)}" if name else _shown(value)


def _shown(value: Any) -> str:
    if isinstance(value, list):
        items = [_shown(item) for item in value[:_MOST_SHOWN]]
        return f"[{', '.join(items)}{', …' if len(value) > _MOST_SHOWN else ''}]"
    if isinstance(value, str) or not math.isfinite(value):
        return str(value)
    return number(value, grouped=False)
