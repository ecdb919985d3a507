"""Tag files and folders. One bad file does not stop the rest."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from maui.documents.sources import digest, file_of, load
from maui.errors import MauiError
from maui.libraries.entries import Columns
from maui.runs.inputs import Inputs, Pending
from maui.support.files import PathLike
from maui.support.in_worker import dying_after
from maui.support.messages import progress, warn_alike
from maui.support.workers import Workers
from maui.tagger import Tagger, Tags, check_id, check_limits
from maui.text.words import batches

if TYPE_CHECKING:
    from maui.runs.recommender import Recommender

_BIG_JOB_BYTES = 2 * 10**6
_USUAL_TIMEOUT = 120


@dataclass(frozen=True)
class Tagged:
    id: str
    source: str
    tags: Tags = field(default_factory=Tags)
    error: str | None = None  # why it could not be tagged
    digest: str = field(default="", repr=False, compare=False)  # of its content, if asked for
    title: str = field(default="", repr=False, compare=False)  # if it is a library's record


def tag_files(
    tagger: Tagger | Recommender,
    paths: Iterable[PathLike] | Inputs,
    k: int | None = None,
    *,
    min_score: float = 0.0,
    explain: bool = False,
    user: str | None = None,
    id: str | None = None,
    documents: PathLike | None = None,
    columns: Columns | None = None,
    workers: Workers | None = None,
    timeout: float | None = None,
    known: Container[str] | None = None,
    spans: bool = True,
) -> Iterator[Tagged]:
    """Tag files, the documents below folders, and standard input for "-", in order.

    Each entry of a library, and each row of a sheet, is a document. `documents` and `columns` are
    for those, as in `Corpus.read`. `user` and, for one document, `id` are for a recommender.
    A worker that takes `timeout` seconds over one file is replaced. With `known`, each result has
    a digest of its document, and one whose digest is known is not tagged again. Without `spans`,
    tags have none, and are quicker to pass between processes.
    """
    check_limits(k, min_score)
    inputs = (
        paths if isinstance(paths, Inputs) else Inputs(paths, documents=documents, columns=columns)
    )
    pending = inputs.pending
    check_id(id, len(pending))
    if not isinstance(tagger, Tagger):
        tagger.history.check_user(user)
    if workers and workers.scheduler:  # whose workers have their own working folders
        pending = [
            d._replace(content=d.content.absolute()) if isinstance(d.content, Path) else d
            for d in pending
        ]
    job = _Job(tagger, k, min_score, explain, user, id, timeout or _USUAL_TIMEOUT, known, spans)
    sizes = list(map(_size, pending))
    groups = batches(zip(pending, sizes, strict=True), itemgetter(1), eager=True)
    work = ([document for document, _ in group] for group in groups)
    is_big = len(pending) > 1 and sum(sizes) + 5000 * len(sizes) > _BIG_JOB_BYTES
    with progress("Tagging", len(pending)) as report:
        results = (workers or Workers()).map(
            _Job.run, job, work, is_big=is_big, is_risky=bool(timeout), rescue=job.rescue
        )
        for done, result in enumerate(chain.from_iterable(results), 1):
            yield result
            report(done)


class _Read(NamedTuple):
    document: Pending
    text: str = ""
    digest: str = ""


@dataclass(frozen=True)
class _Job:
    tagger: Tagger | Recommender
    k: int | None
    min_score: float
    explain: bool
    user: str | None
    id: str | None
    timeout: float
    known: Container[str] | None
    spans: bool

    def run(self, documents: list[Pending]) -> list[Tagged]:
        results = [
            _outcome(read, tags)
            for batch in batches(map(self._read, documents), lambda read: len(read.text))
            for read, tags in zip(batch, self._tag(batch), strict=True)
        ]
        if not self.spans:
            for tag in chain.from_iterable(result.tags for result in results):
                tag.spans.clear()
        return results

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

    def _tag(self, batch: list[_Read]) -> list[Tags]:
        tagger, texts = self.tagger, [read.text for read in batch]
        if isinstance(tagger, Tagger):
            return tagger.tag_batch(texts, self.k, self.min_score, self.explain)
        return tagger.suggest_batch(
            texts,
            self.k,
            user=self.user,
            id=self.id,
            links=[read.document.links for read in batch],
            min_score=self.min_score,
            explain=self.explain,
        )

    def _read(self, document: Pending) -> _Read:
        if isinstance(content := document.content, MauiError):
            return _Read(document)
        try:
            with dying_after(self.timeout) if file_of(content) else nullcontext():
                if self.known is None:
                    return _Read(document, load(content))
                # Taken first, so that an edit in between can only cause needless work.
                own = digest(content, document.links)
                return _Read(document, "" if own in self.known else load(content), own)
        except MauiError as error:
            return _Read(document._replace(content=error))


def _size(document: Pending) -> int:
    """In bytes, about."""
    content = document.content
    if isinstance(content, MauiError) or not (file := file_of(content)):
        return len(str(content))
    with suppress(OSError):
        return file.stat().st_size
    return 0


def _outcome(read: _Read, tags: Tags) -> Tagged:
    document = read.document
    error = str(document.content) if isinstance(document.content, MauiError) else None
    if tags.problem and document.is_part:  # most libraries have a few entries in other languages
        warn_alike("foreign", f"{document.source}: {document.id} {tags.problem}")
    elif tags.problem:
        error = f"{document.source}: {tags.problem}"
    known_by = "" if tags.problem else read.digest
    return Tagged(document.id, document.source, tags, error, known_by, document.title)
