"""One visitor's state: their settings, their upload, and what they typed that could not be used."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from linreg import InputError
from linreg.reading import Conventions
from linreg.samples import SAMPLES
from pages.ui.state.dataset import Dataset, sample
from pages.ui.state.settings import Layout, Settings, Shared
from pages.ui.state.uploads.upload import Upload, opened_file


@dataclass
class Offer:
    """A file on its way in, with the settings to read it by; and why it was turned down, once it has been."""

    upload: Upload
    settings: Settings
    refusal: str | None = None
    can_be_read_again: bool = True  # a file that there is no room for is not kept


@dataclass(frozen=True)
class Mistyped:
    """Why a box's text was not used."""

    reason: str
    in_use: str  # what the box would show instead
    setting: str | None  # the one that the box changes, if it has said


@dataclass(frozen=True)
class News:
    """What was chosen for a file that has just come in."""

    target_is_guess: bool
    left_out: list[str]
    differs_from_link: bool = False


@dataclass(frozen=True)
class Units:
    """Descent sees the one feature as (x − offset) / divisor."""

    offset: float
    divisor: float


@dataclass
class TypedStart:
    """A start as it was given, so that going back to its scaling gives back the same digits."""

    as_typed: tuple[float, float]
    columns: tuple[str | None, tuple[str, ...] | None]  # the target and the features
    units: Units | None  # None if it did not apply
    last_shown: tuple[float, float]  # a setting that differs from this is a new start


@dataclass
class Visit:
    settings: Settings = field(default_factory=Settings)
    before_lesson: Settings = field(default_factory=Settings)  # the visitor's own, while a lesson's are in use
    edited: bool = False  # since the address was last written
    query: dict[str, str] | None = None  # what the address bar is known to hold

    page: str = ""  # its name in the menu
    arrived: bool = True  # this run is the first on its page, or at its address
    sidebar: Collection[str] = ()  # the choices there that act on the page
    focus: Collection[str] = ()  # the only parts of the page that are shown; if empty, all are
    withholds: bool = False  # true while a page is drawn without its finding
    explained: set[str] = field(default_factory=set)  # the glossary's meanings that this run has marked
    notices: list[str] = field(default_factory=list)
    mistyped: dict[str, Mistyped] = field(default_factory=dict)  # by box
    sliders_shown: dict[str, tuple[tuple[float, float], float]] = field(
        default_factory=dict
    )  # a track's ends, its rate

    table_is_chosen: bool = False  # by the reader or a link; until then, Polynomial opens on example points
    upload: Upload | None = None
    offer: Offer | None = None
    new_rows: Upload | None = None
    news: News | None = None
    awaited: Settings | None = None  # those of a link whose table has not been uploaded yet
    received: int = 0  # files so far; a new number empties the upload boxes

    # What is kept for each table that has been used.
    last_seen_with: dict[Layout, Settings] = field(default_factory=dict)  # the most recent is last
    set_aside: dict[Layout, dict[str, bool]] = field(default_factory=dict)  # added columns, and if each was a feature
    features_by_target: dict[tuple[Layout, str | None], tuple[str, ...]] = field(default_factory=dict)
    starts: dict[Layout, TypedStart] = field(default_factory=dict)

    @property
    def shared(self) -> Shared:
        return self.settings.shared

    def edit(self, **changes: Any) -> None:
        self.replace(self.settings.changed(**changes))

    def replace(self, settings: Settings) -> None:
        self.remember()
        self.settings, self.edited, self.notices, self.news = settings, True, [], None
        self.forget_refusal()

    def switch_data(self, data: str) -> None:
        """Coming back to a data set brings back the choices that were made on it."""
        self.replace(self.settings.on(data, self.recall(data=data)))

    def turn_to(self, page: str) -> None:
        self.arrived = page != self.page
        if self.arrived and self.page:
            self.news = None
        self.page = page

    def remember(self) -> None:
        self.last_seen_with.pop(self.settings.layout, None)
        self.last_seen_with[self.settings.layout] = self.settings

    def recall(self, **wanted: Any) -> Settings | None:
        """The latest settings that had these values."""
        for settings in self.settings, *reversed(self.last_seen_with.values()):
            if all(settings[name] == value for name, value in wanted.items()):
                return settings
        return None

    def mistyped_for(self, settings: Collection[str]) -> list[str]:
        """The mistyped boxes that may belong to these settings."""
        return [box for box, slip in self.mistyped.items() if slip.setting is None or slip.setting in settings]

    def forget_refusal(self) -> None:
        if self.offer and self.offer.refusal:
            self.offer = None

    def forget_files(self) -> int:
        """Returns their size in bytes."""
        files = self.upload, self.new_rows, self.offer.upload if self.offer else None
        self.upload = self.offer = self.new_rows = self.news = None
        return sum(len(file.data) for file in files if file)

    @property
    def is_rereading(self) -> bool:
        """Whether the file on offer is the one in use, with other options."""
        return bool(self.offer and self.offer.upload is self.upload and self.offer.upload.key == self.shared.data)

    @property
    def awaits_upload(self) -> bool:
        return self.shared.data not in SAMPLES and not (self.upload and self.upload.key == self.shared.data)

    @property
    def dataset(self) -> Dataset:
        if self.shared.data in SAMPLES:
            return sample(self.shared.data)
        if self.awaits_upload or self.upload is None:
            raise InputError(
                "This link was made on an uploaded file that is not here: the server lets go of a file after a reload "
                "or a long break in the connection. Upload the same file in the sidebar, or the same table saved "
                "another way, and every setting will apply. Or choose another data set there."
            )
        return self.upload.dataset(self.settings.reading)

    @property
    def conventions(self) -> Conventions:
        """How the visitor's own file is written, if one is in use."""
        with suppress(InputError):
            if not self.dataset.is_sample:
                return self.dataset.table.conventions
        return Conventions()


def current_visit() -> Visit:
    visit = st.session_state.get("visit")
    if visit is None:
        visit = st.session_state.visit = Visit(upload=opened_file())
    return visit
