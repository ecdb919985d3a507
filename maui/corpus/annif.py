"""Annif's corpus formats, as the rows of a sheet."""

import io
import re
from collections.abc import Iterator

from maui.corpus.rows import NumberedRows, Row
from maui.vocabulary.concepts import URI

_SHORT_TEXT = re.compile(rf"[^\t]*\t *(?:(?:{URI.pattern})\s*)+")
_SAMPLE_LINES = 20


def short_text_rows(text: str) -> NumberedRows | None:
    """None unless its lines are like `text<TAB><uri> <uri>`, with no header."""
    lines = [line for line in text[:100_000].splitlines() if line.strip()][:_SAMPLE_LINES]
    fits = [bool(_SHORT_TEXT.fullmatch(line)) for line in lines]
    if 2 * sum(fits) >= len(fits) > 0 and (fits[0] or "\t" not in lines[0].strip()):
        return _short_texts(text)
    return None


def _short_texts(text: str) -> Iterator[tuple[int, Row]]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.strip():
            words, _, uris = line.rstrip("\n").partition("\t")
            yield number, {"text": words, "subject_uris": uris}


def with_our_names(rows: NumberedRows) -> Iterator[tuple[int, Row]]:
    """Rename Annif's columns. A document with no text is read by its metadata."""
    for number, row in rows:
        if "tags" not in row and ("subject_uris" in row or isinstance(row.get("subjects"), list)):
            uris = str(row.get("subject_uris") or "").split()
            row = row | {"tags": row.get("subjects") if "subject_uris" not in row else uris}
        if "id" not in row and "document_id" in row:
            row = row | {"id": row["document_id"] or str(number)}
        if isinstance(metadata := row.get("metadata"), dict) and not row.get("text"):
            row = row | {"text": "\n\n".join(map(str, metadata.values()))}
        yield number, row
