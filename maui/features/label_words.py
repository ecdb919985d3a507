"""Concepts whose labels share words with the text, in any order and form."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from scipy import sparse

from maui.candidates.analysis import Analysis
from maui.candidates.candidates import Candidates
from maui.candidates.tag_scores import TagScores
from maui.features.examples import Examples
from maui.features.family import Column, Columns, Family, more
from maui.support.arrays import Array, distinct, find
from maui.support.matrices import sparse_rows, with_values
from maui.text.language import STOP, get_language
from maui.text.prominence import WeightedPhrases
from maui.text.terms import TagList
from maui.text.words import split_words
from maui.vocabulary import Vocabulary


@dataclass(frozen=True)
class LabelWords(Family):
    OF_CORPUS = NAMES_ITS_CAUSE = True
    COLUMNS: ClassVar = {
        "label_similarity": more("the text has {words}, from its label"),
        "label_coverage": Column("", 1, ("label_similarity",)),
    }

    concepts: TagList
    stems: Array  # sorted
    idf: Array
    weights: sparse.csr_array  # stems by concepts: each label has length 1
    proposals: int

    @classmethod
    def suits(cls, vocabulary: Vocabulary | None, documents: int) -> bool:
        return vocabulary is not None

    @classmethod
    def learn(cls, examples: Examples) -> Self:
        assert examples.vocabulary
        concepts = examples.vocabulary.concepts
        words = split_words(concepts.labels, get_language(examples.language))
        is_content = ~words.has(STOP)
        stems, row = distinct(words.stem[is_content])
        idf = examples.clue_frequencies.idf(stems).astype(np.float32)
        labels = WeightedPhrases(len(concepts), words.document[is_content], stems[row], idf[row])
        shape = len(stems), len(concepts)
        weights = sparse_rows(row, labels.document, labels.unit(labels.weight), shape)
        return cls(concepts, stems, idf, weights, examples.proposals(6))

    def tag_scores(self, analysis: Analysis) -> dict[str, TagScores]:
        clues = analysis.clues.weighted
        clues = clues.take(find(self.stems, clues.key) >= 0)
        columns = find(self.stems, clues.key)
        vectors = clues.vectors(
            columns, len(self.stems), clues.unit(clues.weight * self.idf[columns])
        )
        return {"label_similarity": TagScores(self.concepts, vectors, self.weights, self.proposals)}

    def columns(self, candidates: Candidates) -> Columns:
        stated = candidates.tag_scores["label_similarity"].clues.sign()
        shares = with_values(self.weights, self.weights.data**2)
        return {"label_coverage": candidates.scored_by(TagScores(self.concepts, stated, shares, 0))}

    def because(self, column: str, candidates: Candidates, row: int, text: str) -> str:
        clues, _ = candidates.best_clues(column, row)
        quoted = candidates.analysis.quoted(candidates.document[row], self.stems[clues[:2]], text)
        return quoted and self.COLUMNS[column].reason.format(words=quoted)
