"""Link parameters. Links outlive releases: never rename a parameter, narrow it, or change its default."""

from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

from pages.ui.state.links.codecs import Codec, one_of

Part = TypeVar("Part")


@dataclass(frozen=True)
class Parameter:
    codec: Codec
    default: Any = None  # None means that the app chooses
    always: bool = False  # written even at its default, so that a link says what it shows
    of_the_table: bool = False  # it means nothing on another table
    is_tab: bool = False
    column_kinds: tuple[str, ...] = ()  # if it names a column, the kinds that can serve
    pages: tuple[str, ...] = ()  # whose links hold it; if none are named, every page's

    def is_in_links_of(self, page: str) -> bool:
        return not self.pages or page in self.pages


PARAMETERS: dict[str, Parameter] = {}
# A link from the first release may set up any page, so these of the pages' own parameters stay in every link.
_IN_EVERY_LINK = {
    *("view", "gap", "log_steps", "from_step", "data_view", "scaling_view", "plain_cost"),
    *("poly_view", "x", "curve", "noise", "size", "degree", "compare", "poly_rate", "poly_iters"),
    *("centre", "beyond", "watch", "exact_view", "predict_view", "model", "row"),
    *("lab_view", "i", "j", "weights", "step", "length"),
}


def parameter(codec: Codec, default: Any = None, **traits: Any) -> Any:
    """A field of a dataclass that is `in_link`."""
    return field(default=default, metadata={"parameter": Parameter(codec, default, **traits)})


def tab(*names: str) -> Any:
    """Which of a page's tabs is open; the first by default."""
    return parameter(one_of(*names), names[0], is_tab=True)


def in_link(part: type[Part]) -> type[Part]:
    """Makes each field of this dataclass a link parameter. All parts share one set of names.

    A part in a page's file is in that page's links. Any part may name its pages instead, in a ClassVar `PAGES`.
    """
    if part.__module__ == "__main__":  # a page run as a script, which is imported under its own name too
        return part
    package, _, name = part.__module__.rpartition(".")
    pages = getattr(part, "PAGES", (name,) if package == "pages" else ())
    for each in fields(part):  # type: ignore[arg-type]
        declared = each.metadata["parameter"]
        PARAMETERS[each.name] = declared if each.name in _IN_EVERY_LINK else replace(declared, pages=pages)
    return part
