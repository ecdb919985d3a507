"""A fallback for texts unlike those of training, on which the trees find little to say."""

import numpy as np

from maui.arrays import Array, rank_within, share_of_max
from maui.features.knowledge import FeatureTable

_FAMILIAR = 0.7  # of the confidence in a typical training document
_WEIGHT = 0.8
_NEW_SUBJECT = 0.25  # the least score of a text's most salient phrase, if that is rare
_FEW_DOCUMENTS = 5
_NEEDED = {"general_tfidf", "earliness", "closes"}


def confidence(document: Array, scores: Array) -> Array:
    """For each candidate, how many of its document's top five tags are expected to be right."""
    return np.bincount(document, scores * (rank_within(document, scores) < 5))[document]


def with_fallback(table: FeatureTable, scores: Array, typical: float) -> Array:
    """The less confident the scores, the more they give way to what any reader would pick."""
    if not typical or not table.families.keys() >= _NEEDED:
        return scores
    doubt = np.maximum(1 - confidence(table.candidates.document, scores) / (_FAMILIAR * typical), 0)
    salience = _plain_salience(table)
    # Even in a familiar field, a text's main subject may be one that no tagger has met.
    is_new = table.candidates.reading.frequencies.of(table.candidates.key) <= _FEW_DOCUMENTS
    lift = np.maximum(_WEIGHT * doubt * salience, _NEW_SUBJECT * is_new * salience**3)
    return scores + (1 - scores) * lift


def _plain_salience(table: FeatureTable) -> Array:
    """From 0 to 1: frequent, early, whole noun phrases that Wikipedia would link."""
    stands_out = np.sqrt(table["general_tfidf"] * table["earliness"] * table["length"])
    is_subject = np.sqrt(table["link_probability"] + 0.05)
    is_whole = (
        (table["closes"] + 0.1) * (table["opens"] + 0.5) / (1 + 3 * (table["inner_stop"] > 0))
    )
    verb_like = np.nan_to_num(np.fmax(table["first_verb"], table["last_verb"])) / 255
    is_announced = np.where(table["in_abstract"] > 0, 1, 0.3)
    merit = stands_out * is_subject * is_whole * is_announced * (1 - verb_like) ** 4
    return share_of_max(table.candidates.document, merit)
