"""The list of feature families. Training, models, `without` and ablation all follow it."""

from collections.abc import Mapping

from maui.features.background import Background
from maui.features.echoes import Echoes
from maui.features.family import Family, LookupFamily
from maui.features.frequency import Frequency
from maui.features.keyphraseness import Keyphraseness, WordKeyphraseness
from maui.features.keywords import Keywords, KeywordWords
from maui.features.link_graph import LinkGraph
from maui.features.neighbours import Neighbours
from maui.features.placement import Placement
from maui.features.rarity import Rarity
from maui.features.rules import Rules
from maui.features.wikipedia import Wikipedia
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
    Neighbours,
    Wikipedia,
    LinkGraph,
    Background,
    Keywords,
    KeywordWords,
)
LEARNED_FAMILIES = [family for family in FAMILIES if not issubclass(family, LookupFamily)]
# What training can do without. A table takes with it the families that look it up.
OPTIONAL = [*(family.NAME for family in LEARNED_FAMILIES if family is not Frequency), *TABLES]


def lookup_families(tables: Mapping[str, Table]) -> list[Family]:
    return [
        family(tables[family.TABLE])
        for family in FAMILIES
        if issubclass(family, LookupFamily) and family.TABLE in tables
    ]
