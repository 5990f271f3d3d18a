"""The report on a student's cost, gradient, descent loop or model."""

import math
import textwrap
from dataclasses import dataclass
from html import escape
from typing import Any

from linreg.words.finding import Finding
from linreg.words.mistakes import CodeRemark
from linreg.words.names import joined, tidy
from linreg.words.numbers import in_full, number
from linreg.words.rates import limit_text

Named = tuple[tuple[str, Any], ...]  # names, each with a number, lists of numbers, or a few words

_WIDTH = 100
_MOST_SHOWN = 7  # items of a list
_FAR_BELOW = 100  # times smaller than the limit
_VERDICTS = {True: "correct", False: "wrong", None: "cannot tell"}
_CONTAINERS = {"arrays": "NumPy arrays", "pandas": "pandas objects", "matrices": "np.matrix objects"}
_SHAPES = {"flat": "flat", "column": "as a column", "row": "as a row", "number": "as one number"}
_PROVISOS = {  # the notes that belong in the first sentence
    "smaller rate": ", but it needs a smaller learning rate",
    "more steps": ", but it needs more steps",
    "other settings": ", but it needs more steps or a smaller learning rate",
    "one feature": " for one feature only",
    "needs a form": " for the shapes below",
}


def form_in_words(container: str, flat_x: bool, y_shape: str, w: tuple[str, str] | None) -> str:
    """`w` is its name and its shape."""
    parts = ["x flat"] if flat_x else ["one column of X for each example"] if y_shape == "row" else []
    parts += [f"y {_SHAPES[y_shape]}", *([f"{w[0]} {_SHAPES[w[1]]}"] if w else [])]
    return f"{_CONTAINERS.get(container, container)} with {joined(parts)}"


@dataclass(frozen=True)
class Crash:
    kind: str
    message: str
    function: str = ""  # the innermost of the student's
    line: int = 0
    source: str = ""
    is_typo: bool = False  # a name that does not exist, which no argument could have caused

    def __str__(self) -> str:
        where = f" on line {self.line}, in {self.function}" if self.line else ""
        message = textwrap.shorten(self.message, 240, placeholder=" …").rstrip(".")
        return f"{self.kind}{where}: {message}." if message else f"{self.kind}{where}."


@dataclass(frozen=True)
class WorkedCase:
    inputs: Named
    gave: Named
    correct: Named

    def lines(self, is_certain: bool) -> list[str]:
        rows = ("Given:", self.inputs), ("Yours:", self.gave), ("Correct:" if is_certain else "Expected:", self.correct)
        return [f"{label} {', '.join(_assigned(*each) for each in values)}" for label, values in rows if values]


@dataclass(frozen=True)
class FunctionFinding:
    job: str  # "cost", "gradient", "descent" or "model"
    remarks: tuple[CodeRemark, ...]
    worked: WorkedCase | None = None
    crash: Crash | None = None

    @property
    def ok(self) -> bool | None:
        if any(remark.is_certain_mistake for remark in self.remarks):
            return False
        return None if any(remark.doubt for remark in self.remarks) else True

    @property
    def mistakes(self) -> list[CodeRemark]:
        """The certain ones, if there are any. An exception that may not be theirs is not one."""
        if self.ok is False:
            return [remark for remark in self.remarks if remark.is_certain_mistake]
        return [remark for remark in self.of_kind("mistake") if remark.name != "raises"]

    def of_kind(self, *kinds: str) -> list[CodeRemark]:
        return [remark for remark in self.remarks if remark.kind in kinds]

    def lines(self) -> list[str]:
        perhaps = "" if self.ok is False else "A possible mistake: "
        lines = [perhaps + remark.sentence(self.job) for remark in self.mistakes if remark.name != "raises"]
        lines += [remark.sentence(self.job) for remark in self.of_kind("convention", "note")]
        if self.crash:
            lines += [f"It raises {self.crash}", f"That line is: {self.crash.source}" if self.crash.source else ""]
        if self.ok is None:
            lines.append("If your own calls raise that too, mend that line." if self.crash else "")
            lines += dict.fromkeys(remark.advice(self.job) for remark in self.remarks)
        if self.worked and (self.mistakes or self.crash):
            lines += self.worked.lines(is_certain=self.ok is False)
        return [f"{self.job}: {_VERDICTS[self.ok]}", *(_wrapped(line) for line in lines if line)]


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
        limit = f"On your data, any learning rate above {limit} diverges{' at λ = 0' if self.without_penalty else ''}."
        if self.alpha is None:
            return limit
        yours = f"{limit} Yours, {in_full(self.alpha)},"
        if self.diverges:
            return f"{yours} is too large. Use one below that limit."
        if self.crawls:
            return f"{yours} is about {number(self.limit / self.alpha, 2)} times smaller, so it is needlessly slow."
        return f"{yours} is below that limit."


@dataclass(frozen=True, repr=False)
class Report(Finding):
    functions: tuple[FunctionFinding, ...]
    rate: RateFinding | None  # if they gave their data, and the code is correct in a known convention

    @property
    def ok(self) -> bool | None:
        """Whether the code is correct, or None if there is no telling. A rate that diverges leaves this true."""
        verdicts = {function.ok for function in self.functions}
        return False if False in verdicts else None if None in verdicts else True

    @property
    def mistakes(self) -> tuple[str, ...]:
        """Where `ok` is None, these are the mistakes that could not be ruled out."""
        deciding = [function for function in self.functions if function.ok is self.ok]
        return tuple(dict.fromkeys(remark.name for function in deciding for remark in function.mistakes))

    @property
    def conventions(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(it.name for function in self.functions for it in function.of_kind("convention")))

    @property
    def finding(self) -> "Report":
        return self

    @property
    def lead(self) -> str:
        jobs = [function.job for function in self.functions if function.ok is self.ok]
        subject = f"{joined(jobs)} {'is' if len(jobs) == 1 else 'are'}"
        notes = {remark.name for function in self.functions for remark in function.of_kind("note")}
        if self.ok is None and jobs == ["descent"] and "other route" in notes:
            return "Your descent reaches the correct answer, but linreg cannot tell whether each step is correct."
        if self.ok is None:
            return f"linreg cannot tell whether your {subject} correct."
        if not self.ok:
            return f"Your {subject} wrong."
        proviso = next((words for name, words in _PROVISOS.items() if name in notes), "")
        if self.rate and (self.rate.diverges or self.rate.crawls) and "model" not in jobs:
            proviso = f", but the learning rate is too {'large' if self.rate.diverges else 'small'}"
        return f"Your {subject} correct{proviso}."

    @property
    def detail(self) -> str:
        lines = [line for function in self.functions for line in function.lines()]
        return "\n".join([*lines, *(["learning rate", _wrapped(str(self.rate))] if self.rate else [])])

    def __str__(self) -> str:
        return f"{self.lead}\n{self.detail}"

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return f"<p><strong>{escape(self.lead)}</strong></p><pre>{escape(self.detail)}</pre>"


def _wrapped(line: str) -> str:
    return textwrap.fill(tidy(line), _WIDTH, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False)


def _assigned(name: str, value: Any) -> str:
    return f"{name} = {_shown(value)}" if name else _shown(value)


def _shown(value: Any) -> str:
    if isinstance(value, list):
        items = [_shown(item) for item in value[:_MOST_SHOWN]]
        return f"[{', '.join(items)}{', …' if len(value) > _MOST_SHOWN else ''}]"
    if isinstance(value, str) or not math.isfinite(value):
        return str(value)
    return number(value, grouped=False)
