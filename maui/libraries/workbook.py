"""Read Excel's workbooks, of either age."""

import io
import warnings
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from maui.documents.office import office_file
from maui.errors import CorpusError
from maui.libraries.grid import HEADER_SEARCH_ROWS, Grid, header_place
from maui.support.messages import listed


class Workbook(Grid):
    def __init__(self, data: bytes, path: Path, landmarks: Collection[str]) -> None:
        self._data, self._is_old = data, data.startswith(b"\xd0\xcf\x11\xe0")
        self._sheets = _old_sheets(data, path) if self._is_old else _sheets(data, path)
        found = {}
        for title, rows in self._sheets.items():
            width, place = header_place(rows[:HEADER_SEARCH_ROWS], landmarks)
            if width:
                found[title] = list(enumerate(rows, 1))[-place:]
        if len(found) > 1:
            raise CorpusError(
                f"{path}: has rows to read on several sheets: {listed(found)}. Save one by itself."
            )
        (self._title, self.cells), self.broken = next(iter(found.items()), ("", [])), []

    def extended(self, more: Mapping[int, Sequence[str]]) -> bytes:
        """As .xlsx. Of an .xls, only the cells' text is carried over."""
        if self._is_old:
            book = openpyxl.Workbook()
            book.remove(book.active)
            for title, rows in self._sheets.items():
                _write(book.create_sheet(title), dict(enumerate(rows, 1)), 0)
        else:
            with warnings.catch_warnings(action="ignore"):
                book = openpyxl.load_workbook(io.BytesIO(self._data), rich_text=True)
        _write(book[self._title], more, max(len(cells) for _, cells in self.cells))
        book.save(file := io.BytesIO())
        return file.getvalue()


def _write(sheet: Any, rows: Mapping[int, Sequence[str]], past: int) -> None:
    for number, cells in rows.items():
        for column, text in enumerate(cells, past + 1):
            cell = sheet.cell(number, column, ILLEGAL_CHARACTERS_RE.sub(" ", text))
            cell.data_type = "s"  # text, and never a formula


def _sheets(data: bytes, path: Path) -> dict[str, list[list[str]]]:
    with office_file(data, path, "xl/") as file, warnings.catch_warnings(action="ignore"):
        sheets = {}
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # some writers state them wrongly, and rows would be lost
            rows = sheet.iter_rows()
            sheets[sheet.title] = [[_shown(c.value, c.number_format) for c in row] for row in rows]
        return sheets


def _old_sheets(data: bytes, path: Path) -> dict[str, list[list[str]]]:
    import xlrd

    def value(cell: Any) -> object:
        is_date = cell.ctype == xlrd.XL_CELL_DATE
        return xlrd.xldate_as_datetime(cell.value, book.datemode) if is_date else cell.value

    try:
        # Web of Science writes files that Excel opens, and a strict reader calls corrupt.
        book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), ignore_workbook_corruption=True
        )
        return {s.name: [[_shown(value(c), "") for c in row] for row in s] for s in book.sheets()}
    except Exception:  # xlrd raises whatever it trips over
        raise CorpusError(
            f"{path}: a damaged or protected Excel file, or another Office format. Export it "
            "again, or save it as .xlsx or CSV."
        ) from None


def _shown(value: object, number_format: str | None) -> str:
    """A cell as the spreadsheet shows it: 7 in the format 000 is 007."""
    if type(value) in (int, float) and float(value).is_integer():  # type: ignore[arg-type]
        zeros = len(number_format) if number_format and set(number_format) == {"0"} else 0
        return f"{value:.0f}".zfill(zeros) if isinstance(value, float) else str(value).zfill(zeros)
    return "" if value is None else str(value)
