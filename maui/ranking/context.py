"""Columns that set a candidate beside the others on its document's shortlist, or join families."""

from functools import cache

import numpy as np

from maui.candidates.candidates import Candidates
from maui.features.family import Column, Columns, either, more
from maui.features.knowledge import Features
from maui.support.arrays import Array, distinct, find, pick, ranges, rank_within, share_of_max
from maui.text.ngrams import MOST_PARTS

_PARTS = "how it compares with its own words, or with the phrases that hold it"
_KIN = {
    "best_word": either(_PARTS),
    "worst_word": either(_PARTS),
    "best_phrase": either(_PARTS),
    "overlap": either(_PARTS),
    "nested": either(_PARTS),
    "stem_share": more("it is the text's usual form of the word"),
}
FROM_SCREEN = {"screen_rank": Column("", -1), "screen_share": Column("", 1)}
# Each of these columns also appears as a share of its greatest value in the document.
_RELATIVE = (
    *("tfidf", "count", "neighbour_votes", "background_score", "background_title_score"),
    *(
        "paper_tfidf",
        "likely_keyword",
        "word_rule_score",
        "word_rule_typical",
        "label_similarity",
        "nearness",
    ),
)
# Small trees are poor at products, so they are given the ones that matter.
_PRODUCTS = {
    "likely_and_frequent": ("tf", "background_rate"),
    "common_and_frequent": ("tf", "background_count"),
    "common_and_early": ("earliness", "background_count"),
    "voted_and_frequent": ("tf", "voted_when_prominent"),
}
# The tag scores are added up with these weights, since trees are poor at sums too.
_VOICES = {"background_score": 1.0, "background_title_score": 0.5, "neighbour_votes": 0.5}
_CONSENSUS = {"consensus": 1, "consensus_rank": -1, "consensus_in_text": 1}
# A stretch of words is the number `first * _WIDTH + length`. These are the parts of a stretch
# that starts at 0, in such an order that those of a shorter stretch come first.
_WIDTH = MOST_PARTS + 1
_STEP_TO_PART = np.array(
    [(end - length) * _WIDTH + length for end in range(_WIDTH) for length in range(1, end + 1)]
)
_PARTS_OF_LENGTH = np.arange(_WIDTH).cumsum() - 1


def context_spec(features: Features) -> dict[str, Column]:
    """The columns that can be made of these features."""
    return _spec(tuple(features.families))


@cache
def _spec(known: tuple[str, ...]) -> dict[str, Column]:
    relative = {f"relative_{name}": Column("", 1, (name,)) for name in _RELATIVE}
    products = {name: Column("", 1, factors) for name, factors in _PRODUCTS.items()}
    derived = {name: c for name, c in (relative | products).items() if set(c.made_of) <= set(known)}
    spec = _KIN | FROM_SCREEN | derived
    if voices := tuple(name for name in _VOICES if name in known):
        spec |= {name: Column("", way, voices) for name, way in _CONSENSUS.items()}
    return spec


def context_columns(features: Features, chance: Array) -> Columns:
    """`chance` is the screen's probability for each candidate."""
    spec, document = context_spec(features), features.candidates.document
    columns = _kin_columns(features, chance)
    columns["screen_rank"] = rank_within(document, chance)
    columns["screen_share"] = share_of_max(document, chance)
    for base in _RELATIVE:
        if (name := f"relative_{base}") in spec:
            columns[name] = share_of_max(document, np.fmax(features[base], 0).astype(float))
    for name, (amount, rate) in _PRODUCTS.items():
        if name in spec:
            columns[name] = np.sqrt(features[amount]) * np.log1p(features[rate])
    if "consensus" in spec:
        consensus = np.sum(
            [_VOICES[name] * features[name] for name in spec["consensus"].made_of], 0
        )
        columns["consensus"] = consensus
        columns["consensus_rank"] = rank_within(document, consensus)
        columns["consensus_in_text"] = consensus * np.log1p(
            features["count"] + 100 / features["word_number"] ** 0.7
        )
    return columns


def _kin_columns(features: Features, chance: Array) -> Columns:
    candidates = features.candidates
    document, count = candidates.document, candidates.count

    # A row per word of a phrase, and a column per phrase: the word's own row among the candidates.
    phrases = (candidates.terms["length"] > 1).nonzero()[0]
    words = candidates.rows_of(document[phrases], candidates.keys_with_words[:3, phrases])
    phrase_of_word, word = phrases[(words >= 0).nonzero()[1]], words[words >= 0]

    best_word, worst_word, best_phrase, overlap = np.zeros((4, len(candidates)))
    chances = pick(chance, words)
    best_word[phrases], worst_word[phrases] = chances.max(axis=0), chances.min(axis=0)
    np.maximum.at(best_phrase, word, chance[phrase_of_word])
    np.maximum.at(overlap, word, count[phrase_of_word] / candidates.divisor[word])
    overlap[phrases] = count[phrases] / pick(count, words).max(axis=0, initial=1)

    uses, stem_group = count + 0.01, candidates.stem_group
    return {
        "best_word": best_word,
        "worst_word": worst_word,
        "best_phrase": best_phrase,
        "overlap": overlap,
        "nested": nested_share(candidates, chance),
        "stem_share": uses / np.bincount(stem_group, uses)[stem_group],
    }


def nested_share(candidates: Candidates, scores: Array) -> Array:
    """How much of each candidate's use lies inside longer candidates that score about as well."""
    owner, first = candidates.occurrences
    stretches, stretch = distinct(first * _WIDTH + candidates.occurrence_lengths)
    own, score = scores[owner], np.empty(len(stretches))
    score[stretch] = own
    length = stretches % _WIDTH
    parts = _PARTS_OF_LENGTH[length]
    steps = _STEP_TO_PART[ranges(np.zeros_like(parts), parts)]
    inner = find(stretches, (stretches - length).repeat(parts) + steps)
    holder = np.zeros(len(stretches) + 1)  # the best score of a stretch that contains each
    np.maximum.at(holder, inner, score.repeat(parts))
    return candidates.mean(np.minimum(holder[stretch] / np.maximum(own, 1e-9), 1))
