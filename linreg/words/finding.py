"""What every finding has: facts as fields, one leading sentence, the detail behind it, and what to do about it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from html import escape
from typing import Any


@dataclass(frozen=True)
class Remedy:
    """What to change. None leaves that choice as it is."""

    label: str
    scaling: str | None = None
    alphas: tuple[float, ...] | None = None
    num_iters: int | None = None
    degree: int | None = None
    centred: bool | None = None  # whether a polynomial's x is centred


@dataclass(frozen=True)
class Finding(ABC):
    """A subclass holds plain facts that the mathematics worked out, and is the one place that words them."""

    remedies: tuple[Remedy, ...] = field(default=(), kw_only=True)

    @property
    @abstractmethod
    def lead(self) -> str: ...

    @property
    @abstractmethod
    def detail(self) -> str: ...

    @property
    def headline(self) -> tuple[str, str]:
        """As a slider's frame carries it."""
        return self.lead, self.detail

    def __str__(self) -> str:
        return sentences(self.lead, self.detail)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """IPython shows the words; `repr` keeps the evidence."""
        printer.text(str(self))

    def _repr_html_(self) -> str:
        return (
            f'<p class="tex2jax_ignore mathjax_ignore"><strong>{escape(self.lead)}</strong> {escape(self.detail)}</p>'
        )


def sentences(*parts: str) -> str:
    """The parts that are not empty, as one text."""
    return " ".join(part for part in parts if part)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
