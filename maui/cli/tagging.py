"""maui tag"""

import csv
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

import maui
from maui.cli.terminal import complain, printable
from maui.files import check_output, replacing
from maui.spreadsheets import disarm

if TYPE_CHECKING:
    from maui.batch import Tagged


class Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"


def tag(
    paths: Annotated[
        list[Path], Argument(metavar="PATH...", help="Files, folders, or - for standard input.")
    ],
    model: Annotated[
        str,
        Option("-m", "--model", metavar="MODEL", help="A model file, or a bundled model's name."),
    ] = "tags",
    k: Annotated[int, Option("-k", min=1, metavar="N", help="Tags for each document.")] = 5,
    min_score: Annotated[
        float, Option(min=0, max=1, metavar="S", help="Leave out tags that score less.")
    ] = 0.0,
    explain: Annotated[bool, Option("--explain", help="Say why each tag was chosen.")] = False,
    format: Annotated[
        Format | None, Option(help="A table, unless the output's name ends in .jsonl or .csv.")
    ] = None,
    output: Annotated[
        Path | None, Option("-o", "--output", metavar="FILE", help="Write to this file.")
    ] = None,
) -> None:
    """Tag documents."""
    tagger = maui.Tagger.load(model)
    if output:
        _protect_inputs(output, [*paths, Path(model)])
        format = format or next((f for f in Format if output.suffix.lower() == f".{f}"), None)
    failures = []

    def readable(results: Iterable["Tagged"]) -> Iterator["Tagged"]:
        for result in results:
            if result.error:
                complain(result.error)
                failures.append(result.id)
            else:
                yield result

    results = readable(maui.tag_files(tagger, paths, k, min_score=min_score, explain=explain))
    if first := next(results, None):  # with nothing to write, an earlier output is left alone
        with _written_to(output):
            _WRITERS[format or Format.TABLE](chain([first], results), explain)
    if failures:
        raise typer.Exit(1)


def _protect_inputs(output: Path, paths: list[Path]) -> None:
    from maui.documents import SUFFIXES

    is_document = output.suffix.lower() in SUFFIXES
    inside = is_document and any(path.resolve() in output.resolve().parents for path in paths)
    check_output(output, [output] if inside else paths)


@contextmanager
def _written_to(output: Path | None) -> Iterator[None]:
    if output is None:
        yield
        return
    with (
        replacing(output) as scratch,
        scratch.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file,
        redirect_stdout(file),
    ):
        yield


def _write_table(results: Iterable["Tagged"], explain: bool) -> None:
    for place, result in enumerate(results):
        note = "  (the model was trained on this document)" if result.tags.in_training else ""
        lines = [] if result.tags else ["  no tags"]
        for tag in result.tags:
            lines += [
                f"  {tag.score:.2f}  {tag.tag}",
                *(f"          - {why}" for why in tag.reasons),
            ]
        print("\n" * bool(place) + "\n".join(map(printable, [result.id + note, *lines])))


def _write_jsonl(results: Iterable["Tagged"], explain: bool) -> None:
    for result in results:
        tags = [tag.as_dict() for tag in result.tags]
        mark = {"in_training": True} if result.tags.in_training else {}
        print(json.dumps({"id": result.id, "source": result.source, "tags": tags, **mark}))


def _write_csv(results: Iterable["Tagged"], explain: bool) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["id", "source", "rank", "tag", "score", *["reasons"] * explain])
    for result in results:
        rows = [
            [str(rank), tag.tag, str(tag.score), *["; ".join(tag.reasons)] * explain]
            for rank, tag in enumerate(result.tags, 1)
        ]
        for row in rows or [[""] * (3 + explain)]:
            writer.writerow(map(disarm, [result.id, result.source, *row]))


_WRITERS = {Format.TABLE: _write_table, Format.JSONL: _write_jsonl, Format.CSV: _write_csv}
