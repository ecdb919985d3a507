"""Rules from words to tags: the corpus's texts with this word, or pair, often had that tag."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
from scipy import sparse

from maui.candidates.analysis import Analysis
from maui.candidates.candidates import Candidates
from maui.candidates.tag_scores import TagScores
from maui.features.examples import Examples
from maui.features.family import Column, Columns, Family, more
from maui.support.arrays import Array, find, owners, ranges
from maui.support.matrices import best_per_row, cell_rows, sparse_rows, with_values
from maui.text.prominence import Frequencies, WeightedPhrases

MIN_SUPPORT = 2  # so that no rule sets one document's words beside its tags
_MOST_RULES_PER_CLUE, _MOST_COMPANIONS = 100, 30
_SMOOTHING = 2  # documents with the clue but not the tag, imagined so that rare ones say less
_DETAIL = Column("", 1, ("word_rule_score",))


@dataclass(frozen=True)
class WordRules(Family):
    OF_CORPUS = NAMES_ITS_CAUSE = True
    COLUMNS: ClassVar = {
        "word_rule_score": more("training texts with {words} often had it"),
        "word_rule_best": _DETAIL,  # the confidence of its best rule
        "word_rule_support": _DETAIL,  # and that rule's documents
        "word_rule_rest": _DETAIL,  # the confidence of the others
        "word_rule_pairs": _DETAIL,  # the part of its score that comes from pairs of words
        "word_rule_coverage": _DETAIL,  # the share of the text that speaks for it
        "word_rule_typical": _DETAIL,  # how like the tag's usual text this one is
        "word_rule_company": more("it goes with this text's other likely tags"),
    }

    frequencies: Frequencies  # of the clues
    support: sparse.csr_array  # those clues by tags: the documents with both
    company: sparse.csr_array  # tags by tags: P(column | row), smoothed
    proposals: int

    @classmethod
    def learn(cls, examples: Examples) -> Self:
        frequencies, tagged = examples.clue_frequencies, examples.votes.by_tag.sign()
        holds = _vectors(examples.weighted_clues(), frequencies).sign()
        uses, support = tagged.sum(axis=0), holds.T.tocsr() @ tagged
        support.data *= support.data >= MIN_SUPPORT
        together = tagged.T.tocsr() @ tagged
        together.data *= (together.data >= MIN_SUPPORT) & (cell_rows(together) != together.indices)
        company = _strongest(together, _MOST_COMPANIONS)
        return cls(
            frequencies,
            _strongest(support, _MOST_RULES_PER_CLUE),
            with_values(company, company.data / (uses[cell_rows(company)] + _SMOOTHING)),
            examples.proposals(15),
        )

    @cached_property
    def _confidence(self) -> sparse.csr_array:
        holders = self.frequencies.holders[cell_rows(self.support)]
        return with_values(self.support, self.support.data / (holders + _SMOOTHING))

    @cached_property
    def _typical(self) -> Array:
        """For each rule, its clue's weight in the tag's mean text, which has length 1."""
        support = self.support
        weights = support.data * self.frequencies.idf(self.frequencies.keys)[cell_rows(support)]
        return weights / np.sqrt(np.bincount(support.indices, weights**2) + 100)[support.indices]

    def tag_scores(self, analysis: Analysis) -> dict[str, TagScores]:
        clues = _vectors(analysis.clues.weighted, self.frequencies)
        return {
            "word_rule_score": TagScores(analysis.tags, clues, self._confidence, self.proposals)
        }

    def columns(self, candidates: Candidates) -> Columns:
        scores, analysis = candidates.tag_scores["word_rule_score"], candidates.analysis
        clues, size = scores.clues, len(candidates)

        # A row for each rule that leads from a clue of a text to one of its candidates.
        rules = np.diff(self.support.indptr)[clues.indices]
        rule, clue = ranges(self.support.indptr[clues.indices], rules), owners(rules)
        tag_keys = analysis.tags.keys[self.support.indices[rule]]
        row = candidates.rows_of(cell_rows(clues)[clue], tag_keys)
        rule, clue, row = (values[row >= 0] for values in (rule, clue, row))
        confidence, weight = self._confidence.data[rule], clues.data[clue]

        pairs = np.sort(analysis.clues.weighted.key[analysis.clues.length == 2])
        is_pair = (find(pairs, self.frequencies.keys[clues.indices]) >= 0)[clue]
        best, support = np.zeros((2, size), np.float32)
        np.maximum.at(best, row, confidence)
        np.maximum.at(support, row, self.support.data[rule] * (confidence == best[row]))
        likely = TagScores(analysis.tags, _strongest(scores.values, 10), self.company, 0)
        return {
            "word_rule_best": best,
            "word_rule_support": support,
            "word_rule_rest": np.bincount(row, confidence, size) - best,
            "word_rule_pairs": np.bincount(row, weight * confidence * is_pair, size),
            "word_rule_coverage": np.bincount(row, weight**2, size),
            "word_rule_typical": np.bincount(row, weight * self._typical[rule], size),
            "word_rule_company": candidates.scored_by(likely),
        }

    def because(self, column: str, candidates: Candidates, row: int, text: str) -> str:
        clues, _ = candidates.best_clues(column, row)
        keys = self.frequencies.keys[clues[:2]]
        quoted = candidates.analysis.quoted(candidates.document[row], keys, text)
        return quoted and self.COLUMNS[column].reason.format(words=quoted)


def _vectors(clues: WeightedPhrases, frequencies: Frequencies) -> sparse.csr_array:
    """Documents by known clues: the TF-IDF of each one's strongest, at length 1 or less."""
    top = clues.take(frequencies.rows_of(clues.key) >= 0).strongest(frequencies)
    columns = frequencies.rows_of(top.key)
    return top.vectors(columns, len(frequencies.keys), top.unit(top.weight, doubt=10))


def _strongest(matrix: sparse.csr_array, most: int) -> sparse.csr_array:
    return sparse_rows(*best_per_row(matrix, most), matrix.shape)
