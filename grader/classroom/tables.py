"""Reads CSV as spreadsheet programs and learning platforms save it, and writes it safely."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.errors import BadInput
from grader.storage import MEGABYTE, decoded, read_bytes

MAX_MEGABYTES = 100


class Row(NamedTuple):
    number: int  # As a spreadsheet counts them.
    cells: list[str]


class Table(NamedTuple):
    header: list[str]
    rows: list[Row]
    delimiter: str

    def column(self, *headings: str) -> int | None:
        own = list(map(plain, self.header))
        return next((own.index(plain(name)) for name in headings if plain(name) in own), None)

    def cell(self, row: Row, *headings: str) -> str:
        column = self.column(*headings)
        return "" if column is None else row.cells[column].strip()


def plain(text: str) -> str:
    """Letters and digits only. A Mac stores the accents in a file's name as separate marks."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def read_table(path: Path, is_header: Callable[[set[str]], bool], wanted: str) -> Table:
    """Rows above the header are a title. `wanted` says what a header has."""
    data = read_bytes(path, MAX_MEGABYTES)
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise BadInput(f"{path} is a workbook. Save it as “CSV UTF-8”.")
    text = decoded(path, data)
    csv.field_size_limit(MAX_MEGABYTES * MEGABYTE)
    tables = filter(None, (_table(text, delimiter, is_header) for delimiter in ",;\t|:"))
    if not (table := max(tables, key=lambda table: len(table.header), default=None)):
        raise BadInput(f"{path} has no header with {wanted}.")
    width = len(table.header)
    for number, cells in table.rows:
        if any(map(str.strip, cells[width:])):
            raise BadInput(
                f"{path}, row {number} has more cells than the header. Put a cell that has "
                f"{table.delimiter!r} in it between double quotes."
            )
    rows = [Row(number, (cells + [""] * width)[:width]) for number, cells in table.rows]
    return table._replace(rows=rows)


def _table(text: str, delimiter: str, is_header: Callable[[set[str]], bool]) -> Table | None:
    records = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = [Row(n, cells) for n, cells in enumerate(records, 1) if any(map(str.strip, cells))]
    for index, (_, header) in enumerate(rows):
        if is_header(set(map(plain, header))):
            below = [row for row in rows[index + 1 :] if row.cells != header]
            return Table(header, below, delimiter)
    return None


def not_a_formula(cell: str) -> str:
    """Keep a spreadsheet from taking the cell for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def csv_of(rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows(rows)
    return buffer.getvalue()
