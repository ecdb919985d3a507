"""Read a document's text, whatever its format. Each format's library is imported on first use."""

import re
from pathlib import Path

from maui.documents.paper import Paper
from maui.errors import DocumentError, MauiError
from maui.support.files import PathLike, decode, read_bytes
from maui.text.words import MAX_CHARACTERS

MAX_BYTES = 500 * 10**6

_PLAIN = (".txt", ".text", "")
_FORMATS = {
    **dict.fromkeys([".pdf"], "pdf"),
    **dict.fromkeys([".docx"], "docx"),
    **dict.fromkeys([".xml", ".nxml", ".jats", ".tei"], "xml"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **dict.fromkeys([".tex", ".latex", ".ltx"], "latex"),
    **dict.fromkeys([".md", ".markdown", ".rmd", ".qmd"], "markdown"),
    **dict.fromkeys(_PLAIN, "text"),
}
SUFFIXES = frozenset(_FORMATS)

# What a file starts with counts for more than its name.
_SIGNATURES = {
    "pdf": rb"(?s:.{0,1000}?)%PDF-\d\.\d\s*[%\d]|%PDF-",
    "docx": rb"PK\x03\x04",
    "html": rb"(?i:\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype\s+)?html\b)",
    "xml": rb"\s*<(?:\?xml|!DOCTYPE|TEI\b|article[^>]*>\s*<front)",
    "unknown": rb"\{\\rtf|%!PS|\xd0\xcf\x11\xe0|AT&TFORM",
}
_SIGNATURE = re.compile(
    b"|".join(b"(?P<%b>%b)" % (name.encode(), s) for name, s in _SIGNATURES.items())
)
_KNOWN = "PDF, JATS or TEI XML, HTML, DOCX, LaTeX, Markdown or plain text"


def suffix_of(path: Path) -> str:
    """The extension that tells the format: .txt for both a.TXT and a.txt.gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def stem_of(path: Path) -> str:
    return Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem


def read_document(path: PathLike) -> str:
    """The text of a file. Spans index this text, which for plain text is the file's own."""
    path = Path(path)
    return parse_document(read_bytes(path, MAX_BYTES), str(path), folder=path.parent)


def parse_document(data: bytes, name: str, *, folder: Path | None = None) -> str:
    """The text of a file's content. LaTeX may include other files only from `folder`."""
    signature = _SIGNATURE.match(data[:2000].removeprefix(b"\xef\xbb\xbf"))
    kind = signature.lastgroup if signature else _FORMATS.get(suffix_of(Path(name)), "text")
    if kind == "text" and re.match(rb"(?:\s|%.*\n)*\\documentclass", data[:2000]):
        kind = "latex"
    if kind == "unknown" or (kind in ("pdf", "docx") and not signature):
        cause = "an unknown format" if signature else f"not a {kind.upper()} file, despite its name"
        raise DocumentError(f"{name}: {cause}. Save it as {_KNOWN}.")
    try:
        text = (
            _as_text(data, name)
            if kind == "text"
            else _as_paper(str(kind), data, name, folder).text()
        )
    except MauiError:
        raise
    except Exception as error:  # a format's library may trip over anything, and others still wait
        raise DocumentError(
            f"{name}: cannot be read ({type(error).__name__}). Save it again, or as plain text."
        ) from error
    if len(text) > MAX_CHARACTERS:
        raise _too_long(name)
    return text


def _as_text(data: bytes, name: str) -> str:
    if len(data) > 4 * MAX_CHARACTERS:
        raise _too_long(name)
    try:
        return decode(data, name)
    except DocumentError:
        raise DocumentError(
            f"{name}: a binary file in an unknown format. Save it as {_KNOWN}."
        ) from None


def _as_source(data: bytes, name: str) -> str:
    """Text to parse, whose offsets need not be kept."""
    return re.sub(r"\r\n?", "\n", _as_text(data, name)).replace("\N{NO-BREAK SPACE}", " ")


def _too_long(name: str) -> DocumentError:
    return DocumentError(
        f"{name}: longer than the limit of {MAX_CHARACTERS:,} characters. Split it."
    )


def _as_paper(kind: str, data: bytes, name: str, folder: Path | None) -> Paper:
    match kind:
        case "pdf":
            from maui.documents.pdf import read_pdf

            return read_pdf(data, name)
        case "docx":
            from maui.documents.office import read_docx

            return read_docx(data, name)
        case "xml":
            from maui.documents.publisher_xml import read_publisher_xml

            return read_publisher_xml(data, name)
        case "html":
            from maui.documents.web_page import read_web_page

            return read_web_page(_as_source(data, name))
        case "latex":
            from maui.documents.latex import read_latex

            return read_latex(_as_source(data, name), name, folder)
        case _:
            from maui.documents.markdown import read_markdown

            return read_markdown(_as_source(data, name), name)
