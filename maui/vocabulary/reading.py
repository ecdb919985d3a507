"""Read the concepts of a plain list, of Annif's TSV, or of SKOS."""

import csv
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from maui.documents.reading import suffix_of
from maui.errors import MauiError
from maui.support.files import read_text
from maui.support.messages import listed

_SKOS = "http://www.w3.org/2004/02/skos/core#"
_DEPRECATED = "http://www.w3.org/2002/07/owl#deprecated"
_RDF_SUFFIXES = {
    ".ttl": "ttl",
    ".n3": "n3",
    ".nt": "nt",
    ".rdf": "rdf",
    ".xml": "rdf",
    ".owl": "rdf",
}
_RDF_OPENING = re.compile(
    r"(?:\s|#[^\n]*\n)*"
    r"(?:(?P<rdf><\?xml|<rdf:RDF)|(?P<ttl>@prefix|@base|PREFIX |<[^>\s]+> +(?:<|a )))"
)
_URI = re.compile(r"<\S+>|\b(?:https?://|urn:)\S+", re.IGNORECASE)


class Concept(NamedTuple):
    label: str
    uri: str = ""
    alternatives: tuple[str, ...] = ()


def read_concepts(path: Path, language: str) -> list[Concept]:
    text = read_text(path)
    opening = _RDF_OPENING.match(text)
    syntax = _RDF_SUFFIXES.get(suffix_of(path)) or (opening and opening.lastgroup)
    return _from_skos(text, syntax, path, language) if syntax else _from_lines(text, path)


def _from_lines(text: str, path: Path) -> list[Concept]:
    """Every line is a label, or else a URI and a label. A repeated URI gives alternative labels."""
    lines = text.splitlines()
    start = next((number for number, line in enumerate(lines) if _URI.search(line)), None)
    if start is None:
        labels = (line.split("\t")[0].strip() for line in lines if not line.startswith("# "))
        return [Concept(label) for label in labels if label]

    by_uri: dict[str, list[str]] = defaultdict(list)
    separator = next((mark for mark in "\t;," if mark in lines[start]), "\t")
    for number, line in enumerate(lines[start:], start + 1):  # above them is a title or a header
        cells = [
            cell.strip()
            for cell in next(csv.reader([line], delimiter=separator), [])
            if cell.strip()
        ]
        uris = [cell.strip("<>") for cell in cells if _URI.fullmatch(cell)]
        names = [cell for cell in cells if not _URI.fullmatch(cell)]
        if uris and names:
            by_uri[uris[0]].append(names[0])
        elif cells and not line.startswith("#"):
            lacking = "a URI with no label" if uris else "a label with no URI"
            raise MauiError(
                f"{path}, line {number}: {lacking}. Write <uri><TAB>label on each line."
            )
    return [Concept(label, uri, tuple(others)) for uri, (label, *others) in by_uri.items()]


def _from_skos(text: str, syntax: str, path: Path, language: str) -> list[Concept]:
    import pyoxigraph

    if syntax == "rdf":  # the text is decoded already, whatever it declares
        text = re.sub(r"\A\s*<\?xml[^>]*\?>", "", text)
    kinds = {f"{_SKOS}{kind}Label": kind == "pref" for kind in ("pref", "alt", "hidden")}
    preferred: dict[str, str] = {}
    others: dict[str, list[str]] = defaultdict(list)
    excluded, languages = set(), set()
    try:
        for triple in pyoxigraph.parse(
            text, pyoxigraph.RdfFormat.from_extension(syntax), lenient=True
        ):
            uri, predicate, value = (getattr(part, "value", "") for part in triple.triple)
            if predicate in kinds:
                languages.add(
                    tongue := (getattr(triple.object, "language", None) or language).split("-")[0]
                )
                if tongue == language and not (
                    kinds[predicate] and preferred.setdefault(uri, value) == value
                ):
                    others[uri].append(value)
            elif (predicate, value) == (_DEPRECATED, "true") or (
                predicate.endswith("#type")
                and value in (f"{_SKOS}ConceptScheme", f"{_SKOS}Collection")
            ):
                excluded.add(uri)
    except SyntaxError as error:
        raise MauiError(
            f"{path}: not valid RDF ({error.msg}). Export it again as Turtle or RDF/XML."
        ) from None
    if languages and not preferred:
        raise MauiError(
            f"{path}: has no preferred label in '{language}', only labels in "
            f"{listed(sorted(languages))}. Use a model for one of those: see `maui train`."
        )
    return [
        Concept(label, uri, tuple(others[uri]))
        for uri, label in preferred.items()
        if uri not in excluded
    ]
