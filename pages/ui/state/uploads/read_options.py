"""The reader's options as a link's settings, and back."""

from typing import Any

from linreg import ReadOptions
from linreg.reading import Answer
from pages.ui.state.settings import SEPARATORS, Reading

# By field of ReadOptions: its setting and, if the two differ, the option that each of the setting's values stands for.
_SETTINGS: dict[str, tuple[str, dict[str, Any]]] = {
    "sheet": ("sheet", {}),
    "encoding": ("encoding", {}),
    "header_row": ("header", {}),
    "separator": ("sep", SEPARATORS),
    "decimal": ("decimal", {"point": ".", "comma": ","}),
    "day_first": ("dates", {"dmy": True, "mdy": False}),
    "compact_dates": ("compact_dates", {}),
    "missing_codes": ("codes", {}),
}


def read_options(reading: Reading) -> ReadOptions:
    """The options, except the types of columns, which a link gives by position and the reader takes by name."""
    options = {}
    for option, (setting, meanings) in _SETTINGS.items():
        value = getattr(reading, setting)
        options[option] = meanings.get(value, value)
    return ReadOptions(**options)


def answered(answer: Answer) -> dict[str, Any]:
    """The change of settings that gives this answer to one of the reader's questions."""
    setting, meanings = _SETTINGS[answer.option]
    values = {meaning: value for value, meaning in meanings.items()}
    return {setting: values.get(answer.value, answer.value)}
