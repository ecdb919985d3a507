"""A library or an export: its entries, the best text of each, and a tagged copy of it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain
from pathlib import Path

from maui.documents.sources import Attached, Source
from maui.errors import CorpusError, EmptyCorpusError
from maui.libraries.attachments import Attachments, local_path
from maui.libraries.cleaning import clean_entry, own_keywords
from maui.libraries.columns import chosen_layout, named_columns
from maui.libraries.copies import check_copy, encoded, write_copy
from maui.libraries.entries import ACCEPTED, Addition, Columns, Entry, Links
from maui.libraries.export_sheet import LANDMARKS, ExportSheet
from maui.libraries.formats import FORMATS, OPENING_BYTES, format_of
from maui.libraries.sheet import Sheet
from maui.libraries.spellings import confirmed, new_keywords
from maui.support.files import PathLike, check_output, decode_records, read_bytes
from maui.support.messages import log, printable

MAX_BYTES = 500 * 10**6


class Library:
    """A file of records, in any format that Maui reads. Nothing that it links to is fetched."""

    def __init__(
        self,
        path: PathLike,
        *,
        documents: PathLike | None = None,
        tag_separator: str | None = None,
        columns: Columns | None = None,
        content: bytes | Sheet | None = None,
    ) -> None:
        """`content` is the file's, if it has been read already."""
        self.path, named = Path(path), named_columns(columns or {})
        content = read_bytes(self.path, MAX_BYTES) if content is None else content
        self.format = "sheet"
        if isinstance(content, bytes):
            self.format = format_of(self.path.name, content[:OPENING_BYTES]) or "BibTeX"
        if isinstance(content, bytes) and self.format != "sheet":
            text, self._encoding = decode_records(content, path)
            self._file = FORMATS[self.format].parse(text, str(path), tag_separator)
        else:
            if isinstance(content, bytes):
                content = Sheet(self.path, [*LANDMARKS, *chain(*named.values())], content)
            self._file, self._encoding = ExportSheet(content, tag_separator), content.encoding

        self.problems = [f"{path}, line {line}: {fault}." for line, fault in self._file.broken]
        if not self._file.records:
            if self.problems:
                raise CorpusError(self.problems[0])
            raise EmptyCorpusError(f"{path}: holds no records. Export it again.")
        self._layout, self._named = chosen_layout(self._file, named, path)
        texts = [clean_entry(self._file, r, self._layout, self._named) for r in self._file.records]
        self._texts = dict(zip(_ids(texts), texts, strict=True))
        self._attachments = Attachments(
            self.path, Path(documents) if documents else None, self._file.folders()
        )

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """By id. Keywords are read only here, so that a doubt about them never stops tagging."""
        return {
            name: entry._replace(keywords=own_keywords(self._file, record, self._named, entry))
            for (name, entry), record in zip(self._texts.items(), self._file.records, strict=True)
        }

    def keywords(self) -> dict[str, list[str]]:
        """Each entry's keywords, without those that Maui added."""
        return {name: entry.keywords for name, entry in self.entries.items()}

    def titles(self) -> dict[str, str]:
        return {name: entry.title for name, entry in self._texts.items()}

    def summaries(self) -> dict[str, str]:
        """Each entry's title and abstract."""
        return {name: entry.summary for name, entry in self._texts.items()}

    def links(self) -> dict[str, Links]:
        return {name: entry.links for name, entry in self._texts.items()}

    def files(self) -> list[Path]:
        """Every file that its entries name, and that exists."""
        return [file for e in self._texts.values() for file in self._attachments.found(e.files)]

    def sources(self) -> dict[str, Source]:
        """Each entry's attached file where it exists, else its title and abstract."""
        sources: dict[str, Source] = {}
        kinds: Counter[str] = Counter()
        for name, entry in self._texts.items():
            summary, file = entry.summary, self._attachments.readable(entry.files)
            sources[name] = Attached(file.absolute(), summary) if file else summary
            kind = "abstract" if entry.abstract else "title" if summary else "none"
            kinds["file" if file else kind] += 1
            kinds["lost"] += not file and any(local_path(link) for link in entry.files if link)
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

    def tagged(
        self, tags: Mapping[str, Iterable[str]], *, language: str = "en", respell: bool = True
    ) -> bytes:
        """A copy in which each entry also has those of its `tags` that are new to it.

        They are marked as Maui's. With `respell`, a tag has one spelling throughout: the library's
        own, if it has one.
        """
        return self._copy(self._additions(tags, {}, language, respell))

    def reviewed(
        self,
        accepted: Mapping[str, Sequence[str]],
        typed: Mapping[str, Sequence[str]],
        language: str,
    ) -> bytes:
        """The same for a person's tags. Those that Maui suggested are marked as accepted."""
        additions = self._additions(accepted, typed, language, respell=False)
        chosen = [[*accepted.get(name, ()), *typed.get(name, ())] for name in self._texts]
        earlier = confirmed(list(self._texts.values()), chosen, language)
        return self._copy(
            [
                Addition(new.keywords, [*new.suggested, *old], ACCEPTED)
                for new, old in zip(additions, earlier, strict=True)
            ]
        )

    def _additions(
        self,
        suggested: Mapping[str, Iterable[str]],
        typed: Mapping[str, Iterable[str]],
        language: str,
        respell: bool,
    ) -> list[Addition]:
        entries = self._texts
        with suppress(CorpusError):  # a doubt about a sheet's own tags costs only their spellings
            entries = self.entries
        if not self._file.MARKS_KEYWORDS:  # its new column stands by itself, so it gets every tag
            known: list[list[str]] = [[] for _ in entries]
        else:
            known = [[*e.keywords, *e.added, *e.accepted] for e in entries.values()]
        ours, theirs = [
            [[_as_keyword(tag) for tag in lists.get(name, ())] for name in entries]
            for lists in (suggested, typed)
        ]
        return new_keywords(ours, theirs, known, list(entries.values()), language, respell)

    def _copy(self, additions: list[Addition]) -> bytes:
        return encoded(self._file.with_keywords(additions), self._encoding, self.path)

    def write_tagged(
        self,
        path: PathLike,
        tags: Mapping[str, Iterable[str]],
        *,
        language: str = "en",
        respell: bool = True,
    ) -> None:
        check_copy(self.path, Path(path))
        check_output(Path(path), self.files() if Path(path).exists() else ())
        write_copy(Path(path), self.tagged(tags, language=language, respell=respell))


def _as_keyword(tag: str) -> str:
    """Every format takes a semicolon or a line's end for the end of a keyword."""
    return printable(" ".join(tag.replace(";", " ").split())).strip(", ")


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
