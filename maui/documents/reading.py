"""Read a document's text."""

from pathlib import Path

from maui.errors import DocumentError
from maui.files import PathLike, decode, read_bytes
from maui.text.words import MAX_CHARACTERS

MAX_BYTES = 200 * 10**6
SUFFIXES = frozenset([".txt", ".text", ".md", ""])


def read_document(path: PathLike) -> str:
    """The text of a file. Spans index this text."""
    return parse_document(read_bytes(Path(path), MAX_BYTES), str(path))


def parse_document(data: bytes, name: str) -> str:
    text = decode(data, name)
    if len(text) > MAX_CHARACTERS:
        raise DocumentError(
            f"{name}: longer than the limit of {MAX_CHARACTERS:,} characters. Split it."
        )
    return text
