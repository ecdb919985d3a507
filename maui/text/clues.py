"""The stems that say what a text is about, for rules to lead from."""

from typing import NamedTuple

import numpy as np

from maui.support.arrays import Array, runs
from maui.text.language import STOP, UNFIT
from maui.text.phrases import order_by_key, pair_ids
from maui.text.prominence import OPENING_WORDS, WeightedPhrases, earliness
from maui.text.terms import extend
from maui.text.words import Words

_PAIR_WEIGHT = 0.4  # its words count by themselves too
_PAIRED_WORDS = 30  # about a title, in which even "guide to" says something


class Clues(NamedTuple):
    """A row per stem of each document that is repeated or early, and per early pair of stems."""

    weighted: WeightedPhrases
    first: Array  # the row of Words where it first occurs
    length: Array  # in words


def find_clues(words: Words) -> Clues:
    place = np.arange(len(words.key)) - words.offsets[words.document]
    single = (~words.has(STOP)).nonzero()[0]
    seconds = ((place > 0) & (place < _PAIRED_WORDS) & ~words.has(UNFIT)).nonzero()[0]
    seconds = seconds[words.traits[seconds] & words.traits[seconds - 1] & STOP == 0]
    rows = np.append(single, seconds - 1)
    keys = np.append(words.stem[single], extend(words.stem[seconds - 1], words.stem[seconds]))

    order = order_by_key(keys)
    starts, counts = runs(pair_ids(words.document[rows], keys)[order])
    kept = (counts > 1) | (place[rows[order[starts]]] < OPENING_WORDS)
    chosen, counts = order[starts[kept]], counts[kept]
    first, is_pair = rows[chosen], chosen >= len(single)
    weight = np.sqrt(counts) * earliness(place[first]) * np.where(is_pair, _PAIR_WEIGHT, 1)
    weighted = WeightedPhrases(len(words.sizes), words.document[first], keys[chosen], weight)
    return Clues(weighted, first, 1 + is_pair)
