"""Find the abbreviations that a text defines, as in "public-private partnership (PPP)"."""

from typing import NamedTuple

import numpy as np

from maui.support.arrays import Array
from maui.text.language import INFLECTED, INNER_CAPITAL, NUMBER, STOP
from maui.text.terms import terms_at
from maui.text.words import PAUSE, SPACE, Words

_LONGEST = 6  # words


class Abbreviations(NamedTuple):
    """A row per definition."""

    document: Array
    short: Array  # the key of the abbreviation
    long: Array  # and that of the phrase which it stands for
    start: Array  # of that phrase, a row of Words
    length: Array  # in words


def find_abbreviations(words: Words) -> Abbreviations:
    """The long form starts with the short one's initial, and has about a word for each letter."""
    short = (words.has(INNER_CAPITAL) & (words.gap == PAUSE)).nonzero()[0]
    short = short[(words.gap_after[short] >= PAUSE) & (words.letters[short] <= _LONGEST + 1)]
    if not len(short):
        return Abbreviations(short, words.key[:0], words.key[:0], short, short)
    letters = words.letters[short].astype(int) - (words.traits[short] & INFLECTED != 0)

    # A column for each length that the long form might have.
    lengths = np.arange(1, _LONGEST + 1)
    first = np.maximum(short[:, None] - lengths, 0)
    pauses = words.gap[first] > SPACE
    broken = pauses.cumsum(axis=1) > pauses
    is_content = words.traits[first] & (STOP | NUMBER) == 0
    fits = ~broken & is_content & (words.initial[first] == words.initial[short, None])
    fits[:, 0] &= words.letters[first[:, 0]] > words.letters[short] + 2  # not "TNF, TGF"
    spare = letters[:, None] - is_content.cumsum(axis=1)
    misfit = np.where(fits & (spare >= -1), np.abs(spare - 0.25), np.inf)
    found = misfit.min(axis=1) < np.inf
    short, length = short[found], lengths[misfit.argmin(axis=1)][found]
    long = terms_at(words, short - length, length)["key"]
    return Abbreviations(words.document[short], words.key[short], long, short - length, length)
