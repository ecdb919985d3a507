"""Split sheet cells that hold several tags."""

import ast
import csv
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean

from maui.errors import CorpusError

_SEPARATORS = "\n|;\t,"  # the less likely inside a tag, the earlier
# In BibTeX and its kin. The comma of 1,25-dihydroxyvitamin D or N,N-dimethyl divides nothing.
BETWEEN_KEYWORDS = re.compile(r";|,(?!\d+[,-]|[A-Z]'?-)|(?<![\dA-Z']),")


def as_list(cell: object) -> list[object] | None:
    """The items of a cell that is a list, or a list written out as JSON or by pandas."""
    if isinstance(cell, str):
        if (written := cell.strip()).startswith("[") and written.endswith("]"):
            for parse in (json.loads, ast.literal_eval):
                with suppress(ValueError, SyntaxError, RecursionError):
                    return as_list(parse(written))
        return None
    return list(cell) if hasattr(cell, "__iter__") and not isinstance(cell, dict) else None


def split_cell(cell: str, separator: str) -> list[str]:
    if separator == "\n":
        return cell.splitlines()
    cell = " ".join(cell.splitlines())
    if len(separator) > 1:
        return cell.split(separator)
    return next(csv.reader([cell], delimiter=separator, skipinitialspace=True), [])


def guess_separator(cells: Sequence[str], source: object) -> str:
    """What separates the tags in a column's cells, or a line break if nothing does."""
    cells = [cell.strip() for cell in cells if cell.strip()]
    # Each cell speaks for the strongest separator that it holds.
    spoken = [next((mark for mark in _SEPARATORS if mark in cell), None) for cell in cells]
    marks = sorted(filter(None, set(spoken)), key=spoken.count, reverse=True)
    unmarked = [cell for cell, mark in zip(cells, spoken, strict=True) if not mark]
    if len(marks) > 1 and spoken.count(marks[0]) < 5 * spoken.count(marks[1]):
        doubt = f"some cells separate their tags with {marks[0]!r} and some with {marks[1]!r}"
    elif 2 * len(unmarked) > len(cells) and _look_spaced(unmarked, is_all=not marks):
        doubt = f"{max(unmarked, key=len)[:80]!r} may be one tag, or several with spaces between"
    else:
        return marks[0] if marks else "\n"
    raise CorpusError(f"{source}: {doubt}. Say which with --tag-separator, such as ';' or ' '.")


def _look_spaced(cells: Sequence[str], is_all: bool) -> bool:
    """They are long; or no cell has a separator, and their words turn up in other company."""
    lists = [cell.split() for cell in set(cells)]
    words = [word for own in lists for word in set(own)]
    mean = fmean(len(cell.split()) for cell in cells)
    return mean > 2.2 or (is_all and mean > 1.5 and len(set(words)) < 0.9 * len(words))
