"""The rankers, by the names that users know them by."""

from maui.errors import MauiError
from maui.ranking import baselines, classic
from maui.ranking.boosted import Boosted
from maui.ranking.ranker import Ranker
from maui.support.messages import listed

DEFAULT_METHOD = "boosted"
METHODS: dict[str, type[Ranker]] = {
    DEFAULT_METHOD: Boosted,
    "tfidf-words": baselines.TfidfWords,
    "tfidf-phrases": baselines.TfidfPhrases,
    "bm25": baselines.Bm25,
    "kea": classic.Kea,
    "kea-keyphraseness": classic.KeaKeyphraseness,
    "maui-2009": classic.Maui2009,
    "rules": baselines.RulesAlone,
    "linear": baselines.Linear,
    "common-combine": baselines.CommonCombine,
}


def get_method(name: str) -> type[Ranker]:
    if name not in METHODS:
        raise MauiError(f"There is no method '{name}'. Choose from {listed(METHODS, 20)}.")
    return METHODS[name]
