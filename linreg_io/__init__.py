"""Tables in, files out, and the built-in datasets."""

from linreg_io.reading import read_table
from linreg_io.table import Question, ReadOptions, Table, TableError

__all__ = ["Question", "ReadOptions", "Table", "TableError", "read_table"]
