"""A table with the columns to start from. data/datasets.toml describes the built-in ones."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import pandas as pd

from linreg_io.messages import say
from linreg_io.table import Table, TableError

_PACKAGES = Path(__file__).resolve().parents[2]
_INSTALLED = _PACKAGES / "descent_explorer"

# The folder that holds app.py and data/.
ROOT: Path = _INSTALLED if _INSTALLED.is_dir() else _PACKAGES

_ENTRIES = tomllib.loads((ROOT / "data" / "datasets.toml").read_text("utf-8"))
BUILT_IN: Mapping[str, str] = {key: entry["title"] for key, entry in _ENTRIES.items()}


@dataclass(frozen=True, eq=False)
class Dataset:
    """
    features  the defaults for a model with many features, where they are not all the numbers
    version   changes when other data takes this one's place under the same key
    table     the reader's account of a visitor's own file
    """

    key: str
    title: str
    frame: pd.DataFrame
    x: str
    y: str
    teaches: str = ""
    credit: str = ""
    units: Mapping[str, str] = field(default_factory=dict)
    features: tuple[str, ...] = ()
    version: str = ""
    table: Table | None = None

    def titled(self, column: str) -> str:
        unit = self.units.get(column)
        return f"{column} ({unit})" if unit else column


@cache
def load(key: str) -> Dataset:
    """The built-in dataset `key`. All callers share it: copy the frame before changing it."""
    if key not in BUILT_IN:
        raise TableError(
            say("There is no such dataset. Choose one of: {keys}.", keys=", ".join(BUILT_IN))
        )
    entry = dict(_ENTRIES[key])
    frame = pd.read_csv(ROOT / "data" / entry.pop("file"))
    # As `read_table` would give it: floats, indexed by line.
    frame.index = pd.RangeIndex(2, len(frame) + 2, name="line")
    frame = frame.astype(dict.fromkeys(frame.select_dtypes("number").columns, "float64"))
    if part := entry.pop("part", None):
        frame = frame[frame.pop("dataset") == part]
    return Dataset(key, frame=frame, features=tuple(entry.pop("features", ())), **entry)
