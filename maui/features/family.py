"""What a feature family is."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from maui.candidates.analysis import Analysis
from maui.candidates.candidates import Candidates
from maui.resources.table import Table
from maui.support.arrays import Array

if TYPE_CHECKING:
    from maui.candidates.tag_scores import TagScores
    from maui.features.examples import Examples
    from maui.vocabulary import Vocabulary

Columns = dict[str, Array]


class Column(NamedTuple):
    """What a column means."""

    reason: str  # why a tag was chosen, if this column carried it. May name columns in braces
    direction: int  # 1 if more can only help, -1 if it can only harm, 0 if the trees decide
    made_of: tuple[str, ...] = ()  # the columns that get its credit in an explanation


more, less, either = (partial(Column, direction=direction) for direction in (1, -1, 0))


@dataclass(frozen=True)
class Family:
    """Related feature columns. A subclass's fields are what it learns, and go into the model.

    A family never needs to leave a training document out by itself: the features of a training
    document always come from families that learned from other documents only.
    """

    COLUMNS: ClassVar[dict[str, Column]]
    IN_DEFAULT: ClassVar[bool] = True  # whether the default ranker uses it
    OF_CORPUS: ClassVar[bool] = False  # whether it reads the training corpus's tags or phrases
    ABOUT_OCCURRENCES: ClassVar[bool] = False  # if so, it is no reason for an absent tag
    NAMES_ITS_CAUSE: ClassVar[bool] = False  # if so, it is the first reason for a tag it proposes

    @classmethod
    def suits(cls, vocabulary: Vocabulary | None, documents: int) -> bool:
        """Whether it has anything to say for a corpus with this vocabulary and size."""
        return True

    @classmethod
    def learn(cls, examples: Examples) -> Self:
        return cls()

    def tag_scores(self, analysis: Analysis) -> dict[str, TagScores]:
        """Columns that score tags, in the text or not. The best tags become candidates."""
        return {}

    def columns(self, candidates: Candidates) -> Columns:
        """Each candidate's other columns, whichever other candidates there are."""
        return {}

    def because(self, column: str, candidates: Candidates, row: int, text: str) -> str:
        """What lies behind its score for a candidate. Empty if nothing does."""
        clues, _ = candidates.best_clues(column, row)
        return self.COLUMNS[column].reason if len(clues) else ""


@dataclass(frozen=True)
class LookupFamily(Family):
    """A family that learns nothing, and looks up a table."""

    table: Table
