"""Tag every document with a model that was trained without it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from maui.corpus import Corpus
from maui.corpus.training_set import AnalysedTexts, TrainingSet
from maui.errors import CorpusError
from maui.evaluation.predictions import SPARE_TAGS, Predictions
from maui.model.settings import Settings
from maui.model.training import Trainer
from maui.ranking.methods import DEFAULT_METHOD, get_method
from maui.support.arrays import Array
from maui.support.files import PathLike, read_text
from maui.support.messages import counted, listed, log, progress
from maui.tagger import Tagger, Tags

Folds = int | Sequence[Sequence[str]]  # how many, or the ids in each


def read_folds(path: PathLike) -> list[list[str]]:
    try:
        folds = json.loads(read_text(Path(path)), parse_int=str)
    except ValueError:
        folds = None
    if not isinstance(folds, list) or not all(isinstance(fold, list) for fold in folds):
        raise CorpusError(f'{path}: not a JSON list of lists of ids, like [["a", "b"], ["c"]].')
    return [list(map(str, fold)) for fold in folds]


def cross_validate(
    corpus: Corpus,
    *,
    folds: Folds = 10,
    seed: int = 0,
    k: int = 5,
    methods: Sequence[str] = (DEFAULT_METHOD,),
    settings: Settings | None = None,
) -> list[Predictions]:
    """Out-of-fold tags from each method. Copies of a document are never on both sides."""
    for method in methods:
        get_method(method)
    corpus.require_agreed_tags()
    text_of = dict(corpus.texts())
    texts = AnalysedTexts.of(corpus, text_of.items())
    fold = (
        _dealt(corpus, texts, folds, seed)
        if isinstance(folds, int)
        else _given(corpus, texts, folds)
    )

    tags: dict[str, dict[str, Tags]] = {method: {} for method in methods}
    job = _Job(corpus, text_of, texts, methods, settings or Settings(), seed, k)
    tested = [(fold == number).nonzero()[0] for number in np.unique(fold[fold >= 0])]
    with progress("Cross-validating", len(tested)) as report:
        answers = job.settings.workers.map(_Job.tag_fold, job, tested, is_big=len(texts.ids) > 50)
        for done, by_method in enumerate(answers, 1):
            for method in methods:
                tags[method] |= by_method[method]
            report(done)
    return [
        Predictions(
            method,
            dict(sorted(tags[method].items())),
            unreadable=frozenset(corpus.documents - tags[method].keys()),
            description=f"Maui {method}, cross-validated",
        )
        for method in methods
    ]


@dataclass(frozen=True)
class _Job:
    corpus: Corpus
    text_of: dict[str, str]
    texts: AnalysedTexts
    methods: Sequence[str]
    settings: Settings
    seed: int
    k: int

    def tag_fold(self, tested: Array) -> dict[str, dict[str, Tags]]:
        texts = self.texts
        others = (~np.isin(texts.copy_group, texts.copy_group[tested])).nonzero()[0]
        trainer = Trainer(
            TrainingSet.select(self.corpus, texts, others),
            self.settings.alone(),
            self.seed,
            texts.fingerprints[tested],
        )
        shortest = int(texts.words.sizes[tested].min())
        tags: dict[str, dict[str, Tags]] = {method: {} for method in self.methods}
        for method in self.methods:
            tagger = Tagger(trainer.train(method, shortest=shortest))
            for rows in texts.words.batches(tested):
                ids = [texts.ids[row] for row in rows]
                batch = [self.text_of[document] for document in ids]
                answers = tagger.tag_words(batch, texts.words.take(rows), self.k + SPARE_TAGS)
                tags[method].update(zip(ids, answers, strict=True))
        return tags


def _dealt(corpus: Corpus, texts: AnalysedTexts, folds: int, seed: int) -> Array:
    distinct = texts.copy_group.max() + 1
    if min(folds, distinct) < 2:
        raise CorpusError(
            f"{corpus.name}: cannot cross-validate {counted(distinct, 'distinct document')} in "
            f"{counted(folds, 'fold')}. It takes at least 2 of each."
        )
    if distinct < folds:
        log.warning(
            f"{corpus.name}: has {distinct} distinct documents, so {distinct} folds are used."
        )
    return (np.random.default_rng(seed).permutation(distinct) % folds)[texts.copy_group]


def _given(corpus: Corpus, texts: AnalysedTexts, folds: Sequence[Sequence[str]]) -> Array:
    """Each document's fold. One that is in no fold has -1, and is only trained on."""
    fold_of: dict[str, int] = {}
    for number, fold in enumerate(folds):
        for document in fold:
            if fold_of.setdefault(document, number) != number:
                raise CorpusError(f"The document '{document}' is in two folds. Keep it in one.")
    if unknown := sorted(fold_of.keys() - corpus.sources.keys() - set(corpus.documents)):
        raise CorpusError(f"The folds name ids that {corpus.name} lacks: {listed(unknown, 5)}.")
    numbers = np.array([fold_of.get(document, -1) for document in texts.ids])
    if numbers.max() < 0 or len(set(numbers)) < 2:
        raise CorpusError(
            "The folds leave nothing to test, or nothing to train on. Give two or more."
        )
    corpus.report(sorted(corpus.agreed_tags.keys() - fold_of.keys()), "in no fold, so not scored")
    return numbers
