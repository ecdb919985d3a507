"""Keep text from running as a formula when a spreadsheet opens our CSV."""

import re

_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def disarm(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def rearm(cell: str) -> str:
    """The text that `disarm` was given."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
