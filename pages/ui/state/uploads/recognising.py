"""Whether a file holds the table that a link was made on, though it may have been saved another way."""

import codecs
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from linreg import InputError
from linreg.limits import NoRoom
from pages.ui.state.dataset import Dataset
from pages.ui.state.settings import Reading, Settings
from pages.ui.state.uploads.read_options import answered
from pages.ui.state.uploads.upload import Upload, key_of

_LARGEST_REWRITTEN = 20 * 2**20  # each way of saving a file is a copy of it


def reading_that_matches(upload: Upload, link: Settings) -> Reading | None:
    """How to read the file so that it gives the link's table, if any way does."""
    # The bytes are known even to a link with no fingerprint, or with that of a reading that has since been corrected.
    if link.shared.data in _keys_if_saved_again(upload.data):
        return link.reading
    for reading in _likely_readings(upload, link.reading) if link["cells"] else []:
        dataset = _dataset_if_read(upload, reading)
        if dataset and dataset.fingerprint == link["cells"]:
            return reading
    return None


def _keys_if_saved_again(data: bytes) -> Iterator[str]:
    if len(data) <= _LARGEST_REWRITTEN:
        plain = data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
        for mark, line_end in product([b"", codecs.BOM_UTF8], [b"\n", b"\r\n"]):
            yield key_of(mark + plain.replace(b"\n", line_end))


def _likely_readings(upload: Upload, linked: Reading) -> list[Reading]:
    plain = linked.of_the_cells
    dataset = _dataset_if_read(upload, plain)
    questions = dataset.table.questions if dataset else ()
    answers_by_option = {question.answers[0].option: question.answers for question in questions}
    readings = [plain]
    for answers in product(*answers_by_option.values()):
        changes: dict = {name: value for answer in answers for name, value in answered(answer).items()}
        readings.append(replace(plain, **changes))
    readings += [replace(linked, sheet=None, encoding=None, sep=None, decimal=None), linked]
    return list(dict.fromkeys(readings))


def _dataset_if_read(upload: Upload, reading: Reading) -> Dataset | None:
    try:
        return upload.dataset(reading)
    except NoRoom:
        raise
    except InputError:
        return None
