"""How often and how early a phrase occurs."""

from typing import ClassVar

import numpy as np

from maui.features.candidates import Candidates
from maui.features.family import Columns, Family


class Frequency(Family):
    NAME = "frequency"
    COLUMNS: ClassVar = {
        "count": "how often it occurs",
        "tf": "how often it occurs",
        "idf": "how rare it is in other documents",
        "tfidf": "how much commoner it is here than in other documents",
        "first_occurrence": "how early it first occurs",
        "words_before": "how early it first occurs",
        "length": "its number of words",
        "document_size": "the length of the text",
    }

    def columns(self, candidates: Candidates) -> Columns:
        size = candidates.document_size
        offset = candidates.reading.words.offsets[candidates.document]
        before = np.where(candidates.present, candidates.first_word - offset, 1e6)
        tf = candidates.count / size
        idf = candidates.reading.frequencies.idf(candidates.key)
        return {
            "count": candidates.count,
            "tf": tf,
            "idf": idf,
            "tfidf": tf * idf,
            "first_occurrence": np.minimum(before / size, 1),
            "words_before": before,
            "length": candidates.terms["length"],
            "document_size": size,
        }
