"""Write a tagged copy of a library or a sheet."""

import gzip
from pathlib import Path

from maui.documents.reading import suffix_of
from maui.errors import CorpusError
from maui.libraries.formats import FORMATS, format_of_file
from maui.support.files import check_output, replacing
from maui.support.messages import log


def copy_suffix(original: Path) -> str:
    return ".xlsx" if (suffix := suffix_of(original)) == ".xls" else suffix


def check_copy(original: Path, copy: Path) -> None:
    check_output(copy, [original])
    kind = FORMATS.get(format_of_file(original) or "")
    if suffix_of(copy) not in (copy_suffix(original), *(kind.suffixes if kind else ())):
        raise CorpusError(
            f"{copy}: a tagged copy keeps the format of {original}. End its name in "
            f"{copy_suffix(original) or 'the same way'}."
        )


def encoded(content: str | bytes, encoding: str, original: Path) -> bytes:
    """In the original's encoding, if that has all the letters."""
    if isinstance(content, bytes):
        return content
    try:
        return content.encode(encoding)
    except UnicodeEncodeError:
        if content.lstrip().startswith("<"):
            return content.encode(encoding, "xmlcharrefreplace")
        log.warning(f"{original}: its copy is in UTF-8, since {encoding} cannot spell every tag.")
        return content.encode("utf-8", "backslashreplace")


def write_copy(path: Path, content: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(gzip.compress(content) if path.suffix.lower() == ".gz" else content)
    log.info(f"Wrote {path}.")
