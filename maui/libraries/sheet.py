"""A sheet: the rows of JSON Lines, CSV, TSV or Excel, as people save them."""

import io
import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, count, islice, zip_longest
from pathlib import Path
from typing import Any

from maui.errors import CorpusError
from maui.libraries.delimited import Delimited
from maui.libraries.grid import Grid, column_name
from maui.support.files import decode_records, read_bytes
from maui.text.compounds import URI

Row = dict[str, Any]
NumberedRows = list[tuple[int, Row]]

MAX_SHEET_BYTES = 2 * 10**9
_SHORT_TEXT = re.compile(rf'(?:"[^"]*"|[^\t]*)\t *"?(?:(?:{URI.pattern})\s*)+"?')
# A spreadsheet quotes a text that holds a quote, a tab or a line's end.
_SHORT_TEXT_ROW = re.compile(r'(?:"((?:[^"]|"")*+)"(?=\t)|([^\t\n]*))\t?(.*)\n?')


class Sheet:
    """The header is the first row that holds a landmark. Rows are known by their lines."""

    def __init__(self, path: Path, landmarks: Collection[str], data: bytes | None = None) -> None:
        self.path, self._landmarks = path, landmarks
        self.rows: NumberedRows = []
        self.broken: list[tuple[int, str]] = []  # the line and the fault of each unreadable row
        self._grid: Grid | None = None
        self._text, self.encoding = "", "utf-8"
        data = read_bytes(path, MAX_SHEET_BYTES) if data is None else data
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")) or path.suffix.lower() == ".xlsx":
            from maui.libraries.workbook import Workbook

            self._read_grid(Workbook(data, path, landmarks))
            return
        self._text, self.encoding = decode_records(data, path)
        if _is_short_texts(self._text):
            self.rows = list(_short_texts(self._text))
        elif self._text.lstrip().startswith(("{", "[")):
            self.rows, self.broken = json_rows(self._text)
        elif self._text.strip():
            self._read_grid(Delimited(self._text, landmarks))

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for _, row in self.rows for name in row))

    @property
    def is_grid(self) -> bool:
        return self._grid is not None

    def require_whole(self) -> None:
        if self.broken:
            raise CorpusError("{}, line {}: {}.".format(self.path, *self.broken[0]))

    def _read_grid(self, grid: Grid) -> None:
        if not grid.cells:
            raise CorpusError(
                f"{self.path}: found no header with a column such as title, abstract, text, path "
                "or tags. Name the columns like this: --column tags=Keywords."
            )
        self._grid, self.broken = grid, grid.broken
        (_, header), *body = grid.cells
        names = list(map(column_name, header))
        if repeated := [name for name in self._landmarks if names.count(name) > 1]:
            raise CorpusError(f"{self.path}: two columns are named '{repeated[0]}'. Rename one.")
        for number, cells in body:
            is_header_again = list(map(column_name, cells[:2])) == names[:2]
            if any(cell.strip() for cell in cells[len(names) :]):
                fault = f"{len(cells)} cells under {len(names)} column names"
                self.broken.append(
                    (number, f"{fault}. Put quotes around a cell with the separator")
                )
            elif any(cell.strip() for cell in cells) and not is_header_again:
                self.rows.append(
                    (number, dict(zip_longest(names, cells[: len(names)], fillvalue="")))
                )
        self.broken.sort()

    def with_columns(self, columns: Mapping[str, Mapping[int, Sequence[str]]]) -> str | bytes:
        """The file with more columns, of the tags for each line, and all else as it was."""
        taken = self.names
        named = {_free_name(name, taken): tags for name, tags in columns.items()}
        if self._grid:
            cells = {
                n: ["; ".join(tags.get(n, ())) for tags in named.values()] for n, _ in self.rows
            }
            return self._grid.extended({self._grid.cells[0][0]: list(named)} | cells)
        if not self._text.lstrip().startswith("{"):
            raise CorpusError(f"{self.path}: has no header, so no column can be added to it.")
        lines = list(io.StringIO(self._text, newline=""))
        for number, _ in self.rows:
            more = json.dumps({name: list(tags.get(number, ())) for name, tags in named.items()})
            before, _, after = lines[number - 1].rpartition("}")
            lines[number - 1] = f"{before}, {more[1:]}{after}"
        return "".join(lines)


def _free_name(name: str, taken: Collection[str]) -> str:
    return next(n for n in chain([name], (f"{name}-{i}" for i in count(2))) if n not in taken)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    # Not splitlines(): a cell may hold other line separators.
    lines = enumerate(io.StringIO(text, newline=None), 1)
    return ((number, line.rstrip("\n")) for number, line in lines if line.strip())


def _is_short_texts(text: str) -> bool:
    """Whether its lines are like Annif's `text<TAB><uri> <uri>`, with no header."""
    lines = [line for _, line in islice(numbered_lines(text[:100_000]), 20)]
    fits = [bool(_SHORT_TEXT.fullmatch(line)) for line in lines]
    return 2 * sum(fits) >= len(fits) > 0 and (fits[0] or "\t" not in lines[0].strip())


def _short_texts(text: str) -> Iterator[tuple[int, Row]]:
    number = 1
    for row in _SHORT_TEXT_ROW.finditer(re.sub(r"\r\n?", "\n", text)):
        quoted, bare, uris = row.groups("")
        if "\t" in quoted and "\n" in quoted:  # two stray quotes, with rows between them
            yield from ((number + n, _bare(line)) for n, line in enumerate(row[0].splitlines()))
        elif row[0].strip():
            yield (
                number,
                {"text": bare or quoted.replace('""', '"'), "subject_uris": uris.strip('"')},
            )
        number += row[0].count("\n")


def _bare(line: str) -> Row:
    text, _, uris = line.partition("\t")
    return {"text": text, "subject_uris": uris}


def json_rows(text: str) -> tuple[NumberedRows, list[tuple[int, str]]]:
    """The rows, and the faults of the lines that are none."""
    rows, broken = [], []
    for number, line in numbered_lines(text):
        try:
            row = json.loads(line, parse_int=str, parse_float=str)
        except (ValueError, RecursionError):
            row = None
        if isinstance(row, dict):
            rows.append((number, {column_name(name): value for name, value in row.items()}))
        else:
            example = '{"id": "a", "tags": ["yeast"]}'
            broken.append((number, f"not a JSON object. Each line needs one, like {example}"))
    return rows, broken
