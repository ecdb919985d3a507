"""Train a model, with no training document ever seeing its own tags."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from scipy import sparse

from maui.arrays import Array, find
from maui.background import BackgroundTable
from maui.corpus.votes import Votes
from maui.errors import CorpusError, MauiError
from maui.features.examples import Examples, document_batches
from maui.features.knowledge import FeatureTable, Knowledge
from maui.messages import progress
from maui.model import Model, Tables
from maui.ranking.methods import get_method
from maui.ranking.ranker import Lesson
from maui.tables import Table
from maui.text.terms import MAX_TAG_WORDS
from maui.training_set import TrainingSet
from maui.wikipedia.table import WikipediaTable

_PARTS = 10

SomeTable = TypeVar("SomeTable", bound=Table)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How to train. For a table, True means the bundled one if it is in the corpus's language."""

    max_words: int = 3
    wikipedia: WikipediaTable | bool = True
    background: BackgroundTable | bool = True

    def __post_init__(self) -> None:
        if not 1 <= self.max_words <= MAX_TAG_WORDS:
            raise MauiError(f"max_words is {self.max_words}. Choose from 1 to {MAX_TAG_WORDS}.")

    def tables(self, language: str) -> Tables:
        return Tables(
            _table(WikipediaTable, self.wikipedia, language),
            _table(BackgroundTable, self.background, language),
        )


def _table(kind: type[SomeTable], choice: SomeTable | bool, language: str) -> SomeTable | None:
    if isinstance(choice, bool):
        return kind.load() if choice and language == "en" else None
    if choice.language != language:
        raise MauiError(
            f"The {kind.KIND} table is for the language '{choice.language}', and the corpus is "
            f"read as '{language}'. Build the table with --language {language}."
        )
    return choice


class Trainer:
    """Trains any number of methods on one training set."""

    def __init__(self, training_set: TrainingSet, settings: Settings, seed: int) -> None:
        self._set, self._settings, self._seed = training_set, settings, seed
        self._tables = settings.tables(training_set.language)
        self._examples = Examples.gather(training_set.words, training_set.votes, settings.max_words)

    def train(self, method: str) -> Model:
        ranker = get_method(method).fit(self._checked(self.lessons()), self._seed)
        bands = np.unique(self._set.fingerprints)
        return Model(
            method, self._set.language, self._seed, self._knowledge, self._tables, ranker, bands
        )

    def lessons(self) -> Iterator[Lesson]:
        for documents, table in self.held_out_tables():
            yield _lesson(table, documents, self._set.votes)

    def held_out_tables(self) -> Iterator[tuple[Array, FeatureTable]]:
        """Each document's candidates and features, as knowledge of the other documents sees them.

        The documents are dealt into parts, and each part is described by what was learned from
        the rest. So the ranker meets in training just what it will meet in new text. Subtracting
        a document's own tags from the totals would not do: the gap that they leave gives them away.
        """
        words = self._set.words
        part = np.random.default_rng(self._seed).permutation(len(words.sizes)) % _PARTS
        done = 0
        with progress("Training", len(part)) as report:
            for held_out in range(part.max() + 1):
                knowledge = self._learn(self._examples.take((part != held_out).nonzero()[0]))
                for documents in document_batches(words, (part == held_out).nonzero()[0]):
                    yield documents, knowledge.describe(words.take(documents))
                    report(done := done + len(documents))

    @cached_property
    def _knowledge(self) -> Knowledge:
        return self._learn(self._examples)

    def _learn(self, examples: Examples) -> Knowledge:
        return Knowledge.learn(examples, self._settings.max_words, self._tables.families)

    def _checked(self, lessons: Iterator[Lesson]) -> Iterator[Lesson]:
        """Pass the lessons on, holding them back until they show both a tag and a non-tag."""
        waiting, outcomes = [], set()
        for lesson in lessons:
            waiting.append(lesson)
            outcomes.update(np.unique(lesson.agreed).tolist())
            if len(outcomes) == 2:
                yield from waiting
                yield from lessons
                return
        cause = (
            "every candidate phrase is an agreed tag, so there is no bad one to learn from"
            if True in outcomes
            else "no agreed tag occurs in its document's text or is shared with a similar document"
        )
        raise CorpusError(
            f"{self._set.name}: cannot train, because {cause}. Check that the tags belong to "
            "these texts, and add more or longer documents."
        )


def _lesson(table: FeatureTable, documents: Array, votes: Votes) -> Lesson:
    candidates = table.candidates
    document = documents[candidates.document]

    def votes_in(matrix: sparse.csr_array, columns: Array) -> Array:
        given = np.zeros(len(columns), np.float32)
        if (known := columns >= 0).any():
            given[known] = matrix[document[known], columns[known]]
        return given

    given = votes_in(votes.by_stem, find(votes.stems[0], candidates.stem))
    as_spelled = votes_in(votes.by_tag, votes.tags.rows_of(candidates.key))
    support = np.minimum(given / votes.voters[document], 1)
    return Lesson(table, given >= votes.needed, support, as_spelled / np.maximum(given, 1))
