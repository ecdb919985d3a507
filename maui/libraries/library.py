"""A reference library: its entries, the best text of each, and a tagged copy of it."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from maui.documents.reading import SUFFIXES, suffix_of
from maui.documents.sources import Attached, Source
from maui.errors import CorpusError, EmptyCorpusError
from maui.libraries.entries import Entry, Format
from maui.libraries.spellings import tag_keys, usual_spellings
from maui.support.files import PathLike, check_output, encoding_of, read_bytes, replacing
from maui.support.messages import counted, log

MAX_BYTES = 500 * 10**6
_SUFFIXES = {".bib": "bibtex", ".bibtex": "bibtex", ".ris": "ris"}
_OPENING = re.compile(r"(?:\s|%[^\n]*\n)*(?:(?P<bibtex>@\w+\s*[{(])|(?P<ris>TY  -))")


def is_library(path: Path) -> bool:
    return _format_of(path) is not None


def _format_of(path: Path) -> str | None:
    if suffix_of(path) in _SUFFIXES or not path.is_file():
        return _SUFFIXES.get(suffix_of(path))
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        opening = _OPENING.match(file.read(2000))
    return opening and opening.lastgroup


class Library:
    """A BibTeX or RIS file. Nothing that it links to is fetched."""

    def __init__(
        self, path: PathLike, *, documents: PathLike | None = None, tag_separator: str | None = None
    ) -> None:
        self.path = Path(path)
        self._folders = [Path(folder) for folder in (documents, self.path.parent) if folder]
        data = read_bytes(self.path, MAX_BYTES)
        self._encoding = "utf-8" if data.isascii() else encoding_of(data, path)
        self.format = _format_of(self.path) or "bibtex"
        self._content = self._parse(data.decode(self._encoding, "replace"), tag_separator)
        if not self._content.entries:
            raise EmptyCorpusError(
                f"{path}: holds no BibTeX or RIS entry. Export the library again."
            )
        self.entries = dict(zip(_ids(self._content.entries), self._content.entries, strict=True))

    def _parse(self, text: str, separator: str | None) -> Format:
        if self.format == "ris":
            from maui.libraries.ris import Ris

            return Ris(text, str(self.path), separator)
        from maui.libraries.bibtex import Bibtex

        return Bibtex(text, str(self.path), separator)

    def keywords(self) -> dict[str, list[str]]:
        """Each entry's keywords, without those that Maui added."""
        self._report_guess()
        return {name: entry.keywords for name, entry in self.entries.items()}

    def links(self) -> dict[str, list[str]]:
        return {name: entry.links for name, entry in self.entries.items()}

    def sources(self) -> dict[str, Source]:
        """Each entry's attached file where it exists, else its title and abstract."""
        sources: dict[str, Source] = {}
        kinds: Counter[str] = Counter()
        for name, entry in self.entries.items():
            summary, file = f"{entry.title}\n\n{entry.abstract}".strip(), self._attachment(entry)
            sources[name] = Attached(file.absolute(), summary) if file else summary
            kinds[
                "file" if file else "abstract" if entry.abstract else "title" if summary else "none"
            ] += 1
            kinds["lost"] += not file and any(map(_local_path, entry.files))
        log.info(
            f"{self.path}: {len(sources):,} entries: {kinds['file']:,} with full text, "
            f"{kinds['abstract']:,} with an abstract, {kinds['title']:,} with a title only"
            + (f", {kinds['none']:,} with no text." if kinds["none"] else ".")
        )
        if kinds["lost"]:
            log.warning(
                f"{self.path}: found no attached file for {kinds['lost']:,} of the entries that "
                "name one. If the files are in another folder, name it with --documents."
            )
        return sources

    def write_tagged(
        self,
        path: PathLike,
        tags: Mapping[str, Iterable[str]],
        *,
        language: str = "en",
        respell: bool = True,
    ) -> None:
        """Write a copy in which each entry also has those of its tags that are new to it.

        With `respell`, a tag has one spelling throughout: the library's own, if it has one.
        """
        self.check_copy(path := Path(path))
        self._report_guess()
        given = [list(tags.get(name, ())) for name in self.entries]
        new = _new_keywords(given, list(self.entries.values()), language, respell)
        with replacing(path) as scratch:
            scratch.write_bytes(self._content.with_keywords(new).encode(self._encoding, "replace"))
        log.info(f"Wrote {path}, with {counted(sum(map(len, new)), 'new keyword')}.")

    def check_copy(self, path: Path) -> None:
        check_output(path, [self.path])
        if _SUFFIXES.get(path.suffix.lower(), self.format) != self.format:
            raise CorpusError(
                f"{path}: a tagged copy keeps the format of {self.path}. Use its extension."
            )

    def _report_guess(self) -> None:
        if self._content.guessed_spaces:
            log.warning(
                f"{self.path}: its keywords seem to be separated by spaces. "
                "If not, use --tag-separator."
            )

    def _attachment(self, entry: Entry) -> Path | None:
        written = [path for path in map(_local_path, entry.files) if path and path.suffix]
        written.sort(key=lambda path: path.suffix.lower() != ".pdf")
        for path in written:
            # Mendeley drops the leading slash. And a library that has moved keeps its old paths,
            # so look beside it for their last parts: Zotero's storage/KEY/name.pdf.
            tails = [path.parts[-n:] for n in (3, 2, 1) if n < len(path.parts)]
            places = [*(folder / path for folder in self._folders), Path("/", path)]
            places += [folder.joinpath(*tail) for folder in self._folders for tail in tails]
            for file in places:
                if suffix_of(file) in SUFFIXES and os.path.isfile(file):  # noqa: PTH113 - never raises
                    return file
        return None


def _local_path(link: str) -> PurePosixPath | None:
    if link.startswith("file:"):
        link = unquote(urlsplit(link).path)
    return None if "://" in link else PurePosixPath(link.replace("\\", "/"))


def _ids(entries: list[Entry]) -> list[str]:
    """The citation key; or, where it is empty or was used before, a number added to it."""
    taken = {entry.key for entry in entries}
    ids: dict[str, None] = {}
    for number, entry in enumerate(entries, 1):
        name = entry.key
        if not name or name in ids:
            name = f"{name or 'entry'}#{number}"
            while name in taken:
                name += "+"
        ids[name] = None
    return list(ids)


def _new_keywords(
    given: list[list[str]], entries: list[Entry], language: str, respell: bool
) -> list[list[str]]:
    kinds = ([entry.keywords for entry in entries], [entry.added for entry in entries], given)
    sources = [list(chain.from_iterable(lists)) for lists in kinds]
    key = tag_keys(chain.from_iterable(sources), language)
    usual = usual_spellings(sources, key) if respell else {}
    new = []
    for tags, entry in zip(given, entries, strict=True):
        known = {key[keyword] for keyword in (*entry.keywords, *entry.added)}
        fresh = (usual.get(key[tag], tag) for tag in tags if key[tag] not in known)
        new.append(list(dict.fromkeys(fresh)))
    return new
