"""From a text file's bytes to UTF-8."""

import codecs

import pyarrow as pa

from linreg.errors import InputError
from linreg.tables.source import LARGE_BYTES, Data

# Left to choose among every code page, the detector garbles the few accents of a mostly numeric file.
_USUAL = ["utf_8", "utf_16", "cp1252"]
_NAMES = {"utf_16": "UTF-16", "cp1252": "Windows-1252"}


def to_utf8(data: Data, encoding: str | None) -> tuple[Data, list[str]]:
    """The text, and a note if an encoding other than UTF-8 was assumed."""
    if len(data) >= LARGE_BYTES and not encoding and _is_utf8(data):
        return data, []  # decoding and encoding it again would take as long as parsing it

    from charset_normalizer import from_bytes

    allowed = [codecs.lookup(encoding).name.removesuffix("-sig")] if encoding else _USUAL
    # A table is no prose: no amount of punctuation counts against an encoding, and the first that fits is taken.
    matches = from_bytes(data[:], cp_isolation=allowed, threshold=100, preemptive_behaviour=False)
    match = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if match is None or "\0" in (text := str(match)):
        raise InputError(
            f"The file is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. "
            "Name its encoding, or save it as CSV UTF-8, Excel or Parquet."
        )
    assumed = not encoding and match.encoding in _NAMES
    return text.encode(errors="replace"), [f"Read the text as {_NAMES[match.encoding]}."] if assumed else []


def _is_utf8(data: Data) -> bool:
    ends = pa.array([0, len(data)], pa.int32()).buffers()[1]
    try:
        pa.Array.from_buffers(pa.string(), 1, [None, ends, pa.py_buffer(data)]).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return data.find(b"\0") < 0
