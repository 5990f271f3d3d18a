"""The tables that come with the app."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import pandas as pd

from linreg.errors import InputError
from linreg.features.encoding import SAMPLE_COLUMNS
from linreg.reading import Table, read_table
from linreg.words.names import listed

_PACKAGE = Path(__file__).resolve().parent
_INSTALLED = _PACKAGE / "_app" / "data"
_FOLDER = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parent / "data"


@dataclass(frozen=True)
class Sample:
    title: str
    about: str = ""
    target: str | None = None  # if none is given, the last column
    features: list[str] | None = None  # if none are given, all the other columns


def _listed_samples() -> dict[str, Sample]:
    entries = tomllib.loads((_FOLDER / "samples.toml").read_text(encoding="utf-8"))
    return {name: Sample(**entry) for name, entry in entries.items()}


SAMPLES = _listed_samples()  # by name; the app's bare address opens on the first


def sample(name: str = "houses") -> pd.DataFrame:
    """A sample as a frame of your own, with the target in its last column."""
    return sample_table(name).frame.copy()


def sample_table(name: str) -> Table:
    """The sample as it was read. Everyone gets the same table, so leave it unchanged."""
    if not isinstance(name, str) or name not in SAMPLES:
        raise InputError(f"There is no sample called {name!r}. Choose from {listed(list(SAMPLES), len(SAMPLES))}.")
    return _read(name)


@cache
def _read(name: str) -> Table:
    table = read_table(_FOLDER / f"{name}.csv")
    target = SAMPLES[name].target or table.frame.columns[-1]
    features = SAMPLES[name].features or [column for column in table.frame if column != target]
    if unknown := [column for column in (*features, target) if column not in table.frame]:
        raise InputError(
            f"samples.toml names {listed(unknown)}, but {name}.csv has only {listed(list(table.frame), 20)}."
        )
    table = replace(table, frame=table.frame[[*features, target]])
    table.frame.attrs[SAMPLE_COLUMNS] = tuple(table.frame)
    return table
