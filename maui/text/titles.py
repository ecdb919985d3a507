"""Find a document's title among mastheads, download notices and the previous article's tail."""

import re
from typing import NamedTuple

import numpy as np

from maui.support.arrays import Array, owners, ranges, rank_within, sizes_from
from maui.text.language import NUMBER, Language, get_language
from maui.text.phrases import Phrases, find_phrases
from maui.text.words import PARAGRAPH, SENTENCE, Words, split_words

_LONGEST = 20
_SEARCHED_WORDS = 2000
_FILE_NAME = re.compile(r".*\.[A-Za-z]\w{1,4}")


class Titles(NamedTuple):
    """A row per document."""

    start: Array  # a row of Words
    size: Array


def find_titles(words: Words, phrases: Phrases) -> Titles:
    """A title is early and short, starts a paragraph, and is rich in the text's recurring words."""
    starts, sizes, place = _stretches(words, SENTENCE, _SEARCHED_WORDS)
    likelihood = np.where(words.gap[starts] == PARAGRAPH, 1, 0.6) / (1 + place / 600)
    likelihood[sizes > _LONGEST + 2] *= 0.6

    # A short first paragraph is where people, and our own readers, put the title.
    firsts, first_sizes, _ = _stretches(words, PARAGRAPH, 1)
    numbers = words.has(NUMBER).nonzero()[0]  # a masthead has a date, or a volume and page
    fits = (first_sizes >= 4) & (first_sizes <= _LONGEST + 10)
    fits &= numbers.searchsorted(firsts + first_sizes) - numbers.searchsorted(firsts) < 2
    starts = np.concatenate([starts, firsts[fits]])
    sizes = np.concatenate([np.minimum(sizes, _LONGEST), first_sizes[fits]])
    likelihood = np.concatenate([likelihood, np.full(np.count_nonzero(fits), 2.5)])

    rows = ranges(starts, sizes)
    worth = np.log(phrases.word_counts[rows]) * (words.letters[rows] > 2)
    worth -= words.traits[rows] & NUMBER > 0
    merit = likelihood * np.bincount(owners(sizes), worth, len(starts)) / (sizes + 4)
    document = words.document[starts]
    best = (rank_within(document, merit) == 0).nonzero()[0]

    titles = Titles(words.offsets.copy(), np.zeros(len(words.sizes), np.int64))
    titles.start[document[best]], titles.size[document[best]] = starts[best], sizes[best]
    return titles


def _stretches(words: Words, gap: int, within: int) -> tuple[Array, Array, Array]:
    """The starts, sizes and places of the sentences or paragraphs that open in the first words."""
    starts = (words.gap >= gap).nonzero()[0]
    place = starts - words.offsets[words.document[starts]]
    early = place < within
    return starts[early], sizes_from(starts, len(words.gap))[early], place[early]


def title_of(text: str, language: Language) -> str:
    """What a person would call the document."""
    words = split_words([text[: _SEARCHED_WORDS * 6]], language)
    (start,), (size,) = find_titles(words, find_phrases(words, 1))
    if not size:
        return ""
    end = words.end[start + size - 1]
    end += 3 - len(text[end : end + 3].ljust(3).lstrip('?!)]"”’'))
    return " ".join(text[words.start[start] : end].split())


def title_for(name: str, text: str) -> str:
    """The name that someone gave it, unless that is only a file's."""
    if name and not _FILE_NAME.fullmatch(name):
        return name
    return title_of(text, get_language("en"))[:500] or name or " ".join(text[:80].split())
