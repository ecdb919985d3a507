"""What the authors of other papers did with a phrase and its words."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from maui.candidates.candidates import Candidates
from maui.features.family import Columns, LookupFamily, either, more
from maui.resources.keywords import KeywordsTable
from maui.support.arrays import Array
from maui.text.language import NUMBER, STOP
from maui.text.words import SPACE

_COMMON = "other papers have it as a keyword"
_LIKELY = "papers that mention it often make it a keyword"
_TITLES = "papers that mention it often put it in their title"
_RARITY = "how rare it is in other papers"
_WORDS = "its words are often part of keywords"
_WHOLE = "its words belong together"


@dataclass(frozen=True)
class Keywords(LookupFamily):
    COLUMNS: ClassVar = {
        "keyword_count": more(_COMMON),
        "keyword_collections": more(_COMMON),
        "keyword_rate": more(_LIKELY),
        "keyword_title_rate": more(_LIKELY),
        "keyword_unstated": either(_COMMON),
        "title_rate": more(_TITLES),
        "paper_idf": either(_RARITY),
        "paper_tfidf": more("it is much commoner here than in other papers"),
        "likely_keyword": more(_LIKELY),
    }

    table: KeywordsTable

    def columns(self, candidates: Candidates) -> Columns:
        counts = self.table.counts_of(candidates.key)
        idf = np.log((self.table.most_in_text + 2) / (counts["in_text"] + 1))
        rate = (counts["keyword_and_in_text"] + 0.3) / (counts["in_text"] + 5)
        return {
            "keyword_count": counts["keyword"],
            "keyword_collections": counts["collections"],
            "keyword_rate": rate,
            "keyword_title_rate": (counts["keyword_and_in_title"] + 2 * rate)
            / (counts["in_title"] + 2),
            "keyword_unstated": (counts["keyword"] - counts["keyword_and_in_text"])
            / (counts["in_text"] + 5),
            "title_rate": (counts["in_title"] + 0.6) / (counts["in_text"] + 3),
            "paper_idf": idf,
            "paper_tfidf": idf * candidates.count / candidates.document_size,
            "likely_keyword": rate * np.sqrt(candidates.count),
        }


@dataclass(frozen=True)
class KeywordWords(LookupFamily):
    COLUMNS: ClassVar = {
        "first_starts_keywords": more(_WORDS),
        "last_ends_keywords": more(_WORDS),
        "first_leads": either(_WORDS),
        "last_trails": either(_WORDS),
        "first_alone": either(_WORDS),
        "last_alone": either(_WORDS),
        "least_in_keywords": more(_WORDS),
        "most_in_keywords": more(_WORDS),
        "least_in_titles": more(_TITLES),
        "most_in_titles": more(_TITLES),
        "last_paper_idf": either(_RARITY),
        "least_paper_idf": either(_RARITY),
        "cohesion": more(_WHOLE),
        "before_starts_keywords": either(_WHOLE),
        "after_ends_keywords": either(_WHOLE),
    }

    table: KeywordsTable

    def columns(self, candidates: Candidates) -> Columns:
        before, after = self._pull_of_neighbours(candidates)
        # A row each for the first, middle and last word, and one for the whole phrase.
        counts = self.table.counts_of(candidates.keys_with_words)
        words = {name: values[:3] for name, values in counts.items()}
        texts = words["in_text"] + 10
        starts, ends, alone = words["starts"], words["ends"], words["keyword"]
        uses = starts + words["inside"] + ends + alone
        in_keywords, in_titles = (uses + 1.5) / texts, (words["in_title"] + 2) / texts
        idf = np.log((self.table.most_in_text + 10) / texts)
        return {
            "first_starts_keywords": (starts[0] + 0.5) / texts[0],
            "last_ends_keywords": (ends[2] + 0.5) / texts[2],
            "first_leads": (starts[0] + 1) / (uses[0] + 3),
            "last_trails": (ends[2] + 1) / (uses[2] + 3),
            "first_alone": (alone[0] + 0.5) / texts[0],
            "last_alone": (alone[2] + 0.5) / texts[2],
            "least_in_keywords": in_keywords.min(axis=0),
            "most_in_keywords": in_keywords.max(axis=0),
            "least_in_titles": in_titles.min(axis=0),
            "most_in_titles": in_titles.max(axis=0),
            "last_paper_idf": idf[2],
            "least_paper_idf": idf.min(axis=0),
            "cohesion": (counts["in_text"][3] + 0.5) / texts.min(axis=0),
            "before_starts_keywords": candidates.mean(before),
            "after_ends_keywords": candidates.mean(after),
        }

    def _pull_of_neighbours(self, candidates: Candidates) -> Array:
        """For the words on either side of each occurrence: would a whole phrase take them in?"""
        words, last = candidates.analysis.words, candidates.last_words
        _, first = candidates.occurrences
        rows = np.array([first - 1, np.minimum(last + 1, len(words.key) - 1)])
        joined = np.array([words.gap[first], words.gap_after[last]]) <= SPACE
        joined &= words.traits[rows] & (STOP | NUMBER) == 0
        starts, ends, texts = self.table.counts_named(words.key[rows], "starts", "ends", "in_text")
        return (np.array([starts[0], ends[1]]) + 1) * (joined / (texts + 10))
