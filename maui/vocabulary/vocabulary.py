"""A vocabulary as arrays: its concepts, and the labels that lead to each."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from pathlib import Path

import numpy as np
from scipy import sparse

from maui.documents.reading import stem_of
from maui.errors import MauiError
from maui.support.arrays import Array, find, owners, ranges, runs
from maui.support.files import PathLike
from maui.support.matrices import sparse_rows
from maui.support.messages import listed
from maui.text.language import INFLECTED, get_language, language_code, short_code
from maui.text.terms import TagList, extend, terms_of
from maui.text.words import split_words
from maui.vocabulary.concepts import Concept
from maui.vocabulary.reading import read_concepts

_QUALIFIER = re.compile(r"\s+\([^()]*\)$")  # as in "Mercury (planet)"


@dataclass(frozen=True)
class Vocabulary:
    language: str

    # A row per concept. No two share a key or a stem, so nothing downstream can merge them.
    concepts: TagList
    uris: list[str]

    label_terms: Array  # those of all labels, preferred or not
    # Each label key stands twice: for a phrase whose last word is inflected, and where it is not.
    match_keys: Array  # sorted
    match_concept: Array  # homonyms stand together, the likeliest first

    name: str  # its file's
    notations: list[str]
    translations: dict[str, list[str]]  # by other language, each concept's label or ""
    broader: sparse.csr_array  # concepts by concepts: 1 where the column is just above the row
    related: sparse.csr_array

    @classmethod
    def read(cls, path: PathLike, *, language: str = "en") -> "Vocabulary":
        """Read a list with a label on each line, Annif's TSV or CSV, or SKOS."""
        return cls.of(
            read_concepts(Path(path), language_code(language)), language=language, name=str(path)
        )

    @classmethod
    def of(
        cls, given: Sequence[Concept | str], *, language: str = "en", name: str = "vocabulary"
    ) -> "Vocabulary":
        tongue, given = get_language(language), [given] if isinstance(given, str) else given
        concepts = [Concept(c) if isinstance(c, str) else c for c in given]
        concepts = list({concept[:2]: concept for concept in concepts}.values())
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

        # In order of precedence: preferred ones, then alternatives, then bare forms.
        labels = [(concept.label, n) for n, concept in enumerate(concepts)]
        labels += [
            (label, n) for n, concept in enumerate(concepts) for label in concept.alternatives
        ]
        labels += [(_QUALIFIER.sub("", label), n) for label, n in labels if label.endswith(")")]
        label_terms, inflected = _described([label for label, _ in labels], language)
        usable = label_terms["length"] > 0
        keys = [extend(label_terms["key"], form)[usable] for form in (inflected, 1 - inflected)]
        owner = row_of[np.array([n for _, n in labels])[usable]]
        concepts = [concepts[n] for n in order]
        others = {code for concept in concepts for code in concept.translations} - {tongue.code}
        related = _links(concepts, [concept.related for concept in concepts])
        return cls(
            tongue.code,
            TagList(terms[order], [" ".join(concept.label.split()) for concept in concepts]),
            [concept.uri for concept in concepts],
            label_terms[usable],
            *_matches(keys[0], keys[1], owner),
            stem_of(Path(name)),
            [concept.notation for concept in concepts],
            {code: [c.translations.get(code, "") for c in concepts] for code in sorted(others)},
            _links(concepts, [concept.broader for concept in concepts]),
            (related + related.T).sign().tocsr(),
        )

    @property
    def languages(self) -> list[str]:
        return sorted([self.language, *self.translations])

    def labels_in(self, language: str) -> list[str]:
        """Each concept's preferred label. One that has none in that language keeps its own."""
        if (code := short_code(language)) not in self.languages:
            raise MauiError(
                f"The vocabulary has no labels in '{language}', only in {listed(self.languages)}."
            )
        pairs = zip(
            self.translations.get(code, self.concepts.labels), self.concepts.labels, strict=True
        )
        return [label or own for label, own in pairs]

    @cached_property
    def links(self) -> sparse.csr_array:
        """Concepts by concepts: whether a link of any kind joins them."""
        return (self.broader + self.broader.T + self.related).tocsr()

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

    def meanings(self, keys: Array, inflected: Array) -> tuple[Array, Array]:
        """Pairs of a phrase's row and a concept that it may name, the likeliest first."""
        wanted = extend(keys, inflected.astype(np.uint64))
        starts = self.match_keys.searchsorted(wanted)
        counts = self.match_keys.searchsorted(wanted, "right") - starts
        return owners(counts), self.match_concept[ranges(starts, counts)]

    def completions(self, prefix: str, most: int) -> list[str]:
        """The first preferred labels, by the alphabet, that start so in any case."""
        labels, wanted = self._alphabetical, prefix.casefold()
        start = bisect_left(labels, wanted, key=str.casefold)
        return [
            label for label in labels[start : start + most] if label.casefold().startswith(wanted)
        ]

    @cached_property
    def _alphabetical(self) -> list[str]:
        return sorted(self.concepts.labels, key=str.casefold)

    def qualifier(self, concept: int) -> str:
        return "".join(_QUALIFIER.findall(self.concepts.labels[concept]))

    def row_of(self, tag: str) -> int:
        """Like `rows_of`, and quick for a preferred label or a URI."""
        return self._named[tag] if tag in self._named else int(self.rows_of([tag])[0])

    def rows_of(self, tags: Sequence[str]) -> Array:
        """The concept that each tag names, by any of its labels or by its URI, or -1."""
        rows = np.array([self._named.get(tag, -1) for tag in tags], np.int64)
        terms, inflected = _described(list(compress(tags, rows < 0)), self.language)
        rows[rows < 0] = self.match(terms["key"], inflected)
        return rows

    @cached_property
    def _named(self) -> dict[str, int]:
        names = [*enumerate(self.concepts.labels), *enumerate(self.uris)]
        names += [pair for labels in self.translations.values() for pair in enumerate(labels)]
        return {name: row for row, name in reversed(names) if name}


def _described(labels: Sequence[str], language: str) -> tuple[Array, Array]:
    """Each label's TERM, and 1 if its last word is inflected."""
    words = split_words(labels, get_language(language))
    inflected = np.zeros(len(labels), np.uint64)
    worded = words.sizes > 0
    inflected[worded] = words.has(INFLECTED)[(words.offsets + words.sizes - 1)[worded]]
    return terms_of(labels, get_language(language)), inflected


def _matches(exact: Array, other_number: Array, concept: Array) -> tuple[Array, Array]:
    """Sorted keys and their concepts. A label in the other number serves where none is exact."""
    is_spare = find(np.sort(exact), other_number) < 0
    keys, concept = np.append(exact, other_number[is_spare]), np.append(concept, concept[is_spare])
    first = np.sort(np.unique(extend(keys, concept.astype(np.uint64)), return_index=True)[1])
    order = first[keys[first].argsort(kind="stable")]
    return keys[order], concept[order].astype(np.int32)


def _links(concepts: list[Concept], targets: list[tuple[str, ...]]) -> sparse.csr_array:
    row_of = {concept.uri: row for row, concept in enumerate(concepts)}
    pairs = {
        (row, row_of[uri]) for row, uris in enumerate(targets) for uri in uris if uri in row_of
    }
    rows, columns = np.array(list(pairs), np.int64).reshape(-1, 2).T
    return sparse_rows(rows, columns, np.ones(len(rows)), (len(concepts), len(concepts)))


def _made_distinct(hashes: Array) -> Array:
    """The first with each hash keeps it, and so keeps what the tables know about it."""
    order = hashes.argsort(kind="stable")
    starts, counts = runs(hashes[order])
    earlier = np.empty(len(hashes), np.uint64)
    earlier[order] = np.arange(len(hashes)) - starts.repeat(counts)
    return np.where(earlier > 0, extend(extend(hashes, earlier), earlier), hashes)
