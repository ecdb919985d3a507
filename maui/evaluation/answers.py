"""What is compared for each document: the agreed tags, and a system's list, cut and split."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from maui.corpus import Corpus
from maui.corpus.stemmed import roots
from maui.errors import CorpusError, MauiError
from maui.evaluation.predictions import Predictions
from maui.support.messages import log
from maui.tagger import Tag
from maui.text.language import get_language

Cut = int | Literal["M", "O"]  # a number; as many as the system gave; or as many as are agreed
Split = Literal["present", "absent"]
_DEEP = 100  # tags to ask for, where many may be set aside before the cut


class Answer(NamedTuple):
    document: str
    agreed: set[str]
    top: dict[str, str | Tag]  # by match key, best first
    places: int  # what precision divides by

    def figures(self) -> dict[str, float]:
        is_right = np.array([key in self.agreed for key in self.top], bool)
        hits, gains = int(is_right.sum()), 1 / np.log2(np.arange(self.places) + 2)
        return {
            "precision": hits / self.places,
            "recall": hits / len(self.agreed),
            "f1": 2 * hits / (self.places + len(self.agreed)),
            "ndcg": gains[: len(is_right)][is_right].sum() / gains[: len(self.agreed)].sum(),
        }


def as_cut(k: object) -> Cut:
    if str(k).upper() in ("M", "O"):
        return "M" if str(k).upper() == "M" else "O"
    if not str(k).isdecimal() or not 1 <= int(str(k)) <= 10_000:
        raise MauiError(f"k is {k}. Score at least 1 tag and at most 10,000, or use M or O.")
    return int(str(k))


def depth(corpus: Corpus, cuts: Sequence[Cut], split: Split | None) -> int:
    """How many tags Maui must give, to be scored so."""
    most_agreed = max(map(len, corpus.agreed_tags.values()), default=1)
    needed = [most_agreed if k == "O" else 5 if k == "M" else k for k in cuts]
    return max(*needed, _DEEP if split else 1)


class Examiner:
    def __init__(self, corpus: Corpus, documents: list[str], split: Split | None) -> None:
        self._corpus = corpus
        self._counts: Callable[[str, str], bool] = lambda document, key: True
        if split:
            self._counts = _of_kind(corpus, split)
        truths = ({k for k in corpus.agreed_tags[d] if self._counts(d, k)} for d in documents)
        self._agreed = {d: keys for d, keys in zip(documents, truths, strict=True) if keys}
        if not self._agreed:
            raise CorpusError(f"{corpus.name}: no agreed tag is {split}. Leave out --split.")
        if split:
            log.info(f"Of those, {len(self._agreed):,} have an agreed tag that is {split}.")

    def answers(self, system: Predictions, k: Cut, *, of_given: bool = False) -> list[Answer]:
        """With `of_given`, a list that is shorter than `k` is judged by its own length."""
        answers = []
        for document, agreed in self._agreed.items():
            ranked = system.ranked(document, self._corpus, unasked=k == "M").items()
            given = [pair for pair in ranked if self._counts(document, pair[0])]
            places = len(given) if k == "M" else len(agreed) if k == "O" else k
            top = dict(islice(given, places))
            answers.append(Answer(document, agreed, top, max(len(top) if of_given else places, 1)))
        return answers


def _of_kind(corpus: Corpus, split: Split) -> Callable[[str, str], bool]:
    """A tag is present when its stems occur in a row in the stemmed text."""
    if split not in ("present", "absent"):
        raise MauiError(f"split is '{split}'. Choose present or absent.")
    language = get_language(corpus.language)

    def form(key: str) -> str:
        return f" {roots(key, language) if corpus.is_stemmed else key} "

    texts = {document: form(language.match_key(text)) for document, text in corpus.texts()}

    def counts(document: str, key: str) -> bool:
        is_present = form(key.partition("@")[0]) in texts.get(document, "")
        return document in texts and is_present == (split == "present")

    return counts
