"""Read Word documents, and guard against zip files that unpack to a great size."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from maui.documents.paper import Paper
from maui.errors import DocumentError

MAX_UNPACKED_BYTES = 500 * 10**6
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FOR_OLD_READERS = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_SYMBOLS = {f"{_WORD}tab": "\t", f"{_WORD}br": "\n", f"{_WORD}noBreakHyphen": "-"}
_SKIPPED_STYLES = ("bibliography", "endnotebibliography", "toc", "sourcecode", "author", "date")


@contextmanager
def office_file(data: bytes, name: object, main_part: str) -> Iterator[io.BytesIO]:
    """Yield the file to read, and turn whatever its reader trips over into a plain error."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile stops reading a member at its declared size, so that size can be trusted.
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise DocumentError(
                    f"{name}: unpacks to more than the limit of "
                    f"{MAX_UNPACKED_BYTES // 10**6} MB. Split it."
                )
            if not any(member.startswith(main_part) for member in archive.namelist()):
                raise DocumentError(
                    f"{name}: a zip archive in an unknown format. Unpack it, or save a document "
                    "as .docx or PDF, and a sheet as .xlsx or CSV."
                )
        yield io.BytesIO(data)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        ValueError,
        SyntaxError,
        RuntimeError,
        OSError,
    ):
        raise DocumentError(f"{name}: a broken archive. Download or save it again.") from None


def read_docx(data: bytes, name: str) -> Paper:
    import docx

    parts: dict[str, list[str]] = {"title": [], "abstract": [], "body": []}
    with office_file(data, name, "word/") as file:
        # The paragraphs' own `text` leaves out tracked insertions and content controls.
        body_element = docx.Document(file).element.body
        for twin in list(body_element.iter(_FOR_OLD_READERS, f"{_WORD}moveFrom")):
            twin.getparent().remove(twin)
        for paragraph in body_element.iter(f"{_WORD}p"):
            style = (paragraph.style or "").lower()
            if not style.startswith(_SKIPPED_STYLES):
                # A text box's paragraphs lie inside another, and come in their own turn.
                runs = (
                    run
                    for run in paragraph.iter(f"{_WORD}t", *_SYMBOLS)
                    if next(run.iterancestors(f"{_WORD}p")) is paragraph
                )
                text = "".join(_SYMBOLS.get(run.tag) or run.text or "" for run in runs)
                parts.get(style, parts["body"]).append(text)
    body, title, abstract = (
        "\n\n".join(filter(None, parts[p])) for p in ("body", "title", "abstract")
    )
    return Paper(body, title, abstract)
