"""The list of feature families. Training, models, `without` and ablation all follow it."""

from collections.abc import Collection, Mapping

from maui.corpus.training_set import TrainingSet
from maui.features.background import Background
from maui.features.echoes import Echoes
from maui.features.family import Family, LookupFamily
from maui.features.frequency import Frequency
from maui.features.hierarchy import Hierarchy
from maui.features.keyphraseness import Keyphraseness, WordKeyphraseness
from maui.features.keywords import Keywords, KeywordWords
from maui.features.label_words import LabelWords
from maui.features.link_graph import LinkGraph
from maui.features.meaning import Meaning
from maui.features.neighbours import Neighbours
from maui.features.placement import Placement
from maui.features.rarity import Rarity
from maui.features.rules import Rules
from maui.features.wikipedia import Wikipedia
from maui.features.word_rules import WordRules
from maui.features.wording import Wording
from maui.resources import TABLES
from maui.resources.table import Table

FAMILIES: tuple[type[Family], ...] = (
    Frequency,
    Rarity,
    Placement,
    Wording,
    Echoes,
    Keyphraseness,
    WordKeyphraseness,
    Rules,
    WordRules,
    Neighbours,
    Meaning,
    LabelWords,
    Hierarchy,
    Wikipedia,
    LinkGraph,
    Background,
    Keywords,
    KeywordWords,
)
LEARNED_FAMILIES = [family for family in FAMILIES if not issubclass(family, LookupFamily)]
# What training can do without. A table takes with it the families that look it up.
OPTIONAL = [*(family.NAME for family in LEARNED_FAMILIES if family is not Frequency), *TABLES]


def learned_families(training_set: TrainingSet, without: Collection[str]) -> list[type[Family]]:
    vocabulary, documents = training_set.vocabulary, training_set.votes.documents
    return [f for f in LEARNED_FAMILIES if f.NAME not in without and f.suits(vocabulary, documents)]


def lookup_families(tables: Mapping[str, Table]) -> list[Family]:
    return [
        family(tables[family.TABLE])
        for family in FAMILIES
        if issubclass(family, LookupFamily) and family.TABLE in tables
    ]
