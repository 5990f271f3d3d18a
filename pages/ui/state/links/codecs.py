"""Settings to and from text. A link is read one way for good; a box also takes numbers as people write them."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from linreg import InputError
from linreg.reading import Conventions
from linreg.words import in_full, number
from pages.ui.state.links import numerals


@dataclass(frozen=True)
class Codec:
    parse: Callable[[str], Any]  # raises an InputError that says what was expected
    write: Callable[[Any], str] = str
    parse_typed: Callable[[str, Conventions], Any] | None = None  # for a box, if it takes more than a link does

    def typed(self, text: str, file: Conventions) -> Any:
        """What a box makes of `text`, given how the visitor's file is written."""
        return self.parse_typed(text, file) if self.parse_typed else self.parse(text)


def real(
    least: float, most: float, expected: str = "", typed: Callable[[str, Conventions], float] = numerals.typed_number
) -> Codec:
    def checked(text: str, value: float) -> float:
        if not least <= value <= most:
            raise _refusal(text, expected or f"a number from {number(least)} to {number(most)}")
        return value

    return Codec(
        lambda text: checked(text, numerals.plain(text)), in_full, lambda text, file: checked(text, typed(text, file))
    )


def whole(least: int, most: int) -> Codec:
    def checked(text: str, value: float) -> int:
        if not least <= value <= most or value % 1:
            raise _refusal(text, f"a whole number from {least:,} to {number(most, 9)}")
        return int(value)

    def parse(text: str) -> int:
        grouped = re.fullmatch(r"\d{1,3}([, ]\d{3})+", text.strip())
        return checked(text, numerals.plain(re.sub("[, ]", "", text) if grouped else text))

    return Codec(parse, str, lambda text, _: checked(text, numerals.typed_count(text)))


def or_empty(codec: Codec) -> Codec:
    """For a box that may be emptied, which gives None."""
    return Codec(codec.parse, codec.write, lambda text, file: codec.typed(text, file) if text.strip() else None)


def one_of(*options: str) -> Codec:
    def parse(text: str) -> str:
        if text.lower() not in options:
            raise _refusal(text, f"one of {', '.join(options)}")
        return text.lower()

    return Codec(parse)


def matching(pattern: str, expected: str) -> Codec:
    def parse(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise _refusal(text, expected)
        return text

    return Codec(parse)


def several(item: Codec, least: int, most: int, repeats: bool = False) -> Codec:
    def checked(values: list[Any]) -> tuple[Any, ...]:
        values = values if repeats else list(dict.fromkeys(values))
        if not least <= len(values) <= most:
            expected = least if least == most else f"{least} to {most}"
            raise InputError(f"Give {expected} values, separated by commas; there are {len(values)}.")
        return tuple(values)

    def parse(text: str) -> tuple[Any, ...]:
        return checked([item.parse(part) for part in re.split(r"[,;\s]+", text) if part])

    def parse_typed(text: str, file: Conventions) -> tuple[Any, ...]:
        """Commas may be within numbers where something else separates them (1,200, 5), or the file has 1,5."""
        pieces = [piece for piece in re.split(r",?[;\s]+", text) if piece]
        commas_only_separate = len(pieces) == 1 and not numerals.has_decimal_comma(file)

        def values_in(piece: str) -> list[Any]:
            if "," in piece and not commas_only_separate:
                with suppress(InputError):
                    return [item.typed(piece, file)]
            return [item.typed(part, Conventions()) for part in piece.split(",") if part]

        return checked([value for piece in pieces for value in values_in(piece)])

    return Codec(parse, lambda values: ",".join(map(item.write, values)), parse_typed)


def pair(first: Codec, second: Codec) -> Codec:
    def parse(text: str) -> tuple[Any, Any]:
        left, _, right = text.partition(":")
        return first.parse(left), second.parse(right)

    return Codec(parse, lambda both: f"{first.write(both[0])}:{second.write(both[1])}")


SWITCH = Codec(lambda text: one_of("0", "1").parse(text) == "1", lambda on: "1" if on else "0")
RATE = real(1e-300, 1e300, "a positive number with a decimal point, such as 0.01 or 5e-7")
VALUE = real(-1e100, 1e100, "a number, such as 1200, -3.5 or 5e-7", numerals.typed_cell)
COLUMN = matching(r"[\w.-]{1,100}", "the name of a column")


def _refusal(text: str, expected: str) -> InputError:
    return InputError(f"'{text[:40]}' is not {expected}.")
