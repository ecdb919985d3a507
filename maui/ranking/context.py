"""Columns that set a candidate beside the others on its document's shortlist, or join families."""

import numpy as np

from maui.candidates.candidates import Candidates
from maui.features.family import Column, Columns, either, more
from maui.features.knowledge import Features
from maui.support.arrays import Array, pick, rank_within, share_of_max
from maui.text.phrases import pair_ids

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


def context_spec(features: Features) -> dict[str, Column]:
    """The columns that can be made of these features."""
    relative = {f"relative_{name}": Column("", 1, (name,)) for name in _RELATIVE}
    products = {name: Column("", 1, factors) for name, factors in _PRODUCTS.items()}
    derived = (relative | products).items()
    spec = (
        _KIN
        | FROM_SCREEN
        | {name: c for name, c in derived if set(c.made_of) <= features.families.keys()}
    )
    if voices := tuple(name for name in _VOICES if name in features.families):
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

    # A row per phrase, and a column per word of it: the word's own row among the candidates.
    phrases = (candidates.terms["length"] > 1).nonzero()[0]
    words = candidates.rows_of(document[phrases, None], candidates.terms["words"][phrases])
    phrase_of_word, word = phrases[(words >= 0).nonzero()[0]], words[words >= 0]

    best_word, worst_word, best_phrase, overlap = np.zeros((4, len(candidates)))
    best_word[phrases] = pick(chance, words).max(axis=1)
    worst_word[phrases] = pick(chance, words).min(axis=1)
    np.maximum.at(best_phrase, word, chance[phrase_of_word])
    np.maximum.at(overlap, word, count[phrase_of_word] / np.maximum(count[word], 1))
    overlap[phrases] = count[phrases] / np.maximum(pick(count, words).max(axis=1), 1)

    stem_group = np.unique(pair_ids(document, candidates.stem), return_inverse=True)[1]
    return {
        "best_word": best_word,
        "worst_word": worst_word,
        "best_phrase": best_phrase,
        "overlap": overlap,
        "nested": nested_share(candidates, chance),
        "stem_share": (count + 0.01) / np.bincount(stem_group, count + 0.01)[stem_group],
    }


def nested_share(candidates: Candidates, scores: Array) -> Array:
    """How much of each candidate's use lies inside longer candidates that score about as well."""
    owner, first = candidates.occurrences
    length = candidates.occurrence_lengths
    holder = np.zeros(len(owner))  # for each occurrence, the best score of one that contains it
    for size in np.unique(length[length > 1]):
        starting_at = np.zeros(len(candidates.analysis.words.key) + size)
        starting_at[first[length == size]] = scores[owner[length == size]]
        for lead in range(size):
            fits = (length < size) & (lead + length <= size)
            holder = np.maximum(holder, starting_at[first - lead] * fits)
    covered = np.minimum(holder / np.maximum(scores[owner], 1e-9), 1)
    return candidates.total(covered) / np.maximum(candidates.count, 1)
