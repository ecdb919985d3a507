"""Where `maui tag` puts its results, and in what format."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Option

from maui.support.files import check_output

if TYPE_CHECKING:
    from maui import Tagger
    from maui.runs.destinations import Writer
    from maui.runs.inputs import Inputs
    from maui.runs.journal import Journal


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
    copy: Annotated[
        bool, Option("--copy", help="Make -o a copy of the sheet or export, with the tags added.")
    ] = False
    resume: Annotated[
        bool, Option("--resume", help="Finish an interrupted run with the same -o.")
    ] = False

    def __post_init__(self) -> None:
        if self.resume and not self.output:
            raise BadParameter("--resume needs the -o of the interrupted run.")
        if self.copy and not self.output:
            raise BadParameter("--copy needs the name of the copy, in -o.")
        if self.format is Format.MAUI and not self.output:
            raise BadParameter(
                "--format maui writes a file for each document. Name a folder with -o."
            )

    @property
    def _suffix(self) -> str:
        return self.output.suffix.lower() if self.output else ""

    @property
    def shows_spans(self) -> bool:
        return (self.format or _FORMAT_OF_SUFFIX.get(self._suffix)) is Format.JSONL

    def protect(self, inputs: Callable[[], list[Path]]) -> None:
        if self.output and self.format is not Format.MAUI:
            check_output(self.output, inputs() if self.output.exists() else ())

    def writer(
        self, paths: list[Path], inputs: "Inputs", tagger: "Tagger", explain: bool
    ) -> "Writer":
        from maui.libraries.copies import check_copy
        from maui.libraries.formats import format_of_file
        from maui.runs import destinations
        from maui.runs.java_maui import write_maui_files

        output, suffix = self.output, self._suffix
        if output and self.format is Format.MAUI:
            return partial(write_maui_files, folder=output)
        if output and (self.copy or suffix in (".bib", ".ris")):
            if self.format or len(paths) > 1 or not format_of_file(paths[0]):
                raise BadParameter(
                    f"{output} is a tagged copy: name one library or sheet, and no --format."
                )
            check_copy(paths[0], output)
            return partial(destinations.write_copy, inputs, output, tagger)

        shown = {"uri": tagger.model.knowledge.vocabulary, "reasons": explain}
        extras = [name for name, wanted in shown.items() if wanted]
        printers: dict[Format | None, Writer] = {
            Format.TABLE: destinations.print_plain,
            Format.JSONL: destinations.print_jsonl,
            Format.CSV: partial(destinations.print_csv, extras),
        }
        printer = printers.get(self.format or _FORMAT_OF_SUFFIX.get(suffix))
        if printer is None:
            raise BadParameter(
                f"cannot write {suffix}. Use .jsonl, .csv or .txt, a --format, or --copy."
            )
        return partial(destinations.print_into, output, printer) if output else printer

    def journal(self, job: object) -> "Journal | None":
        from maui.runs.journal import Journal

        if self.output is None or self.output.is_fifo() or self.output.is_char_device():
            return None
        return Journal(self.output, job, resume=self.resume)
