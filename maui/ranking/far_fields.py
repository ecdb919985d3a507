"""A fallback for texts unlike those of training, on which the trees find little to say."""

import numpy as np

from maui.features.knowledge import Features
from maui.support.arrays import Array, rank_within, share_of_max

_FAMILIAR = 0.7  # of the confidence in a typical training document
_WEIGHT = 0.8
_NEW_SUBJECT = 0.25  # the least score of a text's most salient phrase, if that is rare
_FEW_DOCUMENTS = 5
_NEEDED = {"general_tfidf", "earliness", "closes"}


def confidence(document: Array, scores: Array) -> Array:
    """For each candidate, how many of its document's top five tags are expected to be right."""
    return np.bincount(document, scores * (rank_within(document, scores) < 5))[document]


def with_fallback(features: Features, scores: Array, typical: float) -> Array:
    """The less confident the scores, the more they give way to what any reader would pick."""
    if not typical or not features.families.keys() >= _NEEDED:
        return scores
    doubt = np.maximum(
        1 - confidence(features.candidates.document, scores) / (_FAMILIAR * typical), 0
    )
    salience = _plain_salience(features)
    # Even in a familiar field, a text's main subject may be one that no tagger has met.
    is_new = features.candidates.analysis.frequencies.of(features.candidates.key) <= _FEW_DOCUMENTS
    lift = np.maximum(_WEIGHT * doubt * salience, _NEW_SUBJECT * is_new * salience**3)
    return scores + (1 - scores) * lift


def _plain_salience(features: Features) -> Array:
    """From 0 to 1: frequent, early, whole noun phrases that Wikipedia would link."""
    stands_out = np.sqrt(features["general_tfidf"] * features["earliness"] * features["length"])
    is_subject = np.sqrt(features["link_probability"] + 0.05)
    is_whole = (
        (features["closes"] + 0.1)
        * (features["opens"] + 0.5)
        / (1 + 3 * (features["inner_stop"] > 0))
    )
    verb_like = np.nan_to_num(np.fmax(features["first_verb"], features["last_verb"])) / 255
    is_announced = np.where(features["in_abstract"] > 0, 1, 0.3)
    merit = stands_out * is_subject * is_whole * is_announced * (1 - verb_like) ** 4
    return share_of_max(features.candidates.document, merit)
