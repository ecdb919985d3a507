"""The columns of Annif's corpora, and of keyphrase benchmarks, under our names."""

import re
from collections.abc import Sequence

from maui.libraries.sheet import Row
from maui.libraries.tag_cells import as_list

_KEYPHRASES = ("keyphrases", "extractive_keyphrases", "abstractive_keyphrases")
_TOKENS = ("document", "tokens")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}


def with_our_names(number: int, row: Row) -> Row:
    """A document with no text is read by its metadata."""
    if "tags" not in row and "subject_uris" in row:
        row = row | {"tags": str(row["subject_uris"] or "").split()}
    elif "tags" not in row and isinstance(row.get("subjects"), list):
        row = row | {"tags": row["subjects"]}
    if "id" not in row and "document_id" in row:
        row = row | {"id": row["document_id"] or str(number)}
    if isinstance(metadata := row.get("metadata"), dict) and not row.get("text"):
        row = row | {"text": "\n\n".join(map(str, metadata.values()))}
    if "tags" not in row and (parts := [row[name] for name in _KEYPHRASES if name in row]):
        lists = list(map(as_list, parts))
        row = row | {"tags": parts[0] if None in lists else [t for own in lists for t in own or ()]}
    if "text" not in row and (
        name := next((n for n in _TOKENS if isinstance(row.get(n), list)), "")
    ):
        row = row | {"text": row[name]}
    return row


def untokenised(tokens: Sequence[str]) -> str:
    text = " ".join(_BRACKETS.get(token.upper(), token) for token in tokens)
    return re.sub(r" (?=[,.;:?!)\]]( |$)|'s )|(?<=[(\[]) ", "", text).replace(" - ", "-")
