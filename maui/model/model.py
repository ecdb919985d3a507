"""What training learns, and the file that holds it."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from maui.errors import ModelError
from maui.features.families import LEARNED_FAMILIES
from maui.features.knowledge import Knowledge
from maui.personal.stage import Stage
from maui.ranking.methods import METHODS
from maui.ranking.ranker import Ranker
from maui.resources import TABLES, table_class
from maui.storage import archive
from maui.storage.migrations import current_format
from maui.support.arrays import Array
from maui.text.language import get_language
from maui.text.prominence import Frequencies
from maui.text.terms import TagList
from maui.text.words import Words, split_words
from maui.vocabulary import Vocabulary

BRIEF_WORDS = 400


@dataclass(frozen=True)
class Model:
    method: str
    seed: int
    knowledge: Knowledge
    ranker: Ranker
    brief_ranker: Ranker | None  # for texts of up to BRIEF_WORDS, if the corpus had longer ones
    fingerprint_bands: Array  # sorted: those of the training documents
    own_stage: Stage | None = None  # learned where the corpus names its users
    format: int = current_format("model")  # of the file that it came from

    @property
    def language(self) -> str:
        return self.knowledge.language

    def stage(self) -> Stage:
        return self.own_stage or Stage.load()

    def rankers_for(self, words: Words, wanted: Array) -> Iterator[tuple[Ranker, Array]]:
        """Each ranker that the wanted documents need, and those that it is for."""
        is_brief = (words.sizes <= BRIEF_WORDS) & (self.brief_ranker is not None)
        for ranker, fits in ((self.ranker, ~is_brief), (self.brief_ranker, is_brief)):
            if ranker and (documents := fits & wanted).any():
                yield ranker, documents.nonzero()[0]

    def save(self, path: Path) -> None:
        knowledge = self.knowledge
        content = {
            "method": self.method,
            "language": self.language,
            "seed": self.seed,
            "max_words": knowledge.max_words,
            "tags": knowledge.tags,
            "frequencies": knowledge.frequencies,
            "vocabulary": knowledge.vocabulary,
            "families": {family.NAME: family for family in knowledge.learned},
            "tables": {kind: table.stored() for kind, table in knowledge.tables.items()},
            "ranker": self.ranker,
            "brief_ranker": self.brief_ranker,
            "fingerprint_bands": self.fingerprint_bands,
            "stage": self.stage().stored(),
        }
        archive.write(path, "model", content)

    @classmethod
    def load(cls, path: Path) -> "Model":
        with archive.reading(path, "model") as stored:
            family_named = {family.NAME: family for family in LEARNED_FAMILIES}
            if stored["tables"].keys() - TABLES or stored["families"].keys() - family_named:
                raise ModelError(f"{path}: has features from a newer version of maui. Upgrade.")
            tables = {
                kind: table_class(kind).from_stored(table, path)
                for kind, table in stored["tables"].items()
            }
            learned = [archive.restore(family_named[n], f) for n, f in stored["families"].items()]
            knowledge = Knowledge(
                stored["language"],
                stored["max_words"],
                archive.restore(TagList, stored["tags"]),
                archive.restore(Frequencies, stored["frequencies"]),
                learned,
                tables,
                stored["vocabulary"] and archive.restore(Vocabulary, stored["vocabulary"]),
            )
            method = METHODS[stored["method"]]
            model = cls(
                stored["method"],
                stored["seed"],
                knowledge,
                archive.restore(method, stored["ranker"]),
                stored["brief_ranker"] and archive.restore(method, stored["brief_ranker"]),
                np.asarray(stored["fingerprint_bands"], np.uint64),
                Stage.from_stored(stored["stage"], path),
                archive.format_of(path),
            )
            # A trial run, so that parts which do not fit together show now, as damage.
            trial = knowledge.describe(split_words(["trial"], get_language(model.language)))
            for ranker in filter(None, (model.ranker, model.brief_ranker)):
                ranker.rank(trial, 1)
            return model
