"""Everything that a model knows besides its rankers, and the features that come of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from maui.candidates import candidate_source
from maui.candidates.analysis import Analysis
from maui.candidates.candidates import Candidates
from maui.candidates.source import CandidateSource
from maui.features.families import lookup_families
from maui.features.family import Columns, Family
from maui.resources.table import Table
from maui.support.arrays import Array
from maui.text.prominence import Frequencies
from maui.text.terms import TERM, TagList
from maui.text.words import Words

if TYPE_CHECKING:
    from maui.candidates.tag_scores import TagScores
    from maui.corpus.training_set import TrainingSet
    from maui.features.examples import Examples
    from maui.vocabulary import Vocabulary

_ALWAYS_ENOUGH_WORDS = 400


@dataclass(frozen=True)
class Knowledge:
    language: str
    max_words: int
    tags: TagList
    frequencies: Frequencies
    learned: Sequence[Family]
    tables: Mapping[str, Table]  # by kind
    vocabulary: Vocabulary | None
    # A text far shorter than those of the corpus cannot show whether it is of their field, and
    # one shared word would bring in that field's tags.
    fewest_words_for_absent: int = 1

    @classmethod
    def learn(
        cls, examples: Examples, tables: Mapping[str, Table], families: Sequence[type[Family]]
    ) -> Knowledge:
        return cls(
            examples.language,
            examples.max_words,
            examples.votes.tags,
            examples.frequencies,
            [family.learn(examples) for family in families],
            tables,
            examples.vocabulary,
            int(np.clip(examples.median_size / 10, 1, _ALWAYS_ENOUGH_WORDS)),
        )

    @classmethod
    def untaught(
        cls,
        training_set: TrainingSet,
        max_words: int,
        tables: Mapping[str, Table],
        families: Sequence[type[Family]],
    ) -> Knowledge:
        """For when no family in use reads the corpus: then the model keeps nothing of it."""
        return cls(
            training_set.language,
            max_words,
            TagList(np.zeros(0, TERM), []),
            Frequencies(
                training_set.votes.documents, np.zeros(0, np.uint64), np.zeros(0, np.uint32)
            ),
            [family() for family in families],
            tables,
            training_set.vocabulary,
        )

    def describe(self, words: Words) -> Features:
        """Find a batch's candidates. Training, tagging and every method come through here."""
        analysis = Analysis.of(words, self.source.phrases(words), self.frequencies, self.tags)
        tag_scores: dict[str, TagScores] = {}
        for family in self.families:
            tag_scores |= family.tag_scores(analysis)
        says_enough = words.sizes >= self.fewest_words_for_absent
        candidates = self.source.candidates(analysis, tag_scores, says_enough)
        scored = {name: candidates.scored_by(scores) for name, scores in tag_scores.items()}
        # Fresh copies, since the values that these cached are too many for training to keep.
        light = {name: replace(scores) for name, scores in tag_scores.items()}
        return Features(replace(candidates, tag_scores=light), self._family_of_column, scored)

    @cached_property
    def source(self) -> CandidateSource:
        known = [self.tags.terms, *(table.watched() for table in self.tables.values())]
        return candidate_source(
            self.language, self.max_words, np.concatenate(known), self.vocabulary
        )

    @cached_property
    def families(self) -> list[Family]:
        return [*self.learned, *lookup_families(self.tables)]

    @cached_property
    def _family_of_column(self) -> dict[str, Family]:
        return {name: family for family in self.families for name in family.COLUMNS}


@dataclass(frozen=True)
class Features:
    """Candidates and their columns. A family is computed when one of its columns is first read."""

    candidates: Candidates
    families: dict[str, Family]  # by column
    computed: Columns = field(default_factory=dict)

    def __getitem__(self, name: str) -> Array:
        if name not in self.computed:
            self.computed.update(self.families[name].columns(self.candidates))
        return self.computed[name]

    def take(self, rows: Array) -> Features:
        computed = {name: column[rows] for name, column in self.computed.items()}
        return Features(self.candidates.take(rows), self.families, computed)
