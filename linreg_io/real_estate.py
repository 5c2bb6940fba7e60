"""UCI's Real estate valuation table: the app's only outside request."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from http.client import HTTPException, IncompleteRead
from urllib.error import HTTPError
from urllib.request import urlopen

import numpy as np
import pandas as pd

from linreg_io.datasets import Dataset
from linreg_io.messages import say
from linreg_io.prepare.columns import number_columns
from linreg_io.prepare.features import Design
from linreg_io.reading import read_table
from linreg_io.table import TableError

URL = "https://archive.ics.uci.edu/static/public/477/data.csv"
DEADLINE_SECONDS = 10.0
MAX_BYTES = 1_000_000
ROWS = 414

# X1 to X6 and Y, each with its unit.
_COLUMNS = {
    "transaction date": "year",
    "house age": "years",
    "distance to the nearest mrt station": "m",
    "number of convenience stores": "stores",
    "latitude": "°N",
    "longitude": "°E",
    "house price of unit area": "10,000 NT$ per ping",
}


def download(url: str | None = None) -> Dataset:
    """The table from `url`, or from `URL`. A success is kept; a failure is tried afresh."""
    return _download(URL if url is None else url)


def recognise(frame: pd.DataFrame) -> Design | None:
    """The textbook's target and six features, if the frame has this table's names and shape."""
    named = {_plain(name): name for name in number_columns(frame)}
    if len(frame) != ROWS or not named.keys() >= _COLUMNS.keys():
        return None
    columns = [named[name] for name in _COLUMNS]
    if not np.isfinite(frame[columns].to_numpy()).all():
        return None
    return Design(target=columns[-1], features=tuple(columns[:-1]))


def _plain(name: str) -> str:
    """A name without case, punctuation and its "X1" or "Y"."""
    words = " ".join(re.findall(r"[a-z0-9]+", name.casefold()))
    return re.sub(r"^(x[1-6]|y) ", "", words)


@cache
def _download(url: str) -> Dataset:
    content = _fetch(url)
    try:
        frame = read_table(content).frame
    except TableError as error:
        raise _failure(say("The reply was not a table.")) from error
    design = recognise(frame)
    if design is None:
        raise _failure(
            say("The reply did not have the expected {n} rows and their columns.", n=ROWS)
        )
    return Dataset(
        "real-estate",
        "Real estate valuation (UCI)",
        frame,
        x=design.features[2],
        y=design.target,
        teaches="With six features, a loss curve can look flat long before the descent is done.",
        credit="I-Cheng Yeh, Real estate valuation, UCI Machine Learning Repository. CC BY 4.0.",
        units=dict(zip((*design.features, design.target), _COLUMNS.values(), strict=True)),
        features=design.features,
    )


def _fetch(url: str) -> bytes:
    # urlopen's time-out applies to each wait, not to their sum, and not to the name look-up.
    # Waiting for a thread gives one deadline for everything.
    try:
        return ThreadPoolExecutor(1).submit(_receive, url).result(DEADLINE_SECONDS)
    except TimeoutError as error:
        raise _failure(say("It took more than {n:g} seconds.", n=DEADLINE_SECONDS)) from error
    except HTTPError as error:
        error.close()
        raise _failure(say("The server answered with error {code}.", code=error.code)) from error
    except HTTPException as error:
        raise _failure(say("The reply was broken or cut short.")) from error
    except OSError as error:
        raise _failure(say("The server could not be reached.")) from error


def _receive(url: str) -> bytes:
    deadline = time.monotonic() + DEADLINE_SECONDS
    content = bytearray()
    with urlopen(url, timeout=DEADLINE_SECONDS) as response:
        while chunk := response.read1(65_536):
            content += chunk
            if len(content) > MAX_BYTES:
                raise _failure(say("The reply was larger than {n:g} MB.", n=MAX_BYTES / 1e6))
            if time.monotonic() > deadline:
                raise TimeoutError
        if response.length:
            raise IncompleteRead(bytes(content), response.length)
    return bytes(content)


def _failure(cause: str) -> TableError:
    return TableError(
        say(
            "The Real estate table could not be downloaded. {cause} You can get "
            "“Real Estate Valuation” from the UCI Machine Learning Repository and upload the file.",
            cause=cause,
        )
    )
