"""What the taggers of a large folksonomy did with such words."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from maui.arrays import Array, find, pick, rank_within
from maui.background import BackgroundTable
from maui.features.candidates import Candidates, Opinion, Reading
from maui.features.family import Columns, Family
from maui.features.keywords import Keywords

_QUERY_WORDS = 80
_TITLE_WORDS = 30
_PROPOSALS = 40


@dataclass(frozen=True)
class Background(Family):
    NAME = "background"
    COLUMNS: ClassVar = {
        "background_score": "the tags that people gave to texts with these words",
        "background_title_score": "the tags that people gave to titles like this",
        "background_count": "how common it is as a tag",
        "background_spelling": "whether taggers write it this way",
        "background_rate": "how often people make this word a tag",
    }

    table: BackgroundTable

    def opinions(self, reading: Reading) -> dict[str, Opinion]:
        words, phrases = reading.words, reading.phrases
        rows = reading.prominent[phrases.length[reading.prominent] == 1]
        first = phrases.positions[phrases.first_slot[rows]]
        column = find(self.table.stems, words.stem[first])
        document = phrases.document[rows]
        place = first - words.offsets[document]
        idf = pick(self.table.idf, column)

        def opinion(weight: Array, kept: Array, proposals: int) -> Opinion:
            query = Keywords(len(words.sizes), document[kept], column[kept], weight[kept])
            vectors = query.vectors(query.key, len(self.table.stems), query.unit(query.weight))
            scores = (vectors @ self.table.weights).toarray()
            scores *= self._modesty
            return Opinion(self.table.tags, scores, proposals)

        weight = (phrases.count[rows] + 20 / (1 + place / 10)) ** 0.9 * idf
        strongest = rank_within(document, weight) < _QUERY_WORDS
        return {
            "background_score": opinion(weight, strongest, _PROPOSALS),
            "background_title_score": opinion(idf, place < _TITLE_WORDS, 0),
        }

    def columns(self, candidates: Candidates) -> Columns:
        table = self.table
        rows, tags = table.tags.families_of(candidates.stem)
        columns = {
            name: np.bincount(
                rows,
                candidates.opinions[name].scores[candidates.document[rows], tags],
                len(candidates),
            )
            for name in ("background_score", "background_title_score")
        }
        uses = np.bincount(rows, table.tag_documents[tags], len(candidates))
        as_spelled = pick(table.tag_documents, table.tags.rows_of(candidates.key))
        return columns | {
            "background_count": uses,
            "background_spelling": (as_spelled + 1) / (uses + 1),
            "background_rate": pick(table.tag_rate, find(table.stems, candidates.stem)),
        }

    @cached_property
    def _modesty(self) -> Array:
        """Common tags get a little of every word's weight, so they are marked down."""
        return self.table.tag_documents.astype(np.float32) ** -0.15
