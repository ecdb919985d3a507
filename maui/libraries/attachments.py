"""Find the files that a library's entries name. Nothing is fetched."""

import os
import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from maui.documents.reading import SUFFIXES, suffix_of


class Attachments:
    def __init__(self, library: Path, documents: Path | None, declared: Sequence[str]) -> None:
        """`declared` are the folders that the library itself names."""
        beside = library.parent
        self._folders = [*filter(None, [documents]), beside]
        self._folders += [beside / folder.replace("\\", "/") for folder in declared]
        # EndNote keeps the files of X.enl in X.Data/PDF, and Zotero exports them to PDF.
        for folder in list(self._folders):
            self._folders += filter(
                Path.is_dir, [*sorted(folder.glob("*.Data/PDF")), folder / "PDF"]
            )

    def found(self, links: Sequence[str]) -> list[Path]:
        """The files that exist, any PDF first."""
        written = [path for path in map(local_path, links) if path and path.suffix]
        written.sort(key=lambda path: path.suffix.lower() != ".pdf")
        return list(filter(None, map(self._place, written)))

    def readable(self, links: Sequence[str]) -> Path | None:
        return next((file for file in self.found(links) if suffix_of(file) in SUFFIXES), None)

    def _place(self, path: PurePosixPath) -> Path | None:
        # Mendeley drops the leading slash. And a library that has moved keeps its old paths,
        # so look beside it for their last parts: Zotero's storage/KEY/name.pdf.
        tails = [path.parts[-n:] for n in (3, 2, 1) if n < len(path.parts)]
        places = [*(folder / path for folder in self._folders), Path("/", path)]
        places += [folder.joinpath(*tail) for folder in self._folders for tail in tails]
        return next((file for file in places if os.path.isfile(file)), None)  # noqa: PTH113 - never raises


def local_path(link: str) -> PurePosixPath | None:
    if link.startswith("file:"):
        link = re.sub(r"^/(?=[A-Za-z]:)", "", unquote(urlsplit(link).path))  # file:///C:/
    link = link.removeprefix("internal-pdf://")
    return None if "://" in link else PurePosixPath(link.replace("\\", "/"))
