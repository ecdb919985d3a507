"""A vocabulary as arrays: its concepts, and the labels that lead to each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from maui.errors import MauiError
from maui.support.arrays import Array, find, runs
from maui.support.files import PathLike
from maui.text.language import INFLECTED, get_language, language_code
from maui.text.terms import TagList, extend, terms_of
from maui.text.words import split_words
from maui.vocabulary.reading import Concept, read_concepts

_QUALIFIER = re.compile(r"\s+\([^()]*\)$")  # as in "Mercury (planet)"


@dataclass(frozen=True)
class Vocabulary:
    language: str

    # A row per concept. No two share a key or a stem, so nothing downstream can merge them.
    concepts: TagList
    uris: list[str]

    label_terms: Array  # those of all labels, preferred or not
    # Two rows per label key: for a phrase whose last word is inflected, and one where it is not.
    match_keys: Array  # sorted
    match_concept: Array

    @classmethod
    def read(cls, path: PathLike, *, language: str = "en") -> "Vocabulary":
        """Read a list with a label on each line, Annif's TSV, or SKOS as Turtle or RDF/XML."""
        return cls.of(
            read_concepts(Path(path), language_code(language)), language=language, name=str(path)
        )

    @classmethod
    def of(
        cls, given: Sequence[Concept | str], *, language: str = "en", name: str = "The vocabulary"
    ) -> "Vocabulary":
        tongue, given = get_language(language), [given] if isinstance(given, str) else given
        concepts = [Concept(c) if isinstance(c, str) else c for c in dict.fromkeys(given)]
        terms = terms_of([concept.label for concept in concepts], tongue, even_stop_words=True)
        concepts = [
            concept for concept, length in zip(concepts, terms["length"], strict=True) if length
        ]
        if not concepts:
            raise MauiError(f"{name}: holds no concepts. Give a label on each line, or SKOS.")
        terms = terms[terms["length"] > 0]
        for field in ("key", "stem"):
            terms[field] = _made_distinct(terms[field])
        order = terms["stem"].argsort()
        row_of = order.argsort()

        # Where labels clash, the first wins: preferred ones, then alternatives, then bare forms.
        labels = [(concept.label, n) for n, concept in enumerate(concepts)]
        labels += [
            (label, n) for n, concept in enumerate(concepts) for label in concept.alternatives
        ]
        labels += [(_QUALIFIER.sub("", label), n) for label, n in labels if label.endswith(")")]
        label_terms, inflected = _described([label for label, _ in labels], language)
        usable = label_terms["length"] > 0
        keys = [extend(label_terms["key"], form)[usable] for form in (inflected, 1 - inflected)]
        match_keys, first = np.unique(np.concatenate(keys), return_index=True)
        owner = np.array([n for _, n in labels])[usable]
        return cls(
            tongue.code,
            TagList(terms[order], [" ".join(concepts[n].label.split()) for n in order]),
            [concepts[n].uri for n in order],
            label_terms[usable],
            match_keys,
            row_of[np.tile(owner, 2)[first]].astype(np.int32),
        )

    def require(self, language: str) -> None:
        if self.language != language:
            raise MauiError(
                f"The vocabulary was read as '{self.language}', but is used for '{language}'. "
                f"Read it with language='{language}'."
            )

    def __len__(self) -> int:
        return len(self.uris)

    def match(self, keys: Array, inflected: Array) -> Array:
        """The concept that each phrase names, or -1. Glass and Glasses can be two concepts."""
        rows = find(self.match_keys, extend(keys, inflected.astype(np.uint64)))
        return np.where(rows >= 0, self.match_concept[rows], -1)

    def rows_of(self, tags: Sequence[str]) -> Array:
        """The concept that each tag names, by any of its labels or by its URI, or -1."""
        terms, inflected = _described(tags, self.language)
        matched = self.match(terms["key"], inflected).tolist()
        return np.array(
            [self._named.get(tag, row) for tag, row in zip(tags, matched, strict=True)], np.int64
        )

    @cached_property
    def _named(self) -> dict[str, int]:
        names = [*enumerate(self.concepts.labels), *enumerate(self.uris)]
        return {name: row for row, name in reversed(names) if name}


def _described(labels: Sequence[str], language: str) -> tuple[Array, Array]:
    """Each label's TERM, and 1 if its last word is inflected."""
    words = split_words(labels, get_language(language))
    inflected = np.zeros(len(labels), np.uint64)
    worded = words.sizes > 0
    inflected[worded] = words.has(INFLECTED)[(words.offsets + words.sizes - 1)[worded]]
    return terms_of(labels, get_language(language)), inflected


def _made_distinct(hashes: Array) -> Array:
    """The first with each hash keeps it, and so keeps what the tables know about it."""
    order = hashes.argsort(kind="stable")
    starts, counts = runs(hashes[order])
    earlier = np.empty(len(hashes), np.uint64)
    earlier[order] = np.arange(len(hashes)) - starts.repeat(counts)
    return np.where(earlier > 0, extend(extend(hashes, earlier), earlier), hashes)
