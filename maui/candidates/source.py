"""Where candidates come from: the one interface to free phrases and a vocabulary's concepts."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from maui.candidates.analysis import Analysis
from maui.candidates.candidates import Candidates
from maui.support.arrays import Array, find
from maui.text.phrases import Phrases, pair_ids
from maui.text.words import Words

if TYPE_CHECKING:
    from maui.candidates.tag_scores import TagScores


class Name(NamedTuple):
    """How a tag must be written."""

    label: str
    uri: str | None = None


class CandidateSource(ABC):
    @abstractmethod
    def phrases(self, words: Words) -> Phrases:
        """Find and count what the documents state."""

    @abstractmethod
    def keys_of(self, labels: Sequence[str]) -> Array:
        """The key of the candidate that each label names, or 0 if it names none."""

    @abstractmethod
    def names(self, keys: Array) -> list[Name | None]:
        """Each candidate's fixed name, or None where the text and the taggers decide."""

    @abstractmethod
    def labelled_in(self, language: str) -> Self:
        """The same source, with its names in another language."""

    @abstractmethod
    def _admitted(self, terms: Array) -> tuple[Array, Array]:
        """The rows of the proposed tags that may be given, and the term of each as a candidate."""

    @abstractmethod
    def _present(self, analysis: Analysis, proposed: Array) -> tuple[Array, Array]:
        """The rows of the phrases that are candidates, and their terms.

        `proposed` holds the rows of those that were proposed as tags.
        """

    def candidates(
        self, analysis: Analysis, tag_scores: dict[str, TagScores], says_enough: Array
    ) -> Candidates:
        """What the documents state, and the absent tags proposed for those that say enough."""
        phrases = analysis.phrases
        proposals = [scores.proposed() for scores in tag_scores.values() if scores.proposals]
        if not proposals:
            present, terms = self._present(analysis, np.zeros(0, np.int64))
            return Candidates(analysis, tag_scores, phrases.document[present], terms, present)
        documents, terms = self._distinct(*map(np.concatenate, zip(*proposals, strict=True)))
        rows = phrases.rows_of(documents, terms["key"])
        present, present_terms = self._present(analysis, rows[rows >= 0])

        # A text about organisms must not be offered "organization": its own word stands for both.
        stems_in_text = np.sort(pair_ids(phrases.document[present], present_terms["stem"]))
        absent = (find(stems_in_text, pair_ids(documents, terms["stem"])) < 0) & (rows < 0)
        absent &= says_enough[documents]
        return Candidates(
            analysis,
            tag_scores,
            np.concatenate([phrases.document[present], documents[absent]]),
            np.concatenate([present_terms, terms[absent]]),
            np.concatenate([present, rows[absent]]),
        )

    def _distinct(self, documents: Array, terms: Array) -> tuple[Array, Array]:
        """Each document's proposals that may be given, once each."""
        admitted, terms = self._admitted(terms)
        documents = documents[admitted]
        distinct = np.unique(pair_ids(documents, terms["key"]), return_index=True)[1]
        return documents[distinct], terms[distinct]
