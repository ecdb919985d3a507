"""Columns that compare a candidate with the others on its document's shortlist."""

import numpy as np

from maui.arrays import Array, find, pick, rank_within
from maui.features.family import Columns
from maui.features.knowledge import FeatureTable
from maui.text.phrases import pair_ids

COLUMNS = {
    "screen_rank": "its standing among the candidates",
    "screen_share": "its standing among the candidates",
    "best_word": "the strength of its words",
    "worst_word": "the strength of its words",
    "best_phrase": "the strength of the phrases that it is part of",
    "overlap": "how much it is used with, or without, its fellow words",
    "stem_share": "whether it is the text's usual form of the word",
}


def context_columns(table: FeatureTable, chance: Array) -> Columns:
    """`chance` is the screen's probability for each candidate."""
    candidates = table.candidates
    document, count, size = candidates.document, candidates.count, len(candidates)

    # A row per phrase, and a column per word of it: the word's own row among the candidates.
    phrases = (candidates.terms["length"] > 1).nonzero()[0]
    ids = pair_ids(document, candidates.key)
    order = ids.argsort()
    word_ids = pair_ids(document[phrases, None], candidates.terms["words"][phrases])
    words = np.append(order, -1)[find(ids[order], word_ids)]
    phrase_of_word, word = phrases[(words >= 0).nonzero()[0]], words[words >= 0]

    best_word, worst_word, best_phrase, overlap = np.zeros((4, size))
    best_word[phrases] = pick(chance, words).max(axis=1)
    worst_word[phrases] = pick(chance, words).min(axis=1)
    np.maximum.at(best_phrase, word, chance[phrase_of_word])
    np.maximum.at(overlap, word, count[phrase_of_word] / np.maximum(count[word], 1))
    overlap[phrases] = count[phrases] / np.maximum(pick(count, words).max(axis=1), 1)

    family = np.unique(pair_ids(document, candidates.stem), return_inverse=True)[1]
    return {
        "screen_rank": rank_within(document, chance),
        "screen_share": chance / np.bincount(document, chance)[document],
        "best_word": best_word,
        "worst_word": worst_word,
        "best_phrase": best_phrase,
        "overlap": overlap,
        "stem_share": (count + 0.01) / np.bincount(family, count + 0.01)[family],
    }
