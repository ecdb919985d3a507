"""Find a document's title among mastheads, download notices and the previous article's tail."""

from typing import NamedTuple

import numpy as np

from maui.arrays import Array, owners, ranges, rank_within
from maui.text.language import NUMBER
from maui.text.phrases import Phrases
from maui.text.words import PARAGRAPH, SENTENCE, Words

_LONGEST = 20
_SEARCHED_WORDS = 2000


class Titles(NamedTuple):
    """A row per document."""

    start: Array  # a row of Words
    size: Array


def find_titles(words: Words, phrases: Phrases) -> Titles:
    """A title is early and short, starts a paragraph, and is rich in the text's recurring words."""
    starts = (words.gap >= SENTENCE).nonzero()[0]
    sizes = np.diff(starts, append=len(words.gap))
    place = starts - words.offsets[words.document[starts]]
    starts, sizes, place = (array[place < _SEARCHED_WORDS] for array in (starts, sizes, place))
    read = np.minimum(sizes, _LONGEST)

    rows, sentence = ranges(starts, read), owners(read)
    worth = np.log(phrases.word_counts[rows]) * (words.letters[rows] > 2) - (
        words.traits[rows] & NUMBER > 0
    )
    merit = np.bincount(sentence, worth, len(starts)) / (read + 4) / (1 + place / 600)
    merit *= np.where(words.gap[starts] == PARAGRAPH, 1, 0.6) * np.where(
        sizes > _LONGEST + 2, 0.6, 1
    )
    document = words.document[starts]
    best = rank_within(document, merit) == 0

    titles = Titles(words.offsets.copy(), np.zeros(len(words.sizes), np.int64))
    titles.start[document[best]], titles.size[document[best]] = starts[best], read[best]
    return titles
