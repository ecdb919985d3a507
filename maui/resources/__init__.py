"""Tables: knowledge that is computed offline, and that features look up."""

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from maui.resources.table import Table


class Kind(NamedTuple):
    home: str  # its class, imported on use so that `maui --help` loads no array library
    build_help: str = ""


# Each kind of table. Settings, models and the command line all follow this list.
TABLES = {
    "wikipedia": Kind("wikipedia.table.WikipediaTable"),
    "background": Kind("background.BackgroundTable", "Learn which words bring which tags."),
    "keywords": Kind("keywords.KeywordsTable", "Count keywords, in a corpus or from a sheet."),
}


def table_class(kind: str) -> "type[Table]":
    module, _, name = TABLES[kind].home.rpartition(".")
    return getattr(import_module(f"{__name__}.{module}"), name)
