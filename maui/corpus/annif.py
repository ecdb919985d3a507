"""Annif's names for the columns of a sheet."""

from maui.libraries.sheet import Row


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
    return row
