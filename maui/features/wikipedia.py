"""What Wikipedia's writers do with a phrase and its words."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from maui.candidates.candidates import Candidates
from maui.features.family import Columns, LookupFamily, either, less, more
from maui.resources.wikipedia.table import USAGES, WikipediaTable
from maui.support.arrays import pick, pick_columns

_RARITY = "how rare its words are in everyday text"
_NOUN = "its words make a noun phrase"


@dataclass(frozen=True)
class Wikipedia(LookupFamily):
    COLUMNS: ClassVar = {
        "link_probability": more("Wikipedia makes it a link in {link_probability:.0%} of articles"),
        "linking_articles": either("how many Wikipedia articles link it"),
        "inverse_linkage": either("how specific its Wikipedia article is"),
        "general_idf": either(_RARITY),
        "least_general_idf": either(_RARITY),
        "general_tfidf": more("it is much commoner here than in everyday text"),
        "word_link_probability": either("how often Wikipedia makes its words links"),
        "name_like": either("whether its words are usually names"),
        "ends_like_noun": more(_NOUN),
        "starts_like_noun": either(_NOUN),
        "first_ends": either(_NOUN),
        "first_determiner": either(_NOUN),
        "last_determiner": either(_NOUN),
        "first_verb": less(_NOUN),
        "last_verb": less(_NOUN),
        "middle_verb": less(_NOUN),
    }

    table: WikipediaTable

    def columns(self, candidates: Candidates) -> Columns:
        table = self.table
        keys = candidates.keys_with_words
        rows, words = table.rows_of(keys, candidates.analysis.tags), table.word_rows_of(keys[:3])
        linked = table.link_probability(rows)
        idf = np.log((table.articles + 1) / (pick(table.word_articles, words) + 1))
        shares = np.where(words >= 0, pick_columns(table.word_usage, words), np.nan)
        usage = dict(zip(USAGES, shares, strict=True))
        inlinks = pick(table.inlinks, table.topics(rows[3]))
        return {
            "link_probability": linked[3],
            "linking_articles": pick(table.linking, rows[3]),
            "inverse_linkage": np.log(table.articles / (inlinks + 1)),
            "general_idf": idf.max(axis=0),
            "least_general_idf": idf.min(axis=0),
            "general_tfidf": idf.sum(axis=0) / 3 * candidates.count / candidates.document_size,
            "word_link_probability": linked[:3].sum(axis=0) / 3,
            "name_like": usage["capitalised"][2],
            "ends_like_noun": usage["ends_phrase"][2],
            "starts_like_noun": usage["starts_phrase"][0],
            "first_ends": usage["ends_phrase"][0],
            "first_determiner": usage["after_determiner"][0],
            "last_determiner": usage["after_determiner"][2],
            "first_verb": usage["after_verb_cue"][0],
            "last_verb": usage["after_verb_cue"][2],
            "middle_verb": usage["after_verb_cue"][1],
        }
