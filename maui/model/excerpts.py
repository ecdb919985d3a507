"""Which texts each of a model's rankers learns from."""

from enum import Enum, auto

import numpy as np

from maui.ranking.by_length import BRIEF_WORDS, TITLE_WORDS
from maui.support.arrays import Array
from maui.text.phrases import find_phrases
from maui.text.titles import find_titles
from maui.text.words import Words

PLENTY = 1000  # documents, from which a length of text has enough for a ranker to itself
_OPENING_WORDS = np.array([120, 160, 200, 240, 300])


class Texts(Enum):
    ALL = auto()
    LONG = auto()  # the documents of more than BRIEF_WORDS
    BRIEF = auto()  # the others
    OPENINGS = auto()  # something like each document's abstract, and every other one's title
    TITLES = auto()

    def documents(self, sizes: Array) -> Array:
        """Whether each document takes part."""
        if self in (Texts.LONG, Texts.BRIEF):
            return (sizes > BRIEF_WORDS) == (self is Texts.LONG)
        return np.ones(len(sizes), bool)

    def cut(self, documents: Array, words: Words) -> tuple[Array, Words]:
        """The texts that these documents give, and the document of each."""
        if self not in (Texts.OPENINGS, Texts.TITLES):
            return documents, words
        titles = find_titles(words, find_phrases(words, 1))
        if self is Texts.TITLES:
            return documents, words.excerpts(*titles)
        room = words.offsets + words.sizes - titles.start
        sizes = np.minimum(room, _OPENING_WORDS[documents % len(_OPENING_WORDS)])
        titled = (documents % 2 == 0).nonzero()[0]
        excerpts = words.excerpts(
            np.append(titles.start, titles.start[titled]), np.append(sizes, titles.size[titled])
        )
        return np.append(documents, documents[titled]), excerpts


def plan(sizes: Array) -> dict[str, Texts]:
    """By the name of each ranker in ByLength, what it learns from, in a corpus of these sizes."""
    brief, median = np.count_nonzero(sizes <= BRIEF_WORDS), np.median(sizes)
    rankers = {"main": Texts.ALL}
    if min(brief, len(sizes) - brief) >= PLENTY:
        rankers = {"main": Texts.LONG, "brief": Texts.BRIEF}
    elif median > 2 * BRIEF_WORDS:
        rankers["brief"] = Texts.OPENINGS
    if len(sizes) >= PLENTY and median > 2 * TITLE_WORDS:
        rankers["title"] = Texts.TITLES
    return rankers
