"""A file's way in: offered, read, and only then put in the place of the table in use."""

from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

import streamlit as st

from linreg import InputError
from linreg.limits import NoRoom
from linreg.words import counted, listed
from pages.ui.server import job_queue
from pages.ui.server.cache import check_room_for_file
from pages.ui.state import choosing, row
from pages.ui.state.dataset import Dataset
from pages.ui.state.links.derived_keys import related
from pages.ui.state.settings import MOST_DERIVED, READING, Reading, Settings, ignored
from pages.ui.state.uploads import packed_table, recognising
from pages.ui.state.uploads.upload import Upload, reader_failures_refused
from pages.ui.state.visit import News, Offer, Visit

_TABLE_LEFT_THE_LINK = (
    "The link no longer holds a table, because this table differs from the one that was in it. "
    "To share this one, open “For a class” and turn on “Put the table in the link”."
)


def offer(visit: Visit, upload: Upload) -> None:
    """A file that a link was made on, or that was here before, has its settings. Any other starts afresh."""
    if upload.key == visit.shared.data:
        visit.offer = Offer(upload, visit.settings)
    else:
        visit.offer = Offer(upload, visit.settings.on(upload.key, visit.recall(data=upload.key)))
    try:
        _check_host_limit(upload)
        check_room_for_file(len(upload.data))
    except InputError as error:
        _turn_away(visit.offer, error)


def reread(visit: Visit, settings: Settings, **reading: Any) -> None:
    """Offers the file of these settings again, with other options for reading it."""
    upload = _upload_of(visit, settings)
    if upload is None:
        return
    if "sheet" in reading and reading["sheet"] == upload.first_sheet:
        reading["sheet"] = None  # one name for one sheet, so that its choices are found again
    changed = settings.changed(**reading)
    if changed.layout == settings.layout:
        visit.offer = Offer(upload, changed)
        return
    # Other columns, so the choices that name columns are those last made on them, if any.
    data, is_other_sheet = settings.shared.data, changed["sheet"] != settings["sheet"]
    if is_other_sheet:
        earlier = visit.recall(data=data, sheet=changed["sheet"])
        kept = ["encoding", "decimal", "dates"]
    else:
        earlier = visit.recall(**changed.layout._asdict())
        kept = ["encoding", "decimal", "dates", "sheet", "sep", "header"]
    reading.pop("types", None)
    if earlier is None:
        earlier = Settings({name: settings[name] for name in kept})
    visit.offer = Offer(upload, settings.on(data, earlier).changed(**reading))


def take_in(visit: Visit) -> None:
    """Reads a file that has just been offered. Until it proves usable, the data set in use stays as it is."""
    offered = visit.offer
    if offered is None and visit.awaits_upload:
        _look_for_linked_table(visit)
    if offered is None or offered.refusal:
        return
    # A file that is turned away is let go within its turn, so that the next in line finds the room.
    with offered.upload.coming_in, job_queue.job():
        if visit.offer is offered and not offered.refusal:  # an earlier run may have dealt with it meanwhile
            _accept_or_refuse(visit, offered)


def _accept_or_refuse(visit: Visit, offered: Offer) -> None:
    try:
        with reader_failures_refused():
            _accept_making_room(visit, offered)
    except InputError as error:
        if isinstance(error, NoRoom) and offered.upload is not visit.upload:
            _turn_away(offered, error)
        offered.refusal = str(error)


def open_packed_table(visit: Visit) -> None:
    """Puts the table that the link carries in use. The address stays as it was written."""
    try:
        upload = Upload(packed_table.FILE_NAME, packed_table.unpack(visit.settings["table"]))
        check_room_for_file(len(upload.data))
        reading = packed_table.reading_of_csv(visit.settings.reading)
        dataset = upload.dataset(reading)
    except InputError as error:
        visit.settings = visit.settings.changed(table=None)
        visit.notices.append(ignored("table", str(error)))
        return
    visit.upload, visit.awaited = upload, None
    settings, notices = row.without_moved_categories(visit.settings, dataset)
    visit.settings = settings.changed(data=upload.key, cells=dataset.fingerprint, **asdict(reading))
    visit.notices += notices


def apply_link_anyway(visit: Visit) -> None:
    """To a table that differs from the link's. Columns are matched by their places."""
    if visit.awaited is None or visit.upload is None:
        return
    reading = replace(visit.settings.reading, types=visit.awaited.reading.types)
    try:
        dataset = visit.upload.dataset(reading)
        settings, notices = choosing.resolved(dataset, _as_in(visit.awaited, visit, visit.upload, reading))
    except InputError as error:
        visit.notices = [f"The link cannot apply to this table. {error}"]
        return
    settings, doubts = row.without_moved_categories(settings, dataset)
    visit.replace(_with_fingerprint(settings, dataset))
    visit.notices = notices + doubts


def _look_for_linked_table(visit: Visit) -> None:
    """It may be in the link, or be here already from another file, as after Back."""
    link = visit.awaited = visit.settings
    own = visit.upload and visit.recall(data=visit.upload.key)
    if own and link["cells"] and link["cells"] == own["cells"]:
        visit.settings, visit.awaited = link.changed(data=own.shared.data, **asdict(own.reading)), None
    elif link["table"] and visit.upload is None:  # it replaces the visitor's own file only if they say so
        open_packed_table(visit)


def _turn_away(offered: Offer, reason: InputError) -> None:
    offered.upload = Upload(offered.upload.name, b"")
    offered.refusal, offered.can_be_read_again = str(reason), False


def _accept_making_room(visit: Visit, offered: Offer) -> None:
    """The table that a file would replace may be what is in its way."""
    try:
        return _accept(visit, offered)
    except NoRoom:
        if visit.upload is None or visit.upload is offered.upload:
            raise
    visit.upload.forget_table()
    return _accept(visit, offered)


def _recognised(visit: Visit, offered: Offer) -> Settings | None:
    """The settings of a link, or of an earlier file, that was made on this same table."""
    upload, link, reading = offered.upload, visit.awaited, offered.settings.reading
    if link and link.shared.data == upload.key:
        return offered.settings
    if link and reading == Reading() and (matching := recognising.reading_that_matches(upload, link)):
        return _as_in(link, visit, upload, matching)
    fingerprint = upload.dataset(reading).fingerprint
    if link and link["cells"] == fingerprint:  # with options that the visitor chose
        return _as_in(link, visit, upload, reading)
    if offered.settings.shared.target is None and (earlier := visit.recall(cells=fingerprint)):
        return _as_in(earlier, visit, upload, reading)
    return None


def _as_in(other: Settings, visit: Visit, upload: Upload, reading: Reading) -> Settings:
    """The choices that were made on another file, for this one."""
    return visit.settings.on(upload.key, other).changed(**asdict(reading))


def _with_fingerprint(settings: Settings, dataset: Dataset) -> Settings:
    """A table that was packed for the link is dropped once it is no longer the one in use."""
    is_read_as_packed = settings.reading == packed_table.reading_of_csv(settings.reading)
    is_the_packed_one = dataset.title == packed_table.FILE_NAME and is_read_as_packed
    still_holds = is_the_packed_one or settings["cells"] == dataset.fingerprint
    return settings.changed(cells=dataset.fingerprint, table=settings["table"] if still_holds else None)


def _accept(visit: Visit, offered: Offer) -> None:
    upload, is_reread = offered.upload, visit.is_rereading
    recognised = _recognised(visit, offered)
    settings = recognised or offered.settings
    if is_reread and settings.shared.target is None and _has_the_same_columns(visit, offered):
        settings = visit.settings.changed(**{name: settings[name] for name in READING if name != "types"})
    dataset = upload.dataset(settings.reading)
    left_out = list(dataset.choice().left_out) if settings.shared.features is None else []
    differs = visit.awaits_upload and visit.awaited is not None and recognised is None
    news = News(settings.shared.target is None, left_out, differs)
    notices: list[str] = []
    if is_reread and not news.target_is_guess:
        _require_target(dataset, settings)
        settings, notices = _set_aside_or_restore(visit, dataset, settings)
        if visit.news and not recognised and settings.layout == visit.settings.layout:
            news = visit.news
    elif recognised:
        settings, notices = row.without_moved_categories(settings, dataset)
    settings, _ = choosing.resolved(dataset, settings)

    if visit.offer is not offered:  # another file came while this one was being read
        return
    visit.upload, visit.offer = upload, None
    if visit.new_rows:  # its predictions hold on to the table that they were made from
        visit.new_rows.forget_table()
    if recognised:
        visit.awaited = None
    settings = _with_fingerprint(settings, dataset)
    if visit.settings["table"] and not settings["table"]:
        notices.append(_TABLE_LEFT_THE_LINK)
    visit.replace(settings)
    visit.notices, visit.news = notices, news


def _has_the_same_columns(visit: Visit, offered: Offer) -> bool:
    """As when the separator or header row that is named is the one that had been worked out."""
    with suppress(InputError):
        if offered.settings["sheet"] == visit.settings["sheet"]:
            return visit.dataset.names == offered.upload.dataset(offered.settings.reading).names
    return False


def _require_target(dataset: Dataset, settings: Settings) -> None:
    target = settings.shared.target or ""
    numbers = dataset.columns().of_kind("number")
    lost = [name for key, name in dataset.names.items() if related(key, target) and key not in numbers]
    if lost:
        raise InputError(f"The target needs {listed(lost)} to be numbers. Choose another target first.")


def _set_aside_or_restore(visit: Visit, dataset: Dataset, settings: Settings) -> tuple[Settings, list[str]]:
    """An added column that this reading cannot give is set aside, and comes back with a reading that can."""
    shared = settings.shared
    features = list(shared.features or ())
    was_feature = {key: key in features for key in shared.derived} | visit.set_aside.get(settings.layout, {})
    derived: list[str] = []
    set_aside = {}
    for key in was_feature:
        if key == shared.target:
            dataset.derive(key)  # a reading that cannot give the target is refused
        if len(derived) == MOST_DERIVED or not _can_derive(dataset, key):
            set_aside[key] = was_feature[key]
            continue
        derived.append(key)
        if was_feature[key] and key not in features and not related(key, shared.target or ""):
            features.append(key)
    visit.set_aside[settings.layout] = set_aside
    newly = [key for key in shared.derived if key in set_aside]
    notices = []
    if newly:
        notices.append(
            f"Read this way, the table cannot give {counted(len(newly), 'added column')}. "
            "Each comes back when it can be worked out again."
        )
    chosen = None if shared.features is None else tuple(features)  # None leaves the choice to the app
    return settings.changed(derived=tuple(derived), features=chosen), notices


def _can_derive(dataset: Dataset, key: str) -> bool:
    try:
        dataset.derive(key)
    except InputError:
        return False
    return True


def _upload_of(visit: Visit, settings: Settings) -> Upload | None:
    if visit.upload and visit.upload.key == settings.shared.data:
        return visit.upload
    if visit.offer and visit.offer.upload.key == settings.shared.data:
        return visit.offer.upload
    return None


def _check_host_limit(upload: Upload) -> None:
    """The web server holds files to a host's limit, but not pasted cells."""
    megabytes = st.get_option("server.maxUploadSize")
    if len(upload.data) > megabytes * 2**20:
        raise InputError(f"It is larger than this site's limit of {megabytes} MB. Keep fewer rows or columns.")
