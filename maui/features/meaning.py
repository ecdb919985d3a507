"""How near a text lies to a tag, among vectors that are learned from a large corpus."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from scipy import sparse

from maui.candidates.candidates import Candidates
from maui.features.examples import Examples
from maui.features.family import Columns, Family, more
from maui.support.arrays import Array, find, pick
from maui.support.embedding import embed, unit_rows
from maui.support.matrices import sparse_rows
from maui.text.clues import find_clues
from maui.text.language import get_language
from maui.text.prominence import Frequencies, WeightedPhrases
from maui.text.words import split_words
from maui.vocabulary import Vocabulary

_FEWEST_DOCUMENTS = 2000
_FEWEST_HOLDERS, _MOST_CLUES = 3, 150_000
_NEAR = "it was given to training texts on such subjects"


@dataclass(frozen=True)
class Meaning(Family):
    OF_CORPUS = True
    COLUMNS: ClassVar = {"nearness": more(_NEAR)}

    clues: Frequencies
    # A byte for each dimension keeps the model small.
    clue_vectors: Array
    clue_scales: Array
    tag_keys: Array  # sorted
    tag_vectors: Array  # of length 127

    @classmethod
    def suits(cls, vocabulary: Vocabulary | None, documents: int) -> bool:
        return documents >= _FEWEST_DOCUMENTS

    @classmethod
    def learn(cls, examples: Examples) -> Self:
        votes, known = examples.votes, examples.clue_frequencies
        tags = examples.vocabulary.concepts if examples.vocabulary else votes.tags
        order = tags.keys.argsort()
        labels = find_clues(split_words(tags.take(order).labels, get_language(examples.language)))
        label_words = labels.weighted.take(labels.length == 1)
        commonest = np.argsort(known.holders, kind="stable")[-_MOST_CLUES:]
        common = known.keys[commonest[known.holders[commonest] >= _FEWEST_HOLDERS]]
        keys = np.union1d(common, label_words.key)
        clues = Frequencies(votes.documents, keys, known.of(keys).astype(np.uint32))

        given = votes.by_tag.tocoo()
        column = find(tags.keys[order], votes.tags.keys)[given.col]
        targets = sparse_rows(given.row, column, np.ones(given.nnz), (votes.documents, len(tags)))
        vectors, tag_vectors = embed(
            _inputs(examples.weighted_clues(), clues), targets, _inputs(label_words, clues)
        )
        scales = np.abs(vectors).max(axis=1, initial=1e-6) / 127
        small = (np.rint(v).astype(np.int8) for v in (vectors / scales[:, None], 127 * tag_vectors))
        return cls(clues, next(small), scales, tags.keys[order], next(small))

    def columns(self, candidates: Candidates) -> Columns:
        inputs = _inputs(candidates.analysis.clues.weighted, self.clues)
        used = np.unique(inputs.indices)
        texts, _ = unit_rows(
            inputs[:, used] @ (self.clue_vectors[used] * self.clue_scales[used, None])
        )
        rows = find(self.tag_keys, candidates.key)
        cosine = (
            np.einsum("ij,ij->i", texts[candidates.document], pick(self.tag_vectors, rows)) / 127
        )
        return {"nearness": np.where(rows >= 0, cosine, np.nan)}


def _inputs(found: WeightedPhrases, clues: Frequencies) -> sparse.csr_array:
    top = found.take(clues.rows_of(found.key) >= 0).strongest(clues)
    weights = top.unit(top.weight / np.sqrt(clues.idf(top.key)))
    return top.vectors(clues.rows_of(top.key), len(clues.keys), weights)
