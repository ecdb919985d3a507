"""Everything that a model knows besides its ranker, and the feature table that comes of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from maui.arrays import Array
from maui.features.candidates import Candidates, Opinion, Reading, choose_candidates
from maui.features.examples import Examples
from maui.features.family import Columns, Family
from maui.features.frequency import Frequency
from maui.features.keyphraseness import Keyphraseness, WordKeyphraseness
from maui.features.keywords import Frequencies, prominent_phrases
from maui.features.neighbours import Neighbours
from maui.features.placement import Placement
from maui.features.rules import Rules
from maui.features.wording import Wording
from maui.text.phrases import Watchlist, find_phrases
from maui.text.terms import TagList
from maui.text.titles import find_titles
from maui.text.words import Words
from maui.vocabulary import Vocabulary

LEARNED_FAMILIES: tuple[type[Family], ...] = (
    Frequency,
    Placement,
    Wording,
    Keyphraseness,
    WordKeyphraseness,
    Rules,
    Neighbours,
)
OPTIONAL_FAMILIES = (*(family.NAME for family in LEARNED_FAMILIES[1:]), "wikipedia", "background")


@dataclass(frozen=True)
class Knowledge:
    max_words: int
    tags: TagList
    frequencies: Frequencies
    families: Sequence[Family]
    vocabulary: Vocabulary | None

    @classmethod
    def learn(
        cls, examples: Examples, ready: Sequence[Family], without: Collection[str]
    ) -> "Knowledge":
        """`ready` are the families that look up a table, and have nothing to learn."""
        learned = [
            family.learn(examples) for family in LEARNED_FAMILIES if family.NAME not in without
        ]
        return cls(
            examples.max_words,
            examples.votes.tags,
            examples.frequencies,
            [*learned, *ready],
            examples.vocabulary,
        )

    def describe(self, words: Words) -> "FeatureTable":
        phrases = find_phrases(words, self.max_words, self._watchlist, self.vocabulary)
        rows, prominent = prominent_phrases(words, phrases)
        keywords = prominent.strongest(self.frequencies)
        titles = find_titles(words, phrases)
        reading = Reading(words, phrases, titles, rows, keywords, self.frequencies, self.tags)
        opinions: dict[str, Opinion] = {}
        for family in self.families:
            opinions |= family.opinions(reading)
        table = FeatureTable(
            choose_candidates(reading, opinions, self.vocabulary), self.family_of_column
        )
        for name, opinion in opinions.items():
            table.computed[name] = opinion.on(table.candidates)
            vars(opinion).pop("scores")  # a score for every tag is too much to keep with a lesson
        return table

    @cached_property
    def _watchlist(self) -> Watchlist:
        return Watchlist(self.tags.terms, self.max_words)

    @cached_property
    def family_of_column(self) -> dict[str, Family]:
        return {name: family for family in self.families for name in family.COLUMNS}


@dataclass(frozen=True)
class FeatureTable:
    """Candidates and their columns. A family is computed when one of its columns is first read."""

    candidates: Candidates
    families: dict[str, Family]  # by column
    computed: Columns = field(default_factory=dict)

    def __getitem__(self, name: str) -> Array:
        if name not in self.computed:
            self.computed.update(self.families[name].columns(self.candidates))
        return self.computed[name]

    def take(self, rows: Array) -> "FeatureTable":
        computed = {name: column[rows] for name, column in self.computed.items()}
        return FeatureTable(self.candidates.take(rows), self.families, computed)
