"""The concepts that a vocabulary links with those in the text."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
from scipy import sparse

from maui.candidates.analysis import Analysis
from maui.candidates.tag_scores import TagScores
from maui.features.examples import Examples
from maui.features.family import Family, more
from maui.support.matrices import cell_rows, with_values
from maui.text.terms import TagList
from maui.vocabulary import Vocabulary


@dataclass(frozen=True)
class Hierarchy(Family):
    OF_CORPUS = True
    COLUMNS: ClassVar = {
        "narrower_in_text": more("the text has narrower concepts"),
        "broader_in_text": more("the text has a broader concept"),
        "related_in_text": more("the text has related concepts"),
    }

    concepts: TagList
    broader: sparse.csr_array  # concepts by concepts, as in the vocabulary
    related: sparse.csr_array
    proposals: int

    @classmethod
    def suits(cls, vocabulary: Vocabulary | None, documents: int) -> bool:
        return vocabulary is not None and vocabulary.links.nnz > 0

    @classmethod
    def learn(cls, examples: Examples) -> Self:
        vocabulary = examples.vocabulary
        assert vocabulary
        return cls(
            vocabulary.concepts, vocabulary.broader, vocabulary.related, examples.proposals(3)
        )

    @cached_property
    def _weights(self) -> list[sparse.csr_array]:
        """For each column, from a stated concept to others. One with many links says less."""
        matrices = (self.broader, self.broader.T.tocsr(), self.related)
        return [with_values(m, np.diff(m.indptr)[cell_rows(m)] ** -0.5) for m in matrices]

    def tag_scores(self, analysis: Analysis) -> dict[str, TagScores]:
        top, concepts = analysis.top_phrases, self.concepts
        stated = top.vectors(concepts.rows_of(top.key), len(concepts), top.unit(top.weight))
        return {
            name: TagScores(concepts, stated, weights, self.proposals)
            for name, weights in zip(self.COLUMNS, self._weights, strict=True)
        }
