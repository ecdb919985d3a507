"""Read CSV and TSV so that a stray quote spoils one row at most."""

import csv
import io
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from maui.libraries.grid import HEADER_SEARCH_ROWS, Grid, header_place
from maui.support.spreadsheets import disarm, rearm

_SEPARATORS = "\t,;|"


class Delimited(Grid):
    def __init__(self, text: str, landmarks: Collection[str]) -> None:
        csv.field_size_limit(2**31 - 1)  # a cell may hold a whole book
        self._lines = list(io.StringIO(text, newline=""))
        self.cells, self.broken = [], []
        self._last_line: dict[int, int] = {}  # of each row, by its first

        def find_header(separator: str) -> tuple[int, int]:
            openings = self._lines[:HEADER_SEARCH_ROWS]
            rows = [next(csv.reader([line], delimiter=separator), []) for line in openings]
            return header_place(rows, landmarks)

        self._separator = max(_SEPARATORS, key=find_header)
        width, place = find_header(self._separator)
        at = -place if width else len(self._lines)
        while at < len(self._lines):
            cells, lines = self._row(at)
            if cells is None:
                fault = "a quoted cell is not closed properly. Double any quote inside a cell"
                self.broken.append((at + 1, fault))
            else:
                self.cells.append((at + 1, list(map(rearm, cells))))
                self._last_line[at + 1] = at + lines
            at += lines

    def _reader(self, start: int, stop: int, **options: Any) -> Any:
        lines = map(self._lines.__getitem__, range(start, stop))
        return csv.reader(lines, delimiter=self._separator, skipinitialspace=True, **options)

    def _row(self, at: int) -> tuple[list[str] | None, int]:
        """The cells of the row that starts on this line, and how many lines it takes."""
        width, is_tabbed = len(self.cells[0][1]) if self.cells else 0, self._separator == "\t"
        try:
            cells = next(reader := self._reader(at, len(self._lines), strict=True))
            # Tab-separated files often hold bare quotes, and two of those would merge their rows.
            if (
                not is_tabbed
                or not any("\t" in cell for cell in cells)
                or (len(cells) == width > 0 and reader.line_num == 1)
            ):
                return cells, reader.line_num
        except csv.Error:
            pass
        if is_tabbed:
            return next(self._reader(at, at + 1, quoting=csv.QUOTE_NONE)), 1
        cells = next(self._reader(at, at + 1))
        is_sound = len(cells) >= width and not cells[-1].endswith(("\n", "\r"))
        return cells if is_sound else None, 1

    def extended(self, more: Mapping[int, Sequence[str]]) -> str:
        lines, widths = list(self._lines), {number: len(cells) for number, cells in self.cells}
        width = max(widths[number] for number in more)
        for number, cells in more.items():
            written = io.StringIO()
            writer = csv.writer(written, delimiter=self._separator, lineterminator="")
            writer.writerow([""] * (1 + width - widths[number]) + list(map(disarm, cells)))
            line = lines[last := self._last_line[number] - 1]
            content = line.rstrip("\r\n")
            lines[last] = content + written.getvalue() + line[len(content) :]
        return "".join(lines)
