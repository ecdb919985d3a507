"""Where `maui tag` puts its results, and in what format."""

import csv
import json
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Option

import maui
from maui.cli.terminal import printable
from maui.files import check_output, replacing
from maui.spreadsheets import disarm

if TYPE_CHECKING:
    from maui import Tagger
    from maui.batch import Tagged
    from maui.journal import Journal

Writer = Callable[[Iterable["Tagged"]], None]


class Format(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"
    CSV = "csv"
    MAUI = "maui"


_FORMAT_OF_SUFFIX = {
    "": Format.TABLE,
    ".txt": Format.TABLE,
    ".jsonl": Format.JSONL,
    ".csv": Format.CSV,
}


@dataclass(frozen=True)
class Destination:
    format: Annotated[
        Format | None, Option(help="A table, unless the output's name ends in .jsonl or .csv.")
    ] = None
    output: Annotated[
        Path | None,
        Option(
            "-o",
            "--output",
            metavar="FILE",
            help="Write here; to a .bib or .ris, a tagged copy of the library.",
        ),
    ] = None
    resume: Annotated[
        bool, Option("--resume", help="Finish an interrupted run with the same -o.")
    ] = False

    def __post_init__(self) -> None:
        if self.resume and not self.output:
            raise BadParameter("--resume needs the -o of the interrupted run.")
        if self.format is Format.MAUI and not self.output:
            raise BadParameter(
                "--format maui writes a file for each document. Name a folder with -o."
            )

    def protect(self, inputs: list[Path]) -> None:
        """Refuse to write over an input, or over a document in an input's folder."""
        from maui.documents import SUFFIXES

        if (output := self.output) and self.format is not Format.MAUI:
            inside = any(path.resolve() in output.resolve().parents for path in inputs)
            check_output(
                output, [output] if inside and output.suffix.lower() in SUFFIXES else inputs
            )

    def writer(
        self, paths: list[Path], tagger: "Tagger", explain: bool, tag_separator: str | None
    ) -> Writer:
        from maui.java_maui import write_maui_files
        from maui.libraries import is_library

        output, suffix = self.output, self.output.suffix.lower() if self.output else ""
        if output and self.format is Format.MAUI:
            return partial(write_maui_files, folder=output)
        if output and suffix in (".bib", ".ris"):
            if self.format or len(paths) > 1 or not is_library(paths[0]):
                raise BadParameter(f"{output} is a tagged copy: name one library, and no --format.")
            library = maui.Library(paths[0], tag_separator=tag_separator)
            library.check_copy(output)
            return partial(_write_library, library, output, tagger.model.language)

        extras = ["uri"] * bool(tagger.model.knowledge.vocabulary) + ["reasons"] * explain
        printers: dict[Format | None, Writer] = {
            Format.TABLE: _print_table,
            Format.JSONL: _print_jsonl,
            Format.CSV: partial(_print_csv, extras),
        }
        printer = printers.get(self.format or _FORMAT_OF_SUFFIX.get(suffix))
        if printer is None:
            raise BadParameter(
                f"cannot write {suffix}. Use .jsonl, .csv or .txt, or name a --format."
            )
        return partial(_print_into, output, printer) if output else printer

    def journal(self, job: object) -> "Journal | None":
        from maui.journal import Journal

        if self.output is None or self.output.is_fifo() or self.output.is_char_device():
            return None
        return Journal(self.output, job, resume=self.resume)


def _write_library(
    library: "maui.Library", output: Path, language: str, results: Iterable["Tagged"]
) -> None:
    tags = {result.id: [tag.tag for tag in result.tags] for result in results}
    library.write_tagged(output, tags, language=language)


def _print_into(output: Path, printer: Writer, results: Iterable["Tagged"]) -> None:
    with (
        replacing(output) as scratch,
        scratch.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file,
        redirect_stdout(file),
    ):
        printer(results)


def _print_table(results: Iterable["Tagged"]) -> None:
    for place, result in enumerate(results):
        note = "  (the model was trained on this document)" if result.tags.in_training else ""
        lines = [] if result.tags else ["  no tags"]
        for tag in result.tags:
            lines += [
                f"  {tag.score:.2f}  {tag.tag}" + (f"  <{tag.uri}>" if tag.uri else ""),
                *(f"          - {why}" for why in tag.reasons),
            ]
        print("\n" * bool(place) + "\n".join(map(printable, [result.id + note, *lines])))


def _print_jsonl(results: Iterable["Tagged"]) -> None:
    for result in results:
        tags = [tag.as_dict() for tag in result.tags]
        mark = {"in_training": True} if result.tags.in_training else {}
        print(json.dumps({"id": result.id, "source": result.source, "tags": tags, **mark}))


def _print_csv(extras: list[str], results: Iterable["Tagged"]) -> None:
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
