"""Read JSON Lines, CSV and TSV, as people save them, into numbered rows."""

import csv
import io
import itertools
import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from maui.errors import CorpusError
from maui.files import read_text
from maui.spreadsheets import rearm

Row = dict[str, Any]
NumberedRows = Iterable[tuple[int, Row]]

_SEPARATORS = ",\t;|"
_HEADER_SEARCH_ROWS = 30


def column_name(name: object) -> str:
    return str(name).strip().casefold()


def read_rows(path: Path, landmarks: Collection[str]) -> NumberedRows:
    """Each row, with its line number. The header is the first row that holds a landmark."""
    text = read_text(path)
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
        raise CorpusError(
            f"{path}: found no header with a column named {' or '.join(landmarks)}. "
            "A table is JSON Lines, CSV or TSV with the columns id, text or path, and tags."
        )
    return named_rows(_csv_cells(text, separator, -place, path), path)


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
        "properly. Double any quote inside a cell, or save the table again."
    )
