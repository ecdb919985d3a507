"""The rankers, by the names that users know them by."""

from maui.errors import MauiError
from maui.messages import listed
from maui.ranking.boosted import Boosted
from maui.ranking.ranker import Ranker

DEFAULT_METHOD = "boosted"
METHODS: dict[str, type[Ranker]] = {DEFAULT_METHOD: Boosted}


def get_method(name: str) -> type[Ranker]:
    if name not in METHODS:
        raise MauiError(f"There is no method '{name}'. Choose from {listed(METHODS, 20)}.")
    return METHODS[name]
