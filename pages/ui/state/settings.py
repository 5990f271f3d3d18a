"""Everything that a visitor has chosen, as one value, and its form in a link.

The choices that several pages share, and those for reading an upload, are declared here. A page declares its own.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import urlencode

from linreg import SCALINGS, InputError
from linreg.limits import MAX_FEATURES, MAX_ITERATIONS, MAX_RATES
from pages.ui.state.links.codecs import COLUMN, RATE, SWITCH, VALUE, Codec, matching, one_of, pair, several, whole
from pages.ui.state.links.parameters import PARAMETERS, Part, in_link, parameter

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "bar": "|", "colon": ":"}
MOST_DERIVED = 20
LONGEST_PACKED_TABLE = 6000
_LONGEST_QUERY = 7600  # nginx takes a request line, and a Referer header, of 8 KB each
_RATES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 1.05)
_CODES = several(VALUE, 1, 50)
_CODES_OR_NONE = Codec(lambda text: () if text == "none" else _CODES.parse(text), lambda to: _CODES.write(to) or "none")


@in_link
@dataclass(frozen=True)
class Shared:
    """Columns are held by their short keys."""

    data: str = parameter(matching(r"[\w-]{1,40}", "the name of a data set"), "houses", always=True)
    target: str | None = parameter(COLUMN, of_the_table=True)
    features: tuple[str, ...] | None = parameter(several(COLUMN, 0, 20 * MAX_FEATURES), of_the_table=True)
    derived: tuple[str, ...] = parameter(several(COLUMN, 0, MOST_DERIVED), (), of_the_table=True)
    missing: str = parameter(one_of("drop", "mean"), "drop")
    scaling: str = parameter(one_of(*SCALINGS), "zscore", always=True)
    alphas: tuple[float, ...] = parameter(several(RATE, 1, MAX_RATES), _RATES, always=True)
    iters: int = parameter(whole(1, MAX_ITERATIONS), 1000, always=True)
    rate: float | None = parameter(RATE)
    start: tuple[float, float] | None = parameter(several(VALUE, 2, 2, repeats=True), of_the_table=True)
    column: str | None = parameter(COLUMN, of_the_table=True, column_kinds=("number", "date", "text"))


@in_link
@dataclass(frozen=True)
class Reading:
    sheet: str | None = parameter(matching(r".{1,100}", "the name of a sheet"), of_the_table=True)
    encoding: str | None = parameter(
        matching(r"[\w -]{1,30}", "the name of an encoding, such as utf-8"), of_the_table=True
    )
    sep: str | None = parameter(one_of(*SEPARATORS), of_the_table=True)
    decimal: str | None = parameter(one_of("point", "comma"), of_the_table=True)
    header: int | None = parameter(whole(0, 10_000), of_the_table=True)
    dates: str | None = parameter(one_of("dmy", "mdy"), of_the_table=True)
    types: tuple[tuple[str, str], ...] = parameter(
        several(pair(COLUMN, one_of("number", "text", "date")), 0, 500), (), of_the_table=True
    )
    codes: tuple[float, ...] | None = parameter(_CODES_OR_NONE, of_the_table=True)
    compact_dates: bool | None = parameter(SWITCH, of_the_table=True)

    @property
    def of_the_cells(self) -> "Reading":
        """The options that say what the cells mean, and so hold however the table is saved."""
        return Reading(types=self.types, codes=self.codes, compact_dates=self.compact_dates)


@in_link
@dataclass(frozen=True)
class Contents:
    """What a link knows of an upload's table: its fingerprint and, only if its author chose so, the table itself."""

    cells: str | None = parameter(matching(r"[0-9a-f]{12}", "the fingerprint of a table"), of_the_table=True)
    table: str | None = parameter(
        matching(rf"[A-Za-z0-9_-]{{1,{LONGEST_PACKED_TABLE}}}", "a packed table"), of_the_table=True
    )


READING = tuple(each.name for each in fields(Reading))


class Layout(NamedTuple):
    """The settings that decide which columns there are."""

    data: str
    sheet: str | None
    sep: str | None
    header: int | None


@dataclass(frozen=True)
class Settings:
    """The values of all parts, by parameter. Those that were never set have their defaults."""

    chosen: Mapping[str, Any] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Any:
        return self.chosen.get(name, PARAMETERS[name].default)

    def part(self, part: type[Part]) -> Part:
        return part(**{each.name: self[each.name] for each in fields(part)})  # type: ignore[arg-type]

    @cached_property
    def shared(self) -> Shared:
        return self.part(Shared)

    @cached_property
    def reading(self) -> Reading:
        return self.part(Reading)

    @property
    def layout(self) -> Layout:
        return Layout(*(self[name] for name in Layout._fields))

    def changed(self, **changes: Any) -> "Settings":
        return Settings({**self.chosen, **changes})

    def on(self, data: str, earlier: "Settings | None" = None) -> "Settings":
        """The same choices on another data set. Those that belong to a table start afresh, or come from `earlier`."""
        source = earlier or Settings()
        return self.changed(data=data, **{name: source[name] for name in PARAMETERS if PARAMETERS[name].of_the_table})


def to_query(settings: Settings, page: str | None = None) -> dict[str, str]:
    """For a link to `page`, or else with the choices of every page."""
    query = {}
    for name, each in PARAMETERS.items():
        is_worth_saying = settings[name] is not None and (each.always or settings[name] != each.default)
        if is_worth_saying and (page is None or each.is_in_links_of(page)):
            query[name] = each.codec.write(settings[name])
    if "table" in query:
        table = query.pop("table")
        if len(urlencode(query)) + len(table) <= _LONGEST_QUERY:
            query["table"] = table  # last, so that a link that is cut short keeps its settings
    return query


def from_query(query: Mapping[str, str]) -> tuple[Settings, list[str]]:
    """The settings, and a notice for each parameter that could not be used."""
    values, notices = {}, []
    for name, text in query.items():
        try:
            if name not in PARAMETERS:
                raise InputError("There is no such parameter.")
            values[name] = PARAMETERS[name].codec.parse(text)
        except InputError as error:
            notices.append(ignored(name, str(error)))
    return Settings(values), notices[:10]


def ignored(name: str, reason: str) -> str:
    return f"The link's '{name[:40]}' was not used. {reason}"
