"""A visitor's files or pasted cells, and what came of reading them."""

import zlib
from dataclasses import dataclass, field, replace
from typing import Any

from linreg_io import ReadOptions, Table, TableError, read_table
from linreg_io.datasets import Dataset
from linreg_io.prepare.columns import default_xy
from linreg_io.reading import memory_needed
from linreg_io.reading.formats.workbook import is_workbook
from linreg_ui.budget import MB, SPARE, NoRoom, free, room_for

MAX_KEPT_BYTES = 2 * 2**20
SMALLER_FILE = "Use a file with fewer rows or columns."


@dataclass(eq=False)
class Upload:
    """`content` is None where the tab could not keep it. `Import.read` gives it an outcome."""

    name: str
    content: bytes | str | None
    options: ReadOptions = field(default_factory=ReadOptions)
    dataset: Dataset | None = field(init=False, default=None)
    error: TableError | None = field(init=False, default=None)

    @property
    def is_unread(self) -> bool:
        return self.content is not None and not (self.dataset or self.error)

    @property
    def fits_in_tab(self) -> bool:
        return len(self.content or "") <= MAX_KEPT_BYTES

    @property
    def table(self) -> Table | None:
        return self.dataset.table if self.dataset else None

    @property
    def raw(self) -> bytes:
        content = self.content or b""
        return content.encode(errors="replace") if isinstance(content, str) else content


@dataclass(eq=False)
class Import:
    """`files` ends with the latest. While that cannot be read, the last good one stands before it.

    `cleared` counts the times that the uploader was emptied, and `file_id` is its last file.
    """

    key: str
    files: list[Upload] = field(default_factory=list)
    cleared: int = 0
    file_id: str = ""

    @property
    def latest(self) -> Upload | None:
        return self.files[-1] if self.files else None

    @property
    def dataset(self) -> Dataset | None:
        return next((file.dataset for file in reversed(self.files) if file.dataset), None)

    def add(self, upload: Upload) -> None:
        for file in self.files:
            if file.content is None and file.name == upload.name:
                upload.options = file.options
        # Earlier predictions must not pass for those of a file that cannot be read.
        good = [file for file in self.files if file.dataset and self.key != "new_rows"]
        self.files = [*good[-1:], upload]

    def override(self, **options: Any) -> None:
        if file := self.latest:
            self.add(replace(file, options=replace(file.options, **options)))

    def dismiss(self) -> None:
        self.files = [file for file in self.files if file.dataset]
        self.cleared += 1

    def read(self) -> None:
        for file in self.files:
            if file.is_unread:
                self._read(file)
        if self.latest and self.latest.dataset:
            del self.files[:-1]

    def _read(self, file: Upload) -> None:
        # Rows to predict for need no line, so one column is enough.
        needs_line = self.key != "new_rows"
        content, options = file.content or b"", replace(file.options, needs_line=needs_line)
        need = memory_needed(content)
        if is_workbook(file.raw):
            # Most need far less than they may take, so one is tried with what there is.
            need = min(need, max(100 * MB, free() - SPARE - 20 * MB))
        try:
            with room_for(need, SMALLER_FILE, lasting=True):
                table = read_table(content, options, need)
            x, y = default_xy(table.tentative) if needs_line else ("", "")
        except NoRoom as refusal:
            file.error = TableError(str(refusal))
            if not file.fits_in_tab:
                file.content, self.cleared = None, self.cleared + 1
        except TableError as error:
            # A fresh error, because a traceback would keep the half-read table in memory.
            file.error = TableError(str(error), error.questions, error.sheets)
        else:
            version = str(zlib.crc32(repr(file.options).encode(), zlib.crc32(file.raw)))
            about: dict[str, Any] = {"units": table.units, "version": version, "table": table}
            file.dataset = Dataset(self.key, file.name, table.tentative, x, y, **about)
