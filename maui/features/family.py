"""What a feature family is."""

from dataclasses import dataclass
from typing import ClassVar, Self

from maui.arrays import Array
from maui.features.candidates import Candidates, Opinion, Reading
from maui.features.examples import Examples

Columns = dict[str, Array]


@dataclass(frozen=True)
class Family:
    """Related feature columns. A subclass's fields are what it learns, and go into the model.

    A family never needs to leave a training document out by itself: the features of a training
    document always come from families that learned from other documents only.
    """

    NAME: ClassVar[str]
    COLUMNS: ClassVar[dict[str, str]]  # each column's name, and what it tells in plain words

    @classmethod
    def learn(cls, examples: Examples) -> Self:
        return cls()

    def opinions(self, reading: Reading) -> dict[str, Opinion]:
        """Columns that score tags, in the text or not. The best tags become candidates."""
        return {}

    def columns(self, candidates: Candidates) -> Columns:
        """The value of each column for each candidate, whichever other candidates there are."""
        return {name: candidates.opinions[name].on(candidates) for name in self.COLUMNS}
