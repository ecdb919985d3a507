"""Tag files and folders. One bad file does not stop the rest."""

import sys
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from maui.corpus.posts import Contents
from maui.corpus.sheets import read_sheet
from maui.documents import find_documents, parse_document
from maui.documents.reading import MAX_BYTES, suffix_of
from maui.documents.sources import Source, file_of, load
from maui.errors import DocumentError, MauiError
from maui.libraries import Library, is_library
from maui.runs.recommender import Recommender
from maui.support.files import PathLike
from maui.support.messages import listed, log, progress
from maui.support.workers import Workers, dying_after
from maui.tagger import Tagger, Tags, check_limits
from maui.text.words import batches, split_words

STDIN = "-"
_BIG_JOB_BYTES = 2 * 10**6
_SHEETS = (".jsonl", ".csv", ".tsv", ".xlsx")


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
    is_part: bool = False  # of a library or a sheet
    links: Sequence[str] = ()


def tag_files(
    tagger: Tagger | Recommender,
    paths: Iterable[PathLike],
    k: int | None = None,
    *,
    min_score: float = 0.0,
    explain: bool = False,
    user: str | None = None,
    id: str | None = None,
    documents: PathLike | None = None,
    columns: Mapping[str, str] | None = None,
    workers: Workers | None = None,
    timeout: float = 120,
    skip: Container[str] = (),
) -> Iterator[Tagged]:
    """Tag files, the documents below folders, and standard input for "-", in order.

    Each entry of a library, and each row of a sheet, is a document. `documents` and `columns` are
    for those, as in `Corpus.read`. `user` and, for one document, `id` are for a recommender.
    A worker that takes `timeout` seconds over one file is replaced. Ids in `skip` are left out.
    """
    check_limits(k, min_score)
    pending = _pending(
        [paths] if isinstance(paths, str | Path) else list(paths), documents, columns or {}
    )
    if id and len(pending) > 1:
        raise MauiError(f"The id '{id}' names one document, but there are {len(pending):,} to tag.")
    if isinstance(tagger, Recommender):
        tagger.history.check_user(user)
    pending = [document for document in pending if document.id not in skip]
    if workers and workers.scheduler:  # whose workers have their own working folders
        pending = [
            d._replace(content=d.content.absolute()) if isinstance(d.content, Path) else d
            for d in pending
        ]
    job = _Job(tagger, k, min_score, explain, user, id, timeout)
    sizes = list(map(_size, pending))
    groups = batches(zip(pending, sizes, strict=True), itemgetter(1), eager=True)
    work = ([document for document, _ in group] for group in groups)
    is_big = len(pending) > 1 and sum(sizes) + 5000 * len(sizes) > _BIG_JOB_BYTES
    with progress("Tagging", len(pending)) as report:
        results = (workers or Workers()).map(_Job.run, job, work, is_big=is_big, rescue=job.rescue)
        for done, result in enumerate(chain.from_iterable(results), 1):
            yield result
            report(done)


@dataclass(frozen=True)
class _Job:
    tagger: Tagger | Recommender
    k: int | None
    min_score: float
    explain: bool
    user: str | None
    id: str | None
    timeout: float

    def run(self, documents: list[Pending]) -> list[Tagged]:
        read = batches(map(self._read, documents), lambda pair: len(pair[1]))
        return [
            _outcome(document, tags)
            for batch in read
            for (document, _), tags in zip(batch, self._tag(batch), strict=True)
        ]

    def rescue(
        self, documents: list[Pending], run: Callable[[list[Pending]], list[Tagged] | None]
    ) -> list[Tagged]:
        """Find the document that killed a worker, if it was one of these, and tag the others."""
        if (results := run(documents)) is not None:
            return results
        if (half := len(documents) // 2) > 0:
            return self.rescue(documents[:half], run) + self.rescue(documents[half:], run)
        (document,) = documents
        error = (
            f"{document.source}: crashed its worker, or was not read in {self.timeout:g} seconds. "
            "Save it again from another program, or raise --timeout."
        )
        return [Tagged(document.id, document.source, error=error)]

    def _tag(self, batch: list[tuple[Pending, str]]) -> list[Tags]:
        tagger, texts = self.tagger, [text for _, text in batch]
        if isinstance(tagger, Tagger):
            words = split_words(texts, tagger.language)
            return tagger.tag_words(texts, words, self.k, self.min_score, self.explain)
        suggest = partial(
            tagger.suggest,
            k=self.k,
            user=self.user,
            id=self.id,
            min_score=self.min_score,
            explain=self.explain,
        )
        return [suggest(text, links=document.links) for document, text in batch]

    def _read(self, document: Pending) -> tuple[Pending, str]:
        if isinstance(document.content, MauiError):
            return document, ""
        try:
            with dying_after(self.timeout) if file_of(document.content) else nullcontext():
                return document, load(document.content)
        except MauiError as error:
            return document._replace(content=error), ""


def _size(document: Pending) -> int:
    """In bytes, about."""
    content = document.content
    if isinstance(content, MauiError) or not (file := file_of(content)):
        return len(str(content))
    with suppress(OSError):
        return file.stat().st_size
    return 0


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
            content = _standard_input() if str(path) == STDIN else path
        except MauiError as error:
            pending.append(Pending(name, str(path), error))
            continue
        if parts is None:
            pending.append(Pending(name, str(path), content))
        else:
            prefix = f"{name}/" if len(files) > 1 else ""
            pending += [
                Pending(prefix + key, str(path), source, True, parts.links.get(key, ()))
                for key, source in parts.sources.items()
            ]
    return pending


def _standard_input() -> str:
    return parse_document(sys.stdin.buffer.read(MAX_BYTES + 1), "standard input")


def _parts(path: Path, documents: PathLike | None, columns: Mapping[str, str]) -> Contents | None:
    """The documents in a library or a sheet. None for a file that is one document."""
    if is_library(path):
        library = Library(path, documents=documents)
        return Contents([], library.sources(), links=library.links())
    if suffix_of(path) in _SHEETS:
        sheet = read_sheet(path, documents, columns, "", tagged=False)
        return sheet._replace(
            sources={post.document: sheet.sources.get(post.document, "") for post in sheet.posts}
        )
    return None
