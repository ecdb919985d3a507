"""What delimited text and workbooks have in common: cells below a header."""

from collections.abc import Collection, Mapping, Sequence
from typing import Protocol

HEADER_SEARCH_ROWS = 30


class Grid(Protocol):
    cells: list[tuple[int, list[str]]]  # the line and the cells of the header, then of each row
    broken: list[tuple[int, str]]

    def extended(self, more: Mapping[int, Sequence[str]]) -> str | bytes:
        """The file with more cells on these lines, past the header's last."""
        raise NotImplementedError


def column_name(name: object) -> str:
    return str(name).strip().casefold()


def header_place(rows: Sequence[Sequence[object]], landmarks: Collection[str]) -> tuple[int, int]:
    """The filled cells of the first wide row with a landmark, and minus its place, to sort by."""
    fits = [
        (sum(cell not in ("", None) for cell in row), -place)
        for place, row in enumerate(rows)
        if any(column_name(cell) in landmarks for cell in row)
    ]
    # A title such as "Tags" has one cell. The first wider row is the header.
    is_list = fits[:1] == [(1, 0)] and column_name(rows[0][0]) in ("title", "text", "abstract")
    return next((fit for fit in fits if fit[0] > 1), (1, 0) if is_list else (0, 0))
