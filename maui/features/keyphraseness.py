"""How often a phrase, or each of its words, is a tag in the training corpus."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from scipy import sparse

from maui.candidates.candidates import Candidates
from maui.features.examples import Examples
from maui.features.family import Columns, Family, either, more
from maui.support.arrays import Array, find, pick

_POPULAR = "it was often a tag in training"
_LIKELY = "training texts that held it often had it as a tag"
_WORDS = "its words are often part of tags"


@dataclass(frozen=True)
class Keyphraseness(Family):
    OF_CORPUS = True
    COLUMNS: ClassVar = {
        "keyphraseness": more(_POPULAR),
        "vote_share": more(_POPULAR),
        "own_spelling": more("taggers write it this way"),
        "tagger_count": more(_POPULAR),
        "agreed_when_present": more(_LIKELY),
        "voted_when_prominent": more(_LIKELY),
        "voted_when_absent": more("taggers give it even to texts that lack it"),
    }

    # A row per tag.
    own_spelling: Array
    by_stem: dict[str, Array]  # the other columns, which pool the tags of one stem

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
        by_stem = {
            "keyphraseness": votes.agreed.sum(axis=0) / documents,
            "vote_share": shares.sum(axis=0) / documents,
            "tagger_count": taggers / documents,
            "agreed_when_present": (votes.agreed * present).sum(axis=0) / (present.sum(axis=0) + 2),
            "voted_when_prominent": (shares * strong).sum(axis=0) / (strong.sum(axis=0) + 30),
            "voted_when_absent": (shares.sum(axis=0) - (shares * present).sum(axis=0)) / documents,
        }
        own = votes.by_tag.sum(axis=0) / votes.by_stem.sum(axis=0)[stem]
        return cls(
            own.astype(np.float32),
            {name: values[stem].astype(np.float32) for name, values in by_stem.items()},
        )

    def columns(self, candidates: Candidates) -> Columns:
        tags = candidates.analysis.tags
        rows = tags.first_with_stem(candidates.stem)
        return {
            "own_spelling": pick(self.own_spelling, tags.rows_of(candidates.key)),
            **{name: pick(values, rows) for name, values in self.by_stem.items()},
        }


@dataclass(frozen=True)
class WordKeyphraseness(Family):
    OF_CORPUS = True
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
