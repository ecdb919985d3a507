"""Tag files and folders. One bad file does not stop the rest."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from maui.corpus.posts import Contents
from maui.corpus.tables import read_table
from maui.documents import find_documents, parse_document
from maui.documents.reading import MAX_BYTES, suffix_of
from maui.documents.sources import Source, load
from maui.errors import DocumentError, MauiError
from maui.files import PathLike
from maui.libraries import Library, is_library
from maui.messages import listed, log, progress
from maui.personal.recommender import Recommender
from maui.tagger import Tagger, Tags, check_limits
from maui.text.words import batches, split_words

STDIN = "-"
_TABLES = (".jsonl", ".csv", ".tsv", ".xlsx")


@dataclass(frozen=True)
class Tagged:
    id: str
    source: str
    tags: Tags = field(default_factory=Tags)
    error: str | None = None  # why it could not be tagged


class Pending(NamedTuple):
    id: str
    source: str
    content: Source | MauiError  # an error, if it cannot be read
    is_part: bool = False  # of a library or a table
    links: Sequence[str] = ()


def tag_files(
    tagger: Tagger | Recommender,
    paths: Iterable[PathLike],
    k: int = 5,
    *,
    min_score: float = 0.0,
    explain: bool = False,
    user: str | None = None,
    id: str | None = None,
    documents: PathLike | None = None,
    columns: Mapping[str, str] | None = None,
) -> Iterator[Tagged]:
    """Tag files, the documents below folders, and standard input for "-", in order.

    Each entry of a library, and each row of a table, is a document. `documents` and `columns` are
    for those, as in `Corpus.read`. `user` and, for one document, `id` are for a recommender.
    """
    check_limits(k, min_score)
    pending = _pending(
        [paths] if isinstance(paths, str | Path) else list(paths), documents, columns or {}
    )
    if id and len(pending) > 1:
        raise MauiError(f"The id '{id}' names one document, but there are {len(pending):,} to tag.")
    if isinstance(tagger, Recommender):
        tagger.history.check_user(user)
    with progress("Tagging", len(pending)) as report:
        done = 0
        for batch in batches(map(_read, pending), lambda read: len(read[1]), eager=True):
            texts = [text for _, text in batch]
            if isinstance(tagger, Tagger):
                answers = tagger.tag_words(
                    texts, split_words(texts, tagger.language), k, min_score, explain
                )
            else:
                suggest = partial(
                    tagger.suggest, k=k, user=user, id=id, min_score=min_score, explain=explain
                )
                answers = [suggest(text, links=document.links) for document, text in batch]
            for (document, _), tags in zip(batch, answers, strict=True):
                yield _outcome(document, tags)
            report(done := done + len(batch))


def _outcome(document: Pending, tags: Tags) -> Tagged:
    error = str(document.content) if isinstance(document.content, MauiError) else None
    if tags.problem and document.is_part:  # most libraries have a few entries in other languages
        log.warning(f"{document.source}: {document.id} {tags.problem}")
    elif tags.problem:
        error = f"{document.source}: {tags.problem}"
    return Tagged(document.id, document.source, tags, error)


def _pending(
    paths: list[PathLike], documents: PathLike | None, columns: Mapping[str, str]
) -> list[Pending]:
    files, named = find_documents(paths), set(map(Path, paths))
    if not files:
        raise DocumentError(
            f"{listed(paths)}: no documents found. Name files, or a folder of them."
        )
    pending = []
    for name, path in files.items():
        try:
            parts = _parts(path, documents, columns) if path in named else None
        except MauiError as error:
            pending.append(Pending(name, str(path), error))
            continue
        if parts is None:
            pending.append(Pending(name, str(path), path))
        else:
            prefix = f"{name}/" * (len(files) > 1)
            pending += [
                Pending(prefix + key, str(path), source, True, parts.links.get(key, ()))
                for key, source in parts.sources.items()
            ]
    return pending


def _parts(path: Path, documents: PathLike | None, columns: Mapping[str, str]) -> Contents | None:
    """The documents in a library or a table. None for a file that is one document."""
    if is_library(path):
        library = Library(path, documents=documents)
        return Contents([], library.sources(), links=library.links())
    if suffix_of(path) in _TABLES:
        table = read_table(path, documents, columns, "", tagged=False)
        return table._replace(
            sources={post.document: table.sources.get(post.document, "") for post in table.posts}
        )
    return None


def _read(document: Pending) -> tuple[Pending, str]:
    try:
        if isinstance(document.content, MauiError):
            return document, ""
        if document.source == STDIN:
            return document, parse_document(sys.stdin.buffer.read(MAX_BYTES + 1), "standard input")
        return document, load(document.content)
    except MauiError as error:
        return document._replace(content=error), ""
