"""Tag files and folders. One bad file does not stop the rest."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from maui.documents import find_documents, parse_document, read_document
from maui.documents.reading import MAX_BYTES
from maui.errors import DocumentError
from maui.files import PathLike
from maui.messages import listed, progress
from maui.tagger import Tagger, Tags
from maui.text.words import batches

STDIN = "-"


@dataclass(frozen=True)
class Tagged:
    id: str
    source: str
    tags: Tags = field(default_factory=Tags)
    error: str | None = None  # why it has no tags, if it could not be read


def tag_files(
    tagger: Tagger,
    paths: Iterable[PathLike],
    k: int = 5,
    *,
    min_score: float = 0.0,
    explain: bool = False,
) -> Iterator[Tagged]:
    """Tag each file, each document below each folder, and standard input for "-", in order."""
    paths = list(paths)
    files = find_documents(paths)
    if not files:
        raise DocumentError(
            f"{listed(paths)}: no documents found. Name files, or a folder of them."
        )
    with progress("Tagging", len(files)) as report:
        done = 0
        for batch in batches(map(_read, files.items()), lambda read: len(read[1]), eager=True):
            answers = tagger.tag_many(
                [text for _, text in batch], k, min_score=min_score, explain=explain
            )
            for (document, _), tags in zip(batch, answers, strict=True):
                yield Tagged(document.id, document.source, tags, document.error)
            report(done := done + len(batch))


def _read(file: tuple[str, Path]) -> tuple[Tagged, str]:
    document, path = file
    try:
        if str(path) == STDIN:
            text = parse_document(sys.stdin.buffer.read(MAX_BYTES + 1), "standard input")
        else:
            text = read_document(path)
    except DocumentError as error:
        return Tagged(document, str(path), error=str(error)), ""
    return Tagged(document, str(path)), text
