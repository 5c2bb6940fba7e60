"""Turn a file, or pasted cells, into a table."""

import io

import pandas as pd

from linreg_io.table import ReadOptions, Table, TableError

_AUTOMATIC = ReadOptions()


def read_table(data: bytes | str, options: ReadOptions = _AUTOMATIC) -> Table:
    """Read a comma-separated file with a header."""
    try:
        frame = pd.read_csv(io.BytesIO(data.encode() if isinstance(data, str) else data))
    except ValueError as error:
        raise TableError("This is not a table. Save it as CSV and try again.") from error
    frame = frame.astype(dict.fromkeys(frame.select_dtypes("number"), "float64"))
    return Table(frame.set_axis(pd.RangeIndex(2, len(frame) + 2)), understood=options)
