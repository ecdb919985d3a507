"""How often and how early a phrase occurs."""

from typing import ClassVar

import numpy as np

from maui.candidates.candidates import Candidates
from maui.features.family import Columns, Family, either, less, more

OFTEN = "it occurs {count:.0f}×"
EARLY = "it first occurs at word {word_number:.0f}"
NEVER = 1e6  # the position of what does not occur


class Frequency(Family):
    ABOUT_OCCURRENCES = True
    COLUMNS: ClassVar = {
        "count": more(OFTEN),
        "tf": more(OFTEN),
        "first_occurrence": less(EARLY),
        "word_number": less(EARLY),
        "length": either("its number of words"),
        "document_size": either(""),
    }

    def columns(self, candidates: Candidates) -> Columns:
        size = candidates.document_size
        offset = candidates.analysis.words.offsets[candidates.document]
        before = np.where(candidates.present, candidates.first_word - offset, NEVER)
        return {
            "count": candidates.count,
            "tf": candidates.count / size,
            "first_occurrence": np.minimum(before / size, 1),
            "word_number": before + 1,
            "length": candidates.terms["length"],
            "document_size": size,
        }
