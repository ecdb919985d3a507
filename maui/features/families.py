"""The list of feature families. Training, models, `without` and ablation all follow it.

Each is imported on use, so that a model pays only for those that it has.
"""

from collections.abc import Collection, Mapping
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from maui.features.family import Family
from maui.resources import TABLES
from maui.resources.table import Table

if TYPE_CHECKING:
    from maui.corpus.training_set import TrainingSet

# Those that a model stores, by name.
LEARNED = {
    "frequency": "frequency:Frequency",
    "rarity": "rarity:Rarity",
    "placement": "placement:Placement",
    "wording": "wording:Wording",
    "echoes": "echoes:Echoes",
    "keyphraseness": "keyphraseness:Keyphraseness",
    "word_keyphraseness": "keyphraseness:WordKeyphraseness",
    "rules": "rules:Rules",
    "word_rules": "word_rules:WordRules",
    "neighbours": "neighbours:Neighbours",
    "meaning": "meaning:Meaning",
    "label_words": "label_words:LabelWords",
    "hierarchy": "hierarchy:Hierarchy",
}
# Those that look up a table, by its kind.
LOOKUPS = {
    "wikipedia": ("wikipedia:Wikipedia", "link_graph:LinkGraph"),
    "background": ("background:Background",),
    "keywords": ("keywords:Keywords", "keywords:KeywordWords"),
}
# What training can do without. A table takes with it the families that look it up.
OPTIONAL = [*(name for name in LEARNED if name != "frequency"), *TABLES]


def learned_family(name: str) -> type[Family]:
    return _class_at(LEARNED[name])


def name_of(family: Family) -> str:
    """Of one that a model stores."""
    return next(
        name for name, home in LEARNED.items() if home.endswith(f":{type(family).__name__}")
    )


def learned_families(training_set: "TrainingSet", without: Collection[str]) -> list[type[Family]]:
    wanted = (learned_family(name) for name in LEARNED if name not in without)
    return [f for f in wanted if f.suits(training_set.vocabulary, training_set.votes.documents)]


def lookup_families(tables: Mapping[str, Table]) -> list[Family]:
    return [
        _class_at(home)(tables[kind])
        for kind in LOOKUPS
        if kind in tables
        for home in LOOKUPS[kind]
    ]


def _class_at(home: str) -> Any:
    return resolve_name(f"maui.features.{home}")
