"""The list of library formats, and how each is told from a file's first lines."""

import gzip
import re
import zlib
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from maui.documents.reading import suffix_of
from maui.libraries.entries import Format


class Kind(NamedTuple):
    home: str  # its class, which takes the text, the file's name and a separator of tags
    suffixes: tuple[str, ...]  # that always mean this format
    opening: bytes

    def parse(self, text: str, name: str, separator: str | None) -> Format:
        return resolve_name(f"maui.libraries.{self.home}")(text, name, separator)


_FEW_LINES = rb"(?:[^\r\n]{0,120}[\r\n]+){0,6}?\s*"
_XML = rb"\s*(?:<[?!][^>]*>\s*)*"
FORMATS = {
    "BibTeX": Kind(
        "bibtex:Bibtex",
        (".bib", ".bibtex"),
        rb"(?:\s|%[^\n]*\n|Scopus\s+EXPORT DATE[^\n]*)*@\w+\s*[{(]",
    ),
    "RIS": Kind("ris:Ris", (".ris",), _FEW_LINES + rb"TY  ?- "),
    "MEDLINE": Kind("tagged_lines:Medline", (".nbib",), _FEW_LINES + rb"PMID- \d"),
    "Web of Science": Kind(
        "tagged_lines:WebOfScience",
        (".ciw", ".isi"),
        rb"\s*(?:FN [^\r\n]*\s+VR \d|PT [A-Z]\s+(?:A[UF]|TI|C[AT]|B[AEF]|GP) )",
    ),
    "PubMed XML": Kind("xml_records:PubmedXml", (), _XML + rb"<Pubmed(?:Book)?Article"),
    "EndNote XML": Kind("xml_records:EndnoteXml", (), _XML + rb"<xml>\s*<records"),
    "CSL-JSON": Kind("csl_json:CslJson", (".json",), rb'\s*\[\s*\{\s*"'),
}
_OPENINGS = {name: re.compile(kind.opening) for name, kind in FORMATS.items()}
_SHEET_SUFFIXES = (".jsonl", ".csv", ".tsv", ".tab", ".xlsx", ".xls")
_SHEET_OPENING = re.compile(rb"(?:PT\t|[^\r\n]*\t(?i:abstract)[\t\r\n])")
OPENING_BYTES = 2000


def format_of(name: str, opening: bytes) -> str | None:
    """A key of FORMATS, "sheet", or None for what is one document."""
    # Every opening is ASCII, so this serves for UTF-16 and for any byte order mark.
    opening = opening.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    suffix = suffix_of(Path(name))
    if suffix in _SHEET_SUFFIXES:
        return "sheet"
    by_opening = (kind for kind, pattern in _OPENINGS.items() if pattern.match(opening))
    by_suffix = (kind for kind in FORMATS if suffix in FORMATS[kind].suffixes)
    is_sheet = _SHEET_OPENING.match(opening)
    return next(by_opening, None) or next(by_suffix, None) or ("sheet" if is_sheet else None)


def format_of_file(path: Path) -> str | None:
    opening = b""
    with suppress(OSError, EOFError, zlib.error):  # whoever reads it will say why
        if path.is_file():
            with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
                opening = file.read(OPENING_BYTES)
    return format_of(path.name, opening)


def is_library(path: Path) -> bool:
    return format_of_file(path) in FORMATS
