"""Results on standard output, as tables or JSON."""

import json
import math
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from maui.support.messages import printable

if TYPE_CHECKING:
    import pandas as pd


def records(frame: "pd.DataFrame") -> list[dict[str, Any]]:
    """A frame's rows as plain data, with None for what is undefined."""
    return [{str(k): _plain(v) for k, v in row.items()} for row in frame.to_dict("records")]


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        return None if math.isnan(value) else round(value, 4)
    return value


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], *, left: int = 1) -> None:
    """The first `left` columns hold text, and the rest figures."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_header=any(header), show_edge=False, pad_edge=False)
    for place, name in enumerate(header):
        table.add_column(Text(name), justify="left" if place < left else "right", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell_text(value))) for value in row))
    console = Console(width=None if sys.stdout.isatty() else 120)
    with console.capture() as shown:
        console.print(table)
    print("\n".join(line.rstrip() for line in shown.get().splitlines()))


def print_frame(frame: "pd.DataFrame", *, left: int = 1) -> None:
    header = [heading(name) for name in frame.columns]
    # Shares of 1 need more decimals than percentages do.
    places = {name: 1 if frame[name].max() > 1 else 2 for name in frame.select_dtypes(float)}
    rows = (
        [
            f"{v:.{places[name]}f}" if name in places and v is not None else v
            for name, v in row.items()
        ]
        for row in records(frame)
    )
    print_table(header, rows, left=left)


def print_facts(facts: Mapping[str, object], as_json: bool) -> None:
    if as_json:
        print_json(facts)
    else:
        print_table(["", ""], ((heading(name), value) for name, value in facts.items()), left=2)


def heading(name: str) -> str:
    return name.replace("_", " ").replace("cotagger", "co-tagger").capitalize()


def cell_text(value: object) -> str:
    match value:
        case None:
            return "–"
        case bool():
            return "yes" if value else "no"
        case int():
            return f"{value:,}"
        case float():
            return f"{value:.3f}"
        case list():
            return ", ".join(map(str, value))
        case dict():
            return ", ".join(f"{name} ({count})" for name, count in value.items())
    return str(value)


def with_interval(row: Mapping[str, Any], name: str) -> str | None:
    if row.get(name) is None:
        return None
    return f"{row[name]:.1f} ({row[f'{name}_low']:.1f} to {row[f'{name}_high']:.1f})"
