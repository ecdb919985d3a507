"""What training learns, and the file that holds it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from maui.errors import ModelError
from maui.features.families import LEARNED, learned_family, name_of
from maui.features.family import Columns
from maui.features.knowledge import Features, Knowledge
from maui.personal.stage import Stage
from maui.ranking.boosted import Boosted
from maui.ranking.by_length import ByLength, restore_rankers
from maui.ranking.general import General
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


@dataclass(frozen=True)
class Model:
    method: str
    seed: int
    knowledge: Knowledge
    rankers: ByLength[Ranker]
    general: General | None  # what they start from, if the corpus was small
    fingerprint_bands: Array  # sorted: those of every document whose tags went into it
    own_stage: Stage | None = None  # learned where the corpus names its users
    format: int = current_format("model")  # of the file that it came from

    @property
    def language(self) -> str:
        return self.knowledge.language

    def stage(self) -> Stage:
        return self.own_stage or Stage.load()

    def describe(self, words: Words, ranker: Ranker) -> Features:
        features = self.knowledge.describe(words)
        if self.general and ranker.reliance():
            self.general.score(features)
        return features

    def contributions(self, ranker: Ranker, features: Features) -> Columns:
        """How much each column speaks for each of the candidates that `ranker` has ranked."""
        if not len(features.candidates):
            return {}
        shares = ranker.contributions(features)
        if self.general and (weight := ranker.reliance()):
            for name, share in self.general.contributions(features).items():
                shares[name] = shares.get(name, 0) + weight * share
        return shares

    def save(self, path: Path) -> None:
        knowledge = self.knowledge
        content = {
            "method": self.method,
            "language": self.language,
            "seed": self.seed,
            "max_words": knowledge.max_words,
            "fewest_words_for_absent": knowledge.fewest_words_for_absent,
            "tags": knowledge.tags,
            "frequencies": knowledge.frequencies,
            "vocabulary": knowledge.vocabulary,
            "families": {name_of(family): family for family in knowledge.learned},
            "tables": {kind: table.stored() for kind, table in knowledge.tables.items()},
            "rankers": self.rankers,
            "general": self.general and self.general.rankers,
            "fingerprint_bands": self.fingerprint_bands,
            "stage": self.stage().stored(),
        }
        archive.write(path, "model", content)

    @classmethod
    def load(cls, path: Path) -> "Model":
        with archive.reading(path, "model") as stored:
            if stored["tables"].keys() - TABLES or stored["families"].keys() - LEARNED:
                raise ModelError(f"{path}: has features from a newer version of maui. Upgrade.")
            tables = {
                kind: table_class(kind).from_stored(table, path)
                for kind, table in stored["tables"].items()
            }
            learned = [archive.restore(learned_family(n), f) for n, f in stored["families"].items()]
            knowledge = Knowledge(
                stored["language"],
                stored["max_words"],
                archive.restore(TagList, stored["tags"]),
                archive.restore(Frequencies, stored["frequencies"]),
                learned,
                tables,
                stored["vocabulary"] and _restore_vocabulary(stored["vocabulary"]),
                stored["fewest_words_for_absent"],
            )
            model = cls(
                stored["method"],
                stored["seed"],
                knowledge,
                restore_rankers(METHODS[stored["method"]], stored["rankers"]),
                stored["general"] and General(restore_rankers(Boosted, stored["general"])),
                np.asarray(stored["fingerprint_bands"], np.uint64),
                Stage.from_stored(stored["stage"], path),
                archive.format_of(path),
            )
            # A trial run, so that a column which nothing computes shows now, as damage.
            trial = split_words([""], get_language(model.language))
            for ranker in (*model.rankers, *(model.general.rankers if model.general else ())):
                ranker.rank(model.describe(trial, ranker), 1)
            return model


def _restore_vocabulary(stored: dict[str, Any]) -> Any:
    from maui.vocabulary import Vocabulary

    return archive.restore(Vocabulary, stored)
