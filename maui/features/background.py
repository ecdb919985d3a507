"""What the taggers of a large folksonomy did with such words."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from maui.candidates.analysis import Analysis
from maui.candidates.candidates import Candidates
from maui.candidates.tag_scores import TagScores
from maui.features.family import Column, Columns, LookupFamily, more
from maui.resources.background import BackgroundTable
from maui.support.arrays import Array, find, pick, ranges, rank_within
from maui.text.phrases import pair_ids
from maui.text.prominence import WeightedPhrases

_CLUE_WORDS = 80
_FIRST_LINE = 30  # words
_PROPOSALS = 40


@dataclass(frozen=True)
class Background(LookupFamily):
    COLUMNS: ClassVar = {
        "background_score": more("people gave it to texts with {words}"),
        "background_title_score": Column("", 1, ("background_score",)),
        "background_count": more("it is a common tag"),
        "background_spelling": more("taggers write it this way"),
        "background_rate": more("where this word occurs, people often make it a tag"),
    }

    table: BackgroundTable

    def tag_scores(self, analysis: Analysis) -> dict[str, TagScores]:
        words, phrases = analysis.words, analysis.phrases
        rows = analysis.prominent[phrases.length[analysis.prominent] == 1]
        first = phrases.positions[phrases.first_slot[rows]]
        column = find(self.table.stems, words.stem[first])
        document = phrases.document[rows]
        place = first - words.offsets[document]
        title = ranges(*analysis.titles)
        in_title = np.isin(phrases.ids[rows], pair_ids(words.document[title], words.key[title]))
        in_title |= place < _FIRST_LINE  # what was taken for the title may not be it
        idf = pick(self.table.idf, column)

        def scored(weight: Array, kept: Array, proposals: int, doubt: float) -> TagScores:
            weighted = WeightedPhrases(len(words.sizes), document[kept], column[kept], weight[kept])
            vectors = weighted.vectors(
                weighted.key, len(self.table.stems), weighted.unit(weighted.weight, doubt)
            )
            return TagScores(self.table.tags, vectors, self.table.weights, proposals)

        weight = (phrases.count[rows] + 20 / (1 + place / 10)) ** 0.9 * idf
        strongest = rank_within(document, weight) < _CLUE_WORDS
        return {
            "background_score": scored(weight, strongest, _PROPOSALS, doubt=70),
            "background_title_score": scored(idf, in_title, 0, doubt=7),
        }

    def columns(self, candidates: Candidates) -> Columns:
        table = self.table
        rows, tags = candidates.stem_mates_in(table.tags)
        uses = np.bincount(rows, table.tag_documents[tags], len(candidates))
        as_spelled = pick(table.tag_documents, table.tags.rows_of(candidates.key))
        return {
            "background_count": uses,
            "background_spelling": (as_spelled + 1) / (uses + 1),
            "background_rate": pick(table.tag_rate, find(table.stems, candidates.stem)),
        }

    def because(self, column: str, candidates: Candidates, row: int, text: str) -> str:
        clues, _ = candidates.best_clues(column, row)
        words = candidates.analysis.words.take(candidates.document[row : row + 1])
        firsts = [(words.stem == stem).argmax() for stem in self.table.stems[clues[:2]]]
        quoted = " and ".join(f"“{text[words.start[i] : words.end[i]].lower()}”" for i in firsts)
        return quoted and self.COLUMNS[column].reason.format(words=quoted)
