"""What Wikipedia's writers do with a phrase and its words."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from maui.arrays import find, pick
from maui.features.candidates import Candidates
from maui.features.family import Columns, Family
from maui.wikipedia.table import USAGES, WikipediaTable


@dataclass(frozen=True)
class Wikipedia(Family):
    NAME = "wikipedia"
    COLUMNS: ClassVar = {
        "link_probability": "how often Wikipedia makes it a link",
        "linking_articles": "how often Wikipedia makes it a link",
        "inverse_linkage": "how specific its Wikipedia article is",
        "general_idf": "how rare its words are in everyday English",
        "least_general_idf": "how rare its words are in everyday English",
        "general_tfidf": "how much commoner it is here than in everyday text",
        "word_link_probability": "how often Wikipedia makes its words links",
        "name_like": "whether its words are usually names",
        "ends_like_noun": "whether its last word usually ends a phrase",
        "starts_like_noun": "whether its first word usually starts a phrase",
        "first_ends": "whether its first word usually ends a phrase",
        "first_determiner": "whether its first word is usually a noun",
        "last_determiner": "whether its last word is usually a noun",
        "first_verb": "whether its first word is usually a verb",
        "last_verb": "whether its last word is usually a verb",
        "middle_verb": "whether its middle word is usually a verb",
    }

    table: WikipediaTable

    def columns(self, candidates: Candidates) -> Columns:
        table = self.table
        rows = find(table.keys, candidates.key)
        words = find(table.word_keys, candidates.terms["words"])
        idf = np.log(table.articles / (pick(table.word_articles, words) + 1))
        shares = np.where(words[..., None] >= 0, pick(table.word_usage, words), np.nan)
        usage = dict(zip(USAGES, shares.transpose(2, 1, 0), strict=True))
        inlinks = pick(table.inlinks, table.topics(rows))
        return {
            "link_probability": table.link_probability(rows),
            "linking_articles": pick(table.linking, rows),
            "inverse_linkage": np.log(table.articles / (inlinks + 1)),
            "general_idf": idf.max(axis=1),
            "least_general_idf": idf.min(axis=1),
            "general_tfidf": idf.mean(axis=1) * candidates.count / candidates.document_size,
            "word_link_probability": table.link_probability(
                find(table.keys, candidates.terms["words"])
            ).mean(axis=1),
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
