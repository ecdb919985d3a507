"""From the paths that a user names to the documents to tag."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from maui.documents import find_documents, parse_document
from maui.documents.reading import MAX_BYTES, suffix_of
from maui.documents.sources import Source
from maui.errors import CorpusError, DocumentError, MauiError
from maui.libraries.copies import encoded, write_copy
from maui.libraries.entries import ADDED, Columns
from maui.libraries.formats import OPENING_BYTES, format_of, format_of_file
from maui.support.files import PathLike
from maui.support.messages import listed

if TYPE_CHECKING:
    from maui.libraries.library import Library
    from maui.libraries.sheet import Sheet

STDIN = "-"
_MAY_HIDE_RECORDS = (".txt", ".text", ".xml", "")


class Pending(NamedTuple):
    id: str
    source: str
    content: Source | MauiError  # an error, if it cannot be read
    is_part: bool = False  # of a library or a sheet
    links: Sequence[str] = ()
    title: str = ""


class Inputs:
    """Each file is a document, or each of its records is. One that is unfit becomes an error."""

    def __init__(
        self,
        paths: Iterable[PathLike],
        *,
        documents: PathLike | None = None,
        columns: Columns | None = None,
        tag_separator: str | None = None,
    ) -> None:
        paths = [paths] if isinstance(paths, str | Path) else list(paths)
        self._documents, self._columns, self._separator = documents, columns or {}, tag_separator
        self._found, self._named = find_documents(paths), set(map(Path, paths))
        if not self._found:
            raise DocumentError(
                f"{listed(paths)}: no documents found. Name files, or a folder of them."
            )
        self.pending: list[Pending] = []
        self._libraries: list[Library] = []
        self._sheets: list[tuple[Sheet, Mapping[int, str], Sequence[Path]]] = []
        for name, path in self._found.items():
            try:
                self.pending += self._documents_in(name, path)
            except MauiError as error:
                self.pending.append(Pending(name, str(path), error))

    def files(self) -> list[Path]:
        """All that are named, directly or by a library or a sheet. No output may replace one."""
        attached = (file for library in self._libraries for file in library.files())
        return [*self._found.values(), *attached, *(f for *_, own in self._sheets for f in own)]

    def write_tagged(
        self, path: Path, tags: Mapping[str, Sequence[str]], *, language: str, respell: bool
    ) -> None:
        """Write a copy of the one library or sheet."""
        for library in self._libraries:
            library.write_tagged(path, tags, language=language, respell=respell)
        for sheet, lines, _ in self._sheets:
            column = {number: tags.get(document, ()) for number, document in lines.items()}
            write_copy(
                path, encoded(sheet.with_columns({ADDED: column}), sheet.encoding, sheet.path)
            )

    def _documents_in(self, name: str, path: Path) -> list[Pending]:
        data = None
        if str(path) == STDIN:
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
            if not format_of("", data[:OPENING_BYTES]):
                return [Pending(name, STDIN, parse_document(data, "standard input"))]
        elif path not in self._named and not os.path.isfile(path):  # noqa: PTH113 - never raises
            raise DocumentError(
                f"{path}: a folder that cannot be listed, a broken link, a pipe or a device."
            )
        elif not (
            (path in self._named or suffix_of(path) in _MAY_HIDE_RECORDS) and format_of_file(path)
        ):
            return [Pending(name, str(path), path)]
        return self._records_in(name, path, data)

    def _records_in(self, name: str, path: Path, data: bytes | None) -> list[Pending]:
        from maui.corpus.records import open_records
        from maui.libraries.library import Library

        records: Library | Sheet
        if data is None:
            records = open_records(path, self._documents, self._columns, self._separator)
        else:
            records = Library(
                path,
                documents=self._documents,
                columns=self._columns,
                tag_separator=self._separator,
                content=data,
            )
        links: Mapping[str, Sequence[str]]
        titles = records.titles() if isinstance(records, Library) else {}
        if isinstance(records, Library):
            self._libraries.append(records)
            sources, links, problems = records.sources(), records.links(), records.problems
        else:
            sources, links = self._rows(records)
            problems = [f"{path}, line {line}: {fault}." for line, fault in records.broken]
        prefix = f"{name}/" if len(self._found) > 1 else ""
        return [
            *(Pending(name, str(path), CorpusError(problem), True) for problem in problems),
            *(
                Pending(prefix + k, str(path), s, True, links.get(k, ()), titles.get(k, ""))
                for k, s in sources.items()
            ),
        ]

    def _rows(self, sheet: Sheet) -> tuple[dict[str, Source], Mapping[str, Sequence[str]]]:
        from maui.corpus.sheets import parse_sheet

        if not sheet.rows:
            sheet.require_whole()
        folder = Path(self._documents or sheet.path.parent)
        rows = parse_sheet(sheet.rows, sheet.path, folder, self._columns, "", tagged=False)
        self._sheets.append((sheet, rows.lines, rows.files))
        return {name: rows.sources.get(name, "") for name in rows.lines.values()}, rows.links
