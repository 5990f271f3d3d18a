"""From a text file's bytes to UTF-8."""

from linreg.errors import InputError

# Left to choose among every code page, the detector garbles the few accents of a mostly numeric file.
_USUAL = ["utf_8", "utf_16", "cp1252"]
_NAMES = {"utf_16": "UTF-16", "cp1252": "Windows-1252"}


def to_utf8(data: bytes, encoding: str | None) -> tuple[bytes, list[str]]:
    """The text, and a note if an encoding other than UTF-8 was assumed."""
    from charset_normalizer import from_bytes

    # A table is no prose, so no amount of punctuation should count against an encoding.
    match = from_bytes(data, cp_isolation=[encoding] if encoding else _USUAL, threshold=100).best()
    if match is None or "\0" in (text := str(match)):
        raise InputError(
            f"The file is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. "
            "Name its encoding, or save it as CSV UTF-8, Excel or Parquet."
        )
    assumed = not encoding and match.encoding in _NAMES
    return text.encode(errors="replace"), [f"Read the text as {_NAMES[match.encoding]}."] if assumed else []
