"""Where a document's text comes from."""

from pathlib import Path
from typing import NamedTuple

from maui.documents.reading import read_document
from maui.errors import DocumentError
from maui.support.messages import log


class Attached(NamedTuple):
    """A library entry's file, and the title and abstract to use if it cannot be read."""

    file: Path
    summary: str


Source = str | Path | Attached  # a str is the text itself


def file_of(source: Source) -> Path | None:
    return (
        source.file
        if isinstance(source, Attached)
        else source
        if isinstance(source, Path)
        else None
    )


def load(source: Source) -> str:
    if not isinstance(source, Attached):
        return source if isinstance(source, str) else read_document(source)
    try:
        if (text := read_document(source.file)).strip():
            return text
        raise DocumentError(f"{source.file}: holds no text.")
    except DocumentError as error:
        if not source.summary:
            raise
        log.warning(f"{error} Its entry's title and abstract are used instead.")
        return source.summary
