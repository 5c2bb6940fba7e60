"""Text of any form to a grid of cells."""

import re
from dataclasses import replace

from linreg_io.messages import say
from linreg_io.reading import limits
from linreg_io.reading.formats.aligned import with_tabs
from linreg_io.reading.formats.delimited import split_delimited
from linreg_io.reading.formats.dialect import ONE_COLUMN, find_dialect
from linreg_io.reading.formats.notations import from_arff, from_points, record_widths, unwrapped
from linreg_io.reading.grid import Grid
from linreg_io.table import ReadOptions, TableError

_HEAD_LINES = 200
_MARKUP = r'\s*(?:<(?:!doctype|html|\?xml|table)\b|\{\\rtf|\[?\s*\{\s*")'


def split_text(text: bytes, options: ReadOptions) -> Grid:
    """Split UTF-8 text. Lines above a chosen header row have no say in the dialect."""
    head = _head(text, options.header_row)
    if re.match(_MARKUP, "".join(head[:5]).lstrip(), re.IGNORECASE):
        message = say(
            "This is a web page, or an XML, JSON or RTF file, not a table. "
            "Save the table itself as CSV or Excel (.xlsx), or paste its cells."
        )
        raise TableError(message)
    if rewritten := from_arff(text, head) or from_points(text, head):
        text, head = rewritten, _head(rewritten, options.header_row)
    dialect = find_dialect(head, options)
    sign, starts = dialect.separator, None
    separated = {
        "\t": say("Cells are separated by tabs."),
        " ": say("Cells are separated by spaces."),
        ONE_COLUMN: say("Each line is one cell."),
    }
    notes = [separated.get(sign) or say("Cells are separated by “{sign}”.", sign=sign)]
    if record := record_widths(head, sign, options.wrapped):
        limits.check_lines(text.count(b"\n") // len(record))
        text, starts = unwrapped(text, sign, record)
        head = _head(text, None)
        notes.append(say("Each row runs over several lines, which are joined."))
    if sign == " ":
        text, dialect = with_tabs(text, head), dialect._replace(separator="\t")
    grid = split_delimited(text, dialect)
    lines = grid.lines if starts is None else starts[grid.lines - 1]
    separator = " " if sign == ONE_COLUMN else sign
    return replace(grid, lines=lines, separator=separator, notes=(*notes, *grid.notes))


def _head(text: bytes, first_line: int | None) -> list[str]:
    lines = text[: limits.MEGABYTE].replace(b"\r", b"").decode(errors="replace").split("\n")
    if len(text) > limits.MEGABYTE and len(lines) > 1:
        lines.pop()
    return list(filter(str.strip, lines[(first_line or 1) - 1 :]))[:_HEAD_LINES] or [""]
