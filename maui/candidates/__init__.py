"""What may become a tag: free phrases or concepts, and tags that the text does not state."""

from __future__ import annotations

from typing import TYPE_CHECKING

from maui.candidates.free_phrases import FreePhrases
from maui.candidates.source import CandidateSource
from maui.support.arrays import Array
from maui.text.language import get_language

if TYPE_CHECKING:
    from maui.vocabulary import Vocabulary


def candidate_source(
    language: str, max_words: int, known_terms: Array, vocabulary: Vocabulary | None
) -> CandidateSource:
    """`known_terms` are the tags that training saw."""
    if vocabulary:
        from maui.candidates.concepts import Concepts

        return Concepts(vocabulary, max_words, known_terms)
    return FreePhrases(get_language(language), max_words, known_terms)
