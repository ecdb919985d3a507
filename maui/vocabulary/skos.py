"""Read the concepts of SKOS, in any usual syntax of RDF."""

import re
from collections import defaultdict
from pathlib import Path

import pyoxigraph

from maui.errors import MauiError
from maui.text.language import short_code
from maui.vocabulary.concepts import Concept

_SKOS, _XL = "http://www.w3.org/2004/02/skos/core#", "http://www.w3.org/2008/05/skos-xl#"
_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_PLAIN_LABEL = "http://www.w3.org/2000/01/rdf-schema#label"
_DEPRECATED = "http://www.w3.org/2002/07/owl#deprecated"

Value = tuple[str, str]  # a literal or a URI, and its language


class _Graph:
    def __init__(self, text: str, syntax: str, language: str) -> None:
        self.values: dict[str, dict[str, list[Value]]] = defaultdict(lambda: defaultdict(list))
        form = pyoxigraph.RdfFormat.from_extension(syntax)
        for triple in pyoxigraph.parse(text, form, lenient=True):
            subject, predicate, value = (getattr(part, "value", "") for part in triple.triple)
            tongue = getattr(triple.object, "language", None)
            self.values[predicate][subject].append(
                (value, (tongue and short_code(tongue)) or language)
            )

    def of(self, uri: str, predicate: str) -> list[str]:
        return [value for value, _ in self.values[predicate].get(uri, ())]

    def labels(self, uri: str, kind: str) -> list[Value]:
        """SKOS-XL puts a node between a concept and its label."""
        nodes, forms = self.of(uri, _XL + kind), self.values[f"{_XL}literalForm"]
        own = self.values[_SKOS + kind].get(uri, [])
        return [*own, *(form for node in nodes for form in forms.get(node, ()))]

    def is_concept(self, uri: str) -> bool:
        is_group = {f"{_SKOS}ConceptScheme", f"{_SKOS}Collection"} & set(self.of(uri, _TYPE))
        return not is_group and "true" not in self.of(uri, _DEPRECATED)


def read_skos(text: str, syntax: str, path: Path, language: str) -> list[Concept]:
    """A concept with no preferred label in `language` gets an empty one."""
    if syntax == "rdf":  # the text is decoded already, whatever it declares
        text = re.sub(r"\A\s*<\?xml[^>]*\?>", "", text)
    try:
        graph = _Graph(text, syntax, language)
    except SyntaxError as error:
        raise MauiError(
            f"{path}: not valid RDF ({error.msg}). Export it again as Turtle or RDF/XML."
        ) from None
    above = defaultdict(list)
    for uri, below in graph.values[f"{_SKOS}narrower"].items():
        for narrower, _ in below:
            above[narrower].append(uri)
    typed = [uri for uri in graph.values[_TYPE] if f"{_SKOS}Concept" in graph.of(uri, _TYPE)]
    labelled = [uri for base in (_SKOS, _XL) for uri in graph.values[f"{base}prefLabel"]]

    def concept(uri: str) -> Concept:
        preferred = graph.labels(uri, "prefLabel") or graph.values[_PLAIN_LABEL].get(uri, [])
        labels = [*preferred, *graph.labels(uri, "altLabel"), *graph.labels(uri, "hiddenLabel")]
        translations = {tongue: label for label, tongue in reversed(preferred)}
        label = translations.get(language, "")
        return Concept(
            label,
            uri,
            tuple(other for other, tongue in labels if tongue == language and other != label),
            "".join(graph.of(uri, f"{_SKOS}notation")[:1]),
            (*graph.of(uri, f"{_SKOS}broader"), *above.get(uri, ())),
            tuple(graph.of(uri, f"{_SKOS}related")),
            translations,
        )

    return [concept(uri) for uri in dict.fromkeys([*labelled, *typed]) if graph.is_concept(uri)]
