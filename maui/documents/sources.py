"""Where a document's text comes from."""

import hashlib
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from maui.documents.reading import MAX_BYTES, read_document, suffix_of
from maui.errors import DocumentError
from maui.support.files import read_bytes
from maui.support.messages import warn_alike


class Attached(NamedTuple):
    """A library entry's file, and the title and abstract to use if it cannot be read."""

    file: Path
    summary: str


Source = str | Path | Attached  # a str is the text itself


def file_of(source: Source) -> Path | None:
    if isinstance(source, Attached):
        return source.file
    return source if isinstance(source, Path) else None


def digest(source: Source, links: Sequence[str]) -> str:
    """It changes whenever the text might. Empty where only reading would tell."""
    file, content = file_of(source), b""
    if file:
        if not file.is_file():
            return ""
        with suppress(DocumentError):
            content = read_bytes(file, MAX_BYTES)
        if not content or re.search(rb"\\(?:input|include|subfile)\b", content):  # other files
            return ""
    described = source.summary if isinstance(source, Attached) else None if file else source
    facts = [file and suffix_of(file), described, list(links)]
    return hashlib.sha256(json.dumps(facts).encode() + content).hexdigest()[:32]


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
        warn_alike("attachment", f"{error} Its entry's title and abstract are used instead.")
        return source.summary
