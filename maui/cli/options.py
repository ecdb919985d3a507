"""Options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

import maui
from maui.resources import TABLES, table_class

if TYPE_CHECKING:
    from maui import Corpus, Settings, Workers
    from maui.resources.table import Table

Command = Callable[..., Any]


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"


FormatOption = Annotated[Format, Option("--format", help="How to show the result.")]
Seed = Annotated[
    int,
    Option(min=0, max=2**31 - 1, metavar="N", help="Makes the run repeatable.", show_default=False),
]
Documents = Annotated[
    Path | None, Option(metavar="DIR", help="Where a sheet's or a library's files are.")
]
Columns = Annotated[
    list[str] | None,
    Option(metavar="ROLE=NAME", help="A column or field, such as tags=MH. Repeatable."),
]
TagSeparator = Annotated[
    str | None,
    Option(
        metavar="TEXT",
        help="What separates the tags in one cell or field.",
        callback=lambda text: text and text.replace("\\t", "\t"),
    ),
]
VocabularyOption = Annotated[
    Path | None, Option(metavar="FILE", help="The only tags allowed: a list, Annif's TSV, or SKOS.")
]
Output = Annotated[Path, Option("-o", "--output", metavar="FILE", help="The file to write.")]


def takes(**builders: Callable[..., object]) -> Callable[[Command], Command]:
    """Replace each named parameter of a function by the options of the one that builds it."""

    def decorate(command: Command) -> Command:
        parts = {name: inspect.signature(build).parameters for name, build in builders.items()}
        parameters = [
            parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
            for name, own in inspect.signature(command).parameters.items()
            for parameter in (parts[name].values() if name in parts else [own])
        ]

        @functools.wraps(command)
        def run(**given: Any) -> Any:
            values = {name: {option: given.pop(option) for option in parts[name]} for name in parts}
            return command(**given, **{name: builders[name](**values[name]) for name in parts})

        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


@dataclass(frozen=True)
class CorpusReader:
    documents: Documents = None
    language: Annotated[str, Option(metavar="CODE", help="The language of the texts and tags.")] = (
        "en"
    )
    min_votes: Annotated[
        int | None,
        Option(
            min=1,
            metavar="N",
            help="Taggers who must agree on a tag: 2, or 1 if most documents have one.",
        ),
    ] = None
    column: Columns = None
    tag_separator: TagSeparator = None
    vocabulary: VocabularyOption = None

    def read(self, path: Path) -> "Corpus":
        corpus = maui.Corpus.read(
            path,
            documents=self.documents,
            language=self.language,
            min_votes=self.min_votes,
            columns=renamed_columns(self.column),
            tag_separator=self.tag_separator,
        )
        if self.vocabulary is None:
            return corpus
        return corpus.restricted_to(maui.Vocabulary.read(self.vocabulary, language=corpus.language))


def renamed_columns(pairs: list[str] | None) -> dict[str, list[str]]:
    if not all("=" in pair for pair in pairs or []):
        raise typer.BadParameter("write it as ROLE=NAME, like tags=Keywords", param_hint="--column")
    columns: dict[str, list[str]] = {}
    for role, name in (pair.split("=", 1) for pair in pairs or []):
        columns.setdefault(role, []).append(name)
    return columns


@takes(reader=CorpusReader)
def read_corpus(
    path: Annotated[
        Path,
        Argument(
            metavar="CORPUS",
            help="A folder, a sheet (CSV, Excel, JSON Lines), a library, or a database's export.",
        ),
    ],
    reader: CorpusReader,
) -> "Corpus":
    return reader.read(path)


def choose_workers(
    jobs: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Processes. Default: all cores, for a big enough job."),
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
) -> "Workers":
    if jobs and scheduler:
        raise typer.BadParameter("choose one of --jobs and --scheduler.")
    return maui.Workers(jobs, scheduler)


def choose_tables(**choices: str | None) -> "dict[str, Table | bool]":
    return {
        kind: False if choice == "none" else table_class(kind).load(choice)
        for kind, choice in choices.items()
        if choice is not None
    }


choose_tables.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
    [
        inspect.Parameter(
            kind,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[
                str | None, Option(metavar="TABLE", help=f"Your own {kind} table, or 'none'.")
            ],
        )
        for kind in TABLES
    ]
)


@takes(workers=choose_workers, tables=choose_tables)
def training_settings(
    workers: "Workers",
    tables: "dict[str, Table | bool]",
    max_words: Annotated[
        int,
        Option(
            min=1, max=12, metavar="N", help="The longest phrase, unless training saw it as a tag."
        ),
    ] = 3,
) -> "Settings":
    return maui.Settings(workers=workers, max_words=max_words, tables=tables)


def known_method(name: str) -> str:
    from maui.ranking.methods import METHODS

    return _among(name, list(METHODS))


def known_methods(names: list[str] | None) -> list[str] | None:
    from maui.evaluation.posts import POST_METHODS

    return names and [_among(name, [*POST_METHODS, "all"]) for name in names]


def _among(name: str, allowed: list[str]) -> str:
    if name not in allowed:
        raise typer.BadParameter(f"there is no '{name}'. Choose from {', '.join(allowed)}.")
    return name
