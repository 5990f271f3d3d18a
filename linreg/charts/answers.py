"""Marks the parts of a chart or slider that give its finding away, so that a page can leave them out."""

from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

Part = TypeVar("Part", str, dict[str, Any])


class _TextAnswer(str):
    instead: str


class _PartAnswer(dict[str, Any]):
    instead: dict[str, Any]

    def __or__(self, more: Any) -> Any:
        """It is still an answer when more is added to it."""
        return answer({**self, **more}, self.instead)


def answer(part: Part, instead: Part | None = None) -> Part:
    """The same text, trace, shape or annotation, marked as stating a finding.

    While the finding is withheld, `instead` takes its place, or else nothing does. Mark a text when it is complete:
    a longer text that is built from it is not marked.
    """
    marked: Any = _TextAnswer(part) if isinstance(part, str) else _PartAnswer(part)
    marked.instead = instead or ("" if isinstance(part, str) else {"visible": False})
    return cast(Part, marked)


def without_answers(value: Any) -> Any:
    """A copy of a figure, a frame or a list of them, with each answer replaced. Traces keep their places."""
    if isinstance(value, _TextAnswer | _PartAnswer):
        return without_answers(value.instead)
    if isinstance(value, dict):
        return {name: without_answers(part) for name, part in value.items()}
    if isinstance(value, list | tuple):
        return [without_answers(part) for part in value]
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{field.name: without_answers(getattr(value, field.name)) for field in fields(value)})
    return value
