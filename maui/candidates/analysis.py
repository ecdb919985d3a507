"""What is known about a batch of documents before candidates are chosen."""

from dataclasses import dataclass
from functools import cached_property

from maui.support.arrays import Array
from maui.text.abbreviations import Abbreviations, find_abbreviations
from maui.text.clues import Clues, find_clues
from maui.text.phrases import Phrases
from maui.text.prominence import Frequencies, WeightedPhrases, prominent_phrases
from maui.text.terms import TagList
from maui.text.titles import Titles, find_titles
from maui.text.words import Words


@dataclass(frozen=True)
class Analysis:
    words: Words
    phrases: Phrases
    titles: Titles
    prominent: Array  # rows of `phrases`
    prominence: WeightedPhrases  # of those
    frequencies: Frequencies  # in the training corpus
    tags: TagList  # those of the training corpus

    @classmethod
    def of(
        cls, words: Words, phrases: Phrases, frequencies: Frequencies, tags: TagList
    ) -> "Analysis":
        rows, prominent = prominent_phrases(words, phrases)
        titles = find_titles(words, phrases)
        return cls(words, phrases, titles, rows, prominent, frequencies, tags)

    @cached_property
    def top_phrases(self) -> WeightedPhrases:
        """By TF-IDF."""
        return self.prominence.strongest(self.frequencies)

    @cached_property
    def clues(self) -> Clues:
        return find_clues(self.words)

    def quoted(self, document: int, clues: Array, text: str) -> str:
        """The words of a document's text behind the keys of some of its clues."""
        weighted, first, length = self.clues
        rows = [((weighted.document == document) & (weighted.key == k)).argmax() for k in clues]
        spans = (
            (self.words.start[first[n]], self.words.end[first[n] + length[n] - 1]) for n in rows
        )
        return " and ".join(f"“{' '.join(text[a:b].lower().split())}”" for a, b in spans)

    @cached_property
    def abbreviations(self) -> Abbreviations:
        return find_abbreviations(self.words)
