"""maui tag"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

import maui
from maui.cli.destination import Destination
from maui.cli.options import (
    Columns,
    Documents,
    TagSeparator,
    VocabularyOption,
    choose_workers,
    renamed_columns,
    takes,
)
from maui.cli.terminal import complain
from maui.storage.bundled import DEFAULT_MODEL
from maui.support.files import read_list
from maui.support.messages import log

if TYPE_CHECKING:
    from maui import Corpus, Recommender, Tagger, Workers
    from maui.runs.batch import Tagged


@dataclass(frozen=True)
class TaggerChoice:
    model: Annotated[
        str, Option("-m", "--model", metavar="MODEL", help="A model file, or keyphrases or tags.")
    ] = DEFAULT_MODEL
    vocabulary: VocabularyOption = None
    block: Annotated[
        Path | None, Option(metavar="FILE", help="Tags never to give, one a line.")
    ] = None
    language: Annotated[
        str | None, Option(metavar="CODE", help="Write a vocabulary's labels in this language.")
    ] = None

    def load(self) -> "Tagger":
        tagger = maui.Tagger.load(self.model)
        if self.vocabulary:
            concepts = maui.Vocabulary.read(self.vocabulary, language=tagger.model.language)
            tagger = tagger.restricted_to(concepts)
        if self.language:
            tagger = tagger.labelled_in(self.language)
        return tagger.blocking(read_list(self.block)) if self.block else tagger


class HistoryMethod(StrEnum):
    RESOURCE_MATCH = "resource-match"
    USER_MATCH = "user-match"
    WANG_2009 = "wang-2009"


@dataclass(frozen=True)
class Personal:
    history: Annotated[
        Path | None,
        Option(metavar="CORPUS", help="Earlier posts, such as your library, to follow."),
    ] = None
    user: Annotated[
        str | None, Option(metavar="NAME", help="Whose tags, in a history of several.")
    ] = None
    id: Annotated[str | None, Option(metavar="TEXT", help="The document's id in the history.")] = (
        None
    )
    method: Annotated[
        HistoryMethod | None, Option(help="A 2009 method in place of the learned stage.")
    ] = None

    def __post_init__(self) -> None:
        if not self.history and (self.user or self.id or self.method):
            raise typer.BadParameter("--user, --id and --method need --history.")

    def recommender(self, tagger: "Tagger", posts: "Corpus") -> "Recommender":
        if not posts.posts and not posts.refusals:
            log.warning(f"{self.history}: has no posts, so the tags are not personal.")
        matching = maui.Matching(self.method.value) if self.method else None
        return maui.Recommender(tagger, maui.History.of(posts), matching)


@takes(choice=TaggerChoice, destination=Destination, personal=Personal, workers=choose_workers)
def tag(
    paths: Annotated[
        list[Path], Argument(metavar="PATH...", help="Documents, folders, libraries, sheets, or -.")
    ],
    *,
    choice: TaggerChoice,
    k: Annotated[
        int | None,
        Option(
            "-k", min=1, metavar="N", help="Tags for each document. Default: up to 5 good ones."
        ),
    ] = None,
    min_score: Annotated[
        float, Option(min=0, max=1, metavar="S", help="Leave out tags that score less.")
    ] = 0.0,
    explain: Annotated[bool, Option("--explain", help="Say why each tag was chosen.")] = False,
    destination: Destination,
    personal: Personal,
    workers: "Workers",
    timeout: Annotated[
        float | None, Option(min=0.1, metavar="SECONDS", help="How long reading a file may take.")
    ] = None,
    documents: Documents = None,
    column: Columns = None,
    tag_separator: TagSeparator = None,
) -> None:
    """Tag documents."""
    from maui.runs.inputs import Inputs

    tagger, columns = choice.load(), renamed_columns(column)
    inputs = Inputs(paths, documents=documents, columns=columns, tag_separator=tag_separator)
    named = (Path(choice.model), choice.vocabulary, choice.block, personal.history)
    others = [file for file in named if file and file.exists()]

    suggester: Tagger | Recommender = tagger
    if personal.history:
        read = partial(
            maui.Corpus.read, documents=documents, columns=columns, tag_separator=tag_separator
        )
        posts = read(personal.history, language=tagger.model.language, may_be_empty=True)
        suggester, others = personal.recommender(tagger, posts), [*others, *posts.files()]
    destination.protect(lambda: [*inputs.files(), *others])
    write = destination.writer(paths, inputs, tagger, explain)
    changed = max((file.stat().st_mtime_ns for file in others if file.exists()), default=0)
    options = [
        maui.__version__,
        choice,
        personal,
        changed,
        k,
        min_score,
        explain,
        destination.shows_spans,
    ]
    journal = destination.journal([*options, personal.history and [column, tag_separator]])
    everything = maui.tag_files(
        suggester,
        inputs,
        k,
        min_score=min_score,
        explain=explain,
        user=personal.user,
        id=personal.id,
        workers=workers,
        timeout=timeout,
        known=set(journal.known) if journal else None,
        spans=destination.shows_spans,
    )

    outcomes = Counter[str]()
    results = _without_failures(everything, outcomes)
    first = list(islice(results, 1))  # with nothing to write, an earlier output is left alone
    if journal and first:
        journal.record(chain(first, results))
        write(journal)
        journal.path.unlink()
    elif first:
        write(chain(first, results))
    if outcomes["failed"] or not outcomes["tagged"]:
        raise typer.Exit(1)


def _without_failures(results: Iterable["Tagged"], outcomes: Counter[str]) -> Iterator["Tagged"]:
    for result in results:
        outcomes["failed" if result.error else "foreign" if result.tags.problem else "tagged"] += 1
        if result.error:
            complain(result.error)
        else:
            yield result
