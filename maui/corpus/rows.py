"""Read JSON Lines, CSV, TSV and Excel files, as people save them, into numbered rows."""

import csv
import io
import itertools
import json
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from maui.documents.office import office_file
from maui.errors import CorpusError
from maui.support.files import decode, read_bytes
from maui.support.messages import listed
from maui.support.spreadsheets import rearm

Row = dict[str, Any]
NumberedRows = Iterable[tuple[int, Row]]

MAX_SHEET_BYTES = 2 * 10**9
_SEPARATORS = ",\t;|"
_HEADER_SEARCH_ROWS = 30


def column_name(name: object) -> str:
    return str(name).strip().casefold()


def read_rows(
    path: Path,
    landmarks: Collection[str],
    headless: Callable[[str], NumberedRows | None] = lambda text: None,
) -> NumberedRows:
    """Each row, with its line number. The header is the first row that holds a landmark.

    `headless` gives the rows of a text that needs no header, or None.
    """
    data = read_bytes(path, MAX_SHEET_BYTES)
    if data.startswith(b"PK\x03\x04") or path.suffix.lower() == ".xlsx":
        return _workbook_rows(data, path, landmarks)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise CorpusError(f"{path}: XX")
    text = decode(data, path)
    if (rows := headless(text)) is not None:
        return rows
    if text.lstrip().startswith(("{", "[")):
        return json_rows(text, path)
    if not text.strip():
        return []
    csv.field_size_limit(2**31 - 1)  # a cell may hold a whole book

    def find_header(separator: str) -> tuple[int, int]:
        openings = itertools.islice(io.StringIO(text, newline=""), _HEADER_SEARCH_ROWS)
        lines = [next(csv.reader([line], delimiter=separator), []) for line in openings]
        return header_place(lines, landmarks)

    separator = max(_SEPARATORS, key=find_header)
    width, place = find_header(separator)
    if not width:
        raise _no_header(path, landmarks)
    return named_rows(_csv_cells(text, separator, -place, path), path)


def _no_header(path: Path, landmarks: Collection[str]) -> CorpusError:
    return CorpusError(
        f"{path}: found no header with a column named {' or '.join(landmarks)}. A sheet needs the "
        "columns id, text or path, and tags. Name others like this: --column tags=Keywords."
    )


def _workbook_rows(data: bytes, path: Path, landmarks: Collection[str]) -> NumberedRows:
    import openpyxl

    with office_file(data, path, "xl/") as file, warnings.catch_warnings(action="ignore"):
        sheets = {}
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # some writers state them wrongly, and rows would be lost
            rows = [list(map(_shown, row)) for row in sheet.iter_rows()]
            width, place = header_place(rows[:_HEADER_SEARCH_ROWS], landmarks)
            if width:
                sheets[sheet.title] = list(enumerate(rows, 1))[-place:]
    if not sheets:
        raise _no_header(path, landmarks)
    if len(sheets) > 1:
        raise CorpusError(
            f"{path}: has rows to read on several sheets: {listed(sheets)}. Save one by itself."
        )
    return named_rows(iter(*sheets.values()), path)


def _shown(cell: Any) -> str:
    """A cell as the spreadsheet shows it: 7 in the format 000 is 007."""
    if cell.value is None:
        return ""
    if (
        isinstance(cell.value, int | float)
        and cell.value == int(cell.value)
        and cell.data_type == "n"
    ):
        zeros = len(cell.number_format) if set(cell.number_format) == {"0"} else 0
        return str(int(cell.value)).zfill(zeros)
    return str(cell.value)


def header_place(rows: Sequence[Sequence[object]], landmarks: Collection[str]) -> tuple[int, int]:
    """The filled cells of the widest row with a landmark, and minus its place, to sort by."""
    fits = (
        (sum(cell not in ("", None) for cell in row), -place)
        for place, row in enumerate(rows)
        if any(column_name(cell) in landmarks for cell in row)
    )
    # A title such as "Tags" has one cell. The first wider row is the header.
    return next((fit for fit in fits if fit[0] > 1), (0, 0))


def named_rows(cells: Iterator[tuple[int, list[str]]], source: object) -> NumberedRows:
    """Pair the cells of each row with the names in the first."""
    names = list(map(column_name, next(cells)[1]))
    if repeated := {name for name in names if name and names.count(name) > 1}:
        raise CorpusError(f"{source}: two columns are named '{min(repeated)}'. Rename one.")
    for number, row in cells:
        if any(cell.strip() for cell in row[len(names) :]):
            raise CorpusError(
                f"{source}, line {number}: {len(row)} cells under {len(names)} column names. "
                "Put quotes around a cell that holds the separator."
            )
        is_header_again = list(map(column_name, row[:2])) == names[:2]
        if any(cell.strip() for cell in row) and not is_header_again:
            yield number, dict(itertools.zip_longest(names, row[: len(names)], fillvalue=""))


def json_rows(text: str, source: object) -> NumberedRows:
    # Not splitlines(): JSON strings may hold other line separators.
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line, parse_int=str, parse_float=str)
        except (ValueError, RecursionError):
            row = None
        if not isinstance(row, dict):
            raise CorpusError(
                f"{source}, line {number}: not a JSON object. "
                'JSON Lines has one whole object on each line, like {"id": "a", "tags": ["yeast"]}.'
            )
        yield number, {column_name(name): value for name, value in row.items()}


def _csv_cells(text: str, separator: str, skip: int, path: Path) -> Iterator[tuple[int, list[str]]]:
    # Tab-separated files often hold bare quotes, which a strict reading takes for errors.
    for quote in ['"', None] if separator == "\t" else ['"']:
        lines = itertools.islice(io.StringIO(text, newline=""), skip, None)
        reader = csv.reader(
            lines, delimiter=separator, quotechar=quote, strict=True, skipinitialspace=True
        )
        rows: list[tuple[int, list[str]]] = []
        try:
            rows.extend((skip + reader.line_num, list(map(rearm, row))) for row in reader)
        except csv.Error:
            continue
        return iter(rows)
    raise CorpusError(
        f"{path}, line {rows[-1][0] + 1 if rows else skip + 1}: a quoted cell is not closed "
        "properly. Double any quote inside a cell, or save the sheet again."
    )
