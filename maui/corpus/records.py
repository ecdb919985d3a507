"""Open a file of many documents as what it is: a library of records, or a sheet of posts."""

from itertools import chain
from pathlib import Path

from maui.libraries.columns import named_columns
from maui.libraries.entries import Columns
from maui.libraries.export_sheet import LANDMARKS, layout_of
from maui.libraries.formats import is_library
from maui.libraries.library import Library
from maui.libraries.sheet import Sheet
from maui.support.files import PathLike

_OF_POSTS = {"text", "path", "user", "time", "tag", "suggested", "keyphrases"}


def open_records(
    path: Path, documents: PathLike | None, columns: Columns, tag_separator: str | None
) -> Library | Sheet:
    sheet, named = None, named_columns(columns)
    if not is_library(path):
        landmarks = ["tags", "tag", "id", "path", "text", *LANDMARKS, *chain(*named.values())]
        sheet = Sheet(path, landmarks)
        roles = {*sheet.names, *(named.keys() - {"text"})}
        has_texts = layout_of(sheet.names) or named.keys() & {"title", "abstract"}
        # JSON may hold lists and URIs, which only a sheet of posts knows.
        if roles & _OF_POSTS or not has_texts or not sheet.is_grid:
            return sheet
    return Library(
        path, documents=documents, tag_separator=tag_separator, columns=columns, content=sheet
    )
