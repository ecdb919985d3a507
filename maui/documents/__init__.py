"""From files to text."""

from maui.documents.finding import find_documents
from maui.documents.reading import SUFFIXES, parse_document, read_document

__all__ = ["SUFFIXES", "find_documents", "parse_document", "read_document"]
