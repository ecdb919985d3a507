"""How rare a phrase is in the training corpus."""

from typing import ClassVar

from maui.candidates.candidates import Candidates
from maui.features.family import Columns, Family, either, more


class Rarity(Family):
    ABOUT_OCCURRENCES = OF_CORPUS = True
    COLUMNS: ClassVar = {
        "idf": either("how common it is in other documents"),
        "tfidf": more("it is much commoner here than in other documents"),
    }

    def columns(self, candidates: Candidates) -> Columns:
        idf = candidates.analysis.frequencies.idf(candidates.key)
        return {"idf": idf, "tfidf": candidates.count / candidates.document_size * idf}
