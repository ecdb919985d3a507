"""Tables: knowledge that is computed offline, and that features look up."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from maui.resources.table import Table


class Kind(NamedTuple):
    """Its parts are imported on use, so that `maui --help` loads no array library."""

    home: str  # its class
    builder: str = ""  # what `maui KIND build` calls with its source, a language and a reader
    build_help: str = ""


# Each kind of table. Settings, models and the command line all follow this list.
TABLES = {
    "wikipedia": Kind("wikipedia.table:WikipediaTable"),
    "background": Kind(
        "background:BackgroundTable", "background:build_from", "Learn which words bring which tags."
    ),
    "keywords": Kind(
        "keywords:KeywordsTable",
        "keyword_counts:build_from",
        "Count keywords, in a corpus or from a sheet.",
    ),
}


def table_class(kind: str) -> "type[Table]":
    return resolve_name(f"{__name__}.{TABLES[kind].home}")


def table_builder(kind: str) -> "Callable[..., Table]":
    return resolve_name(f"{__name__}.{TABLES[kind].builder}")
