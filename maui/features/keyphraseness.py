"""How often a phrase, or each of its words, is a tag in the training corpus."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from scipy import sparse

from maui.arrays import Array, find, pick
from maui.features.candidates import Candidates
from maui.features.examples import Examples
from maui.features.family import Columns, Family, either, more

_POPULAR = "it was often a tag in training"
_LIKELY = "training texts that held it often had it as a tag"
_WORDS = "its words are often part of tags"


@dataclass(frozen=True)
class Keyphraseness(Family):
    NAME = "keyphraseness"
    COLUMNS: ClassVar = {
        "keyphraseness": more(_POPULAR),
        "vote_share": more(_POPULAR),
        "own_spelling": more("taggers write it this way"),
        "tagger_count": more(_POPULAR),
        "agreed_when_present": more(_LIKELY),
        "voted_when_prominent": more(_LIKELY),
        "voted_when_absent": more("taggers give it even to texts that lack it"),
    }

    # A row per tag. All but `own_spelling` pool the tags of one stem.
    values: Array

    @classmethod
    def learn(cls, examples: Examples) -> Self:
        votes = examples.votes
        stems, stem = votes.stems
        pool = sparse.csr_array(
            (np.ones(len(stem), np.float32), (np.arange(len(stem)), stem)), (len(stem), len(stems))
        )
        present = (examples.of_tags(examples.holds) @ pool > 0).astype(np.float32)
        prominent = examples.of_tags(examples.prominence) @ pool
        shares = votes.by_stem / np.maximum(votes.voters, 1)[:, None]
        documents = max(votes.documents, 1)
        cells = votes.baskets.tocoo()
        taggers = np.bincount(
            np.unique(votes.tagger[cells.row].astype(np.int64) << 32 | stem[cells.col])
            & 0xFFFFFFFF,
            minlength=len(stems),
        )
        strong = prominent.power(2) if prominent.nnz else prominent
        by_stem = [
            votes.agreed.sum(axis=0) / documents,
            shares.sum(axis=0) / documents,
            taggers / documents,
            (votes.agreed * present).sum(axis=0) / (present.sum(axis=0) + 2),
            (shares * strong).sum(axis=0) / (strong.sum(axis=0) + 30),
            (shares.sum(axis=0) - (shares * present).sum(axis=0)) / documents,
        ]
        values = np.column_stack(by_stem)[stem]
        own = votes.by_tag.sum(axis=0) / votes.by_stem.sum(axis=0)[stem]
        return cls(np.insert(values, 2, own, axis=1).astype(np.float32))

    def columns(self, candidates: Candidates) -> Columns:
        tags = candidates.reading.tags
        family = tags.first_of_family(candidates.stem)
        columns = dict(zip(self.COLUMNS, pick(self.values, family).T, strict=True))
        columns["own_spelling"] = pick(self.values[:, 2], tags.rows_of(candidates.key))
        return columns


@dataclass(frozen=True)
class WordKeyphraseness(Family):
    NAME = "word_keyphraseness"
    COLUMNS: ClassVar = {
        "first_word_in_tags": more(_WORDS),
        "last_word_in_tags": more(_WORDS),
        "least_word_in_tags": more(_WORDS),
        "most_word_in_tags": more(_WORDS),
        "word_alone": either(_WORDS),
    }

    keys: Array  # sorted
    rates: Array  # a row per word: its uses in tags, for each document that holds it

    @classmethod
    def learn(cls, examples: Examples) -> Self:
        votes = examples.votes
        terms = votes.tags.terms
        uses = (votes.by_tag / np.maximum(votes.voters, 1)[:, None]).sum(axis=0)
        keys, rows = np.unique(terms["words"], return_inverse=True)
        rows = rows.reshape(-1, 3)
        first, middle, last = (
            np.bincount(rows[:, i], uses * (terms["length"] > longer), len(keys))
            for i, longer in enumerate((1, 2, 1))
        )
        alone = np.bincount(rows[:, 0], uses * (terms["length"] == 1), len(keys))
        holders = examples.frequencies.of(keys) + 5
        phrase = first + middle + last
        rates = [first / holders, last / holders, (phrase + alone) / holders]
        return cls(
            keys,
            np.column_stack([*rates, (alone - phrase) / (alone + phrase + 0.5)]).astype(np.float32),
        )

    def columns(self, candidates: Candidates) -> Columns:
        rates = pick(self.rates, find(self.keys, candidates.terms["words"]))
        return {
            "first_word_in_tags": rates[:, 0, 0],
            "last_word_in_tags": rates[:, 2, 1],
            "least_word_in_tags": rates[:, :, 2].min(axis=1),
            "most_word_in_tags": rates[:, :, 2].max(axis=1),
            "word_alone": rates[:, 0, 3] + rates[:, 2, 3],
        }
