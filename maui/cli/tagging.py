"""maui tag"""

import csv
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from enum import StrEnum
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

import maui
from maui.cli.options import (
    Columns,
    Documents,
    TagSeparator,
    VocabularyOption,
    choose_workers,
    renamed_columns,
    takes,
)
from maui.cli.terminal import complain, printable
from maui.files import check_output, read_list, replacing
from maui.messages import log
from maui.spreadsheets import disarm

if TYPE_CHECKING:
    from maui import Recommender, Tagger, Workers
    from maui.batch import Tagged


class Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"
    MAUI = "maui"


class HistoryMethod(StrEnum):
    RESOURCE_MATCH = "resource-match"
    USER_MATCH = "user-match"
    WANG_2009 = "wang-2009"


Writer = Callable[[Iterable["Tagged"]], None]


@takes(workers=choose_workers)
def tag(
    workers: "Workers",
    paths: Annotated[
        list[Path],
        Argument(
            metavar="PATH...",
            help="Documents, folders, libraries, tables, or - for standard input.",
        ),
    ],
    model: Annotated[
        str,
        Option(
            "-m",
            "--model",
            metavar="MODEL",
            help="A model file, or a bundled one: tags, keyphrases.",
        ),
    ] = "tags",
    k: Annotated[int, Option("-k", min=1, metavar="N", help="Tags for each document.")] = 5,
    min_score: Annotated[
        float, Option(min=0, max=1, metavar="S", help="Leave out tags that score less.")
    ] = 0.0,
    explain: Annotated[bool, Option("--explain", help="Say why each tag was chosen.")] = False,
    history: Annotated[
        Path | None,
        Option(
            metavar="CORPUS", help="Earlier posts, such as your library: suggest in their words."
        ),
    ] = None,
    user: Annotated[
        str | None, Option(metavar="NAME", help="Whose tags to suggest, in a history of several.")
    ] = None,
    id: Annotated[
        str | None, Option(metavar="TEXT", help="The document's id in the history, if you know it.")
    ] = None,
    method: Annotated[
        HistoryMethod | None,
        Option(help="With --history, a 2009 method in place of the learned stage."),
    ] = None,
    vocabulary: VocabularyOption = None,
    block: Annotated[
        Path | None, Option(metavar="FILE", help="Tags never to give, one a line.")
    ] = None,
    format: Annotated[
        Format | None, Option(help="A table, unless the output's name ends in .jsonl or .csv.")
    ] = None,
    output: Annotated[
        Path | None,
        Option(
            "-o",
            "--output",
            metavar="FILE",
            help="Write to this file; to a .bib or .ris, a tagged copy of the library.",
        ),
    ] = None,
    resume: Annotated[
        bool, Option("--resume", help="Finish an interrupted run with the same -o.")
    ] = False,
    timeout: Annotated[
        float, Option(min=0.1, metavar="SECONDS", help="How long a worker may take over a file.")
    ] = 120,
    documents: Documents = None,
    column: Columns = None,
    tag_separator: TagSeparator = None,
) -> None:
    """Tag documents."""
    if resume and not output:
        raise typer.BadParameter("--resume needs the -o of the interrupted run.")
    if not history and (user or id or method):
        raise typer.BadParameter("--user, --id and --method need --history.")
    tagger = maui.Tagger.load(model)
    if vocabulary:
        tagger = tagger.restricted_to(
            maui.Vocabulary.read(vocabulary, language=tagger.model.language)
        )
    if block:
        tagger = tagger.blocking(read_list(block))
    if format is Format.MAUI:
        write = _maui_writer(output)
    else:
        if output:
            _protect_inputs(
                output, [*paths, Path(model), *filter(None, [vocabulary, block, history])]
            )
        if output and output.suffix.lower() in (".bib", ".ris"):
            write = _library_writer(paths, output, format, tag_separator, tagger.model.language)
        else:
            format = format or _format_named_by(output)
            extras = ["uri"] * bool(tagger.model.knowledge.vocabulary) + ["reasons"] * explain
            write = partial(_write, format, output, extras)
    suggester: Tagger | Recommender = tagger
    if history:
        posts = maui.Corpus.read(
            history,
            documents=documents,
            language=tagger.model.language,
            columns=renamed_columns(column),
            tag_separator=tag_separator,
            may_be_empty=True,
        )
        if not posts.posts:
            log.warning(f"{history}: has no posts, so the tags are not personal.")
        suggester = maui.Recommender(
            tagger, maui.History.of(posts), maui.Matching(method.value) if method else None
        )
    outcomes: Counter[str] = Counter()

    def readable(results: Iterable["Tagged"]) -> Iterator["Tagged"]:
        for result in results:
            if result.error:
                complain(result.error)
                outcomes["failed"] += 1
            else:
                outcomes["foreign" if result.tags.problem else "tagged"] += 1
                yield result

    journal = None
    if output and not (output.is_fifo() or output.is_char_device()):
        from maui.journal import Journal

        files = [
            (file, file.stat().st_mtime)
            for file in (Path(model), vocabulary, block, history)
            if file and file.exists()
        ]
        job = [paths, model, files, k, min_score, explain, user, id, method, documents, column]
        journal = Journal(output, job, resume=resume)
    results = readable(
        maui.tag_files(
            suggester,
            paths,
            k,
            min_score=min_score,
            explain=explain,
            user=user,
            id=id,
            documents=documents,
            columns=renamed_columns(column),
            workers=workers,
            timeout=timeout,
            skip=journal.done if journal else (),
        )
    )
    first = list(islice(results, 1))
    if journal and (
        first or journal.done
    ):  # with nothing to write, an earlier output is left alone
        journal.record(chain(first, results))
        write(journal)
        journal.path.unlink()
    elif first:
        write(chain(first, results))
    if outcomes["failed"] or not (outcomes["tagged"] or (journal and journal.done)):
        raise typer.Exit(1)


def _format_named_by(output: Path | None) -> Format:
    formats = {"": Format.TABLE, ".txt": Format.TABLE, ".jsonl": Format.JSONL, ".csv": Format.CSV}
    suffix = output.suffix.lower() if output else ""
    if suffix not in formats:
        raise typer.BadParameter(
            f"cannot write {suffix}. Use .jsonl, .csv or .txt, or name a --format."
        )
    return formats[suffix]


def _protect_inputs(output: Path, paths: list[Path]) -> None:
    from maui.documents import SUFFIXES

    is_document = output.suffix.lower() in SUFFIXES
    inside = is_document and any(path.resolve() in output.resolve().parents for path in paths)
    check_output(output, [output] if inside else paths)


def _library_writer(
    paths: list[Path], output: Path, format: Format | None, separator: str | None, language: str
) -> Writer:
    from maui.libraries import is_library

    if format or len(paths) > 1 or not is_library(paths[0]):
        raise typer.BadParameter(f"{output} is a tagged copy: name one library, and no --format.")
    library = maui.Library(paths[0], tag_separator=separator)
    library.check_copy(output)
    return lambda results: library.write_tagged(
        output,
        {result.id: [tag.tag for tag in result.tags] for result in results},
        language=language,
    )


def _maui_writer(folder: Path | None) -> Writer:
    from maui.java_maui import write_maui_files

    if folder is None:
        raise typer.BadParameter(
            "--format maui writes a file for each document. Name a folder with -o."
        )
    return partial(write_maui_files, folder=folder)


def _write(
    format: Format, output: Path | None, extras: list[str], results: Iterable["Tagged"]
) -> None:
    writers: dict[Format, Writer] = {
        Format.JSONL: _write_jsonl,
        Format.CSV: partial(_write_csv, extras),
    }
    write = writers.get(format, _write_table)
    if output is None:
        write(results)
        return
    with (
        replacing(output) as scratch,
        scratch.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file,
        redirect_stdout(file),
    ):
        write(results)


def _write_table(results: Iterable["Tagged"]) -> None:
    for place, result in enumerate(results):
        note = "  (the model was trained on this document)" if result.tags.in_training else ""
        lines = [] if result.tags else ["  no tags"]
        for tag in result.tags:
            lines += [
                f"  {tag.score:.2f}  {tag.tag}" + (f"  <{tag.uri}>" if tag.uri else ""),
                *(f"          - {why}" for why in tag.reasons),
            ]
        print("\n" * bool(place) + "\n".join(map(printable, [result.id + note, *lines])))


def _write_jsonl(results: Iterable["Tagged"]) -> None:
    for result in results:
        tags = [tag.as_dict() for tag in result.tags]
        mark = {"in_training": True} if result.tags.in_training else {}
        print(json.dumps({"id": result.id, "source": result.source, "tags": tags, **mark}))


def _write_csv(extras: list[str], results: Iterable["Tagged"]) -> None:
    columns = ["id", "source", "rank", "tag", "score", *extras]
    writer = csv.DictWriter(sys.stdout, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for result in results:
        rows = [
            {
                "rank": rank,
                "tag": tag.tag,
                "score": tag.score,
                "uri": tag.uri or "",
                "reasons": "; ".join(tag.reasons),
            }
            for rank, tag in enumerate(result.tags, 1)
        ]
        for row in rows or [{}]:
            cells = {"id": result.id, "source": result.source, **row}
            writer.writerow({name: disarm(str(value)) for name, value in cells.items()})
