"""Read a vocabulary's concepts, whatever its format."""

import re
from pathlib import Path

from maui.documents.reading import suffix_of
from maui.errors import MauiError
from maui.support.files import read_text
from maui.support.messages import counted, listed, log
from maui.vocabulary.concepts import Concept
from maui.vocabulary.lists import read_list

_RDF_SUFFIXES = {".ttl": "ttl", ".n3": "n3", ".nt": "nt"}
_RDF_SUFFIXES |= dict.fromkeys([".rdf", ".xml", ".owl"], "rdf")
_RDF_OPENING = re.compile(
    r"(?:\s|#[^\n]*\n)*"
    r"(?:(?P<rdf><\?xml|<rdf:RDF)|(?P<ttl>@prefix|@base|PREFIX |<[^>\s]+> +(?:<|a )))"
)
_OBO = re.compile(r"^\[Term\]\s*^id:", re.MULTILINE)


def read_concepts(path: Path, language: str) -> list[Concept]:
    text = read_text(path)
    opening = _RDF_OPENING.match(text)
    if syntax := _RDF_SUFFIXES.get(suffix_of(path)) or (opening and opening.lastgroup):
        from maui.vocabulary.skos import read_skos

        concepts = read_skos(text, syntax, path, language)
    elif _OBO.search(text):
        raise MauiError(f"{path}: an OBO ontology, which Maui does not read. Convert it to SKOS.")
    else:
        concepts = read_list(text, path, language)
    labelled = [concept for concept in concepts if concept.label]
    languages = sorted({code for concept in concepts for code in concept.translations})
    if languages and not labelled:
        raise MauiError(
            f"{path}: has no preferred label in '{language}', only labels in {listed(languages)}. "
            "Use a model for one of those: see `maui train`."
        )
    if lacking := len(concepts) - len(labelled):
        log.warning(
            f"{path}: left out {counted(lacking, 'concept')} with no label in '{language}'."
        )
    return labelled
