"""The keywords table: how often authors choose a phrase, or a word in one, as a keyword."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from maui.resources.table import Table
from maui.support.arrays import Array, pick_columns
from maui.support.key_index import KeyIndex
from maui.support.messages import counted
from maui.text.language import get_language

# In how many papers a phrase is each of these, and in how many collections it is a keyword.
PHRASE_COUNTS = (
    *("in_text", "in_title", "keyword"),
    *("keyword_and_in_text", "keyword_and_in_title", "collections"),
)
# How many longer keywords have a word in each place.
WORD_COUNTS = ("starts", "inside", "ends")
COUNTS = (*PHRASE_COUNTS, *WORD_COUNTS)


@dataclass(frozen=True)
class KeywordsTable(Table):
    KIND: ClassVar[str] = "keywords"
    BUNDLED: ClassVar[str] = "keywords-en-1.table"

    keys: Array  # sorted
    counts: Array  # a row per key, and a column for each of COUNTS
    unusual: Array  # the terms of keywords that the usual rules for a candidate would pass over
    capitalised: list[str]  # the words that are usually written with capitals, as they are

    def summary(self) -> str:
        keywords = np.count_nonzero(self.counts[:, COUNTS.index("keyword")])
        return f"{counted(len(self.keys), 'phrase')}, of which {keywords:,} are keywords"

    def watched(self) -> Array:
        return self.unusual

    def counts_of(self, keys: Array) -> dict[str, Array]:
        """Each of COUNTS, in the shape of `keys`."""
        return dict(zip(COUNTS, pick_columns(self.counts, self._index.rows_of(keys)), strict=True))

    def counts_named(self, keys: Array, *names: str) -> list[Array]:
        """The same for a few of them, where the keys are many."""
        rows = self._index.rows_of(keys)
        columns = (self.counts[:, COUNTS.index(name)] for name in names)
        return [np.multiply(column[rows], rows >= 0, dtype=np.float32) for column in columns]

    @cached_property
    def _index(self) -> KeyIndex:
        return KeyIndex(self.keys)

    @cached_property
    def most_in_text(self) -> int:
        """The count of the commonest word, against which rarity is measured."""
        return int(self.counts[:, COUNTS.index("in_text")].max(initial=0))

    def usual_form(self, word: str) -> str | None:
        """How papers write a word in mid-sentence. None if it is not known."""
        if form := self._capitalised.get(word.lower()):
            return form
        key = get_language(self.language).key_of(word)
        return word.lower() if self._index.rows_of(key)[0] >= 0 else None

    @cached_property
    def _capitalised(self) -> dict[str, str]:
        return {word.lower(): word for word in self.capitalised}
