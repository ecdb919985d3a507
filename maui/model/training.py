"""Train a model, with no training document ever seeing its own tags."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from scipy import sparse

from maui.corpus import Corpus
from maui.corpus.training_set import TrainingSet
from maui.corpus.votes import Votes
from maui.errors import CorpusError
from maui.features.examples import Examples
from maui.features.families import learned_families
from maui.features.knowledge import Features, Knowledge
from maui.model.excerpts import Texts, plan
from maui.model.head_start import HeadStart, head_start
from maui.model.model import Model
from maui.model.settings import Settings
from maui.personal.evidence import Query
from maui.personal.replay import CONTENT_TAGS, queries_of, replay
from maui.personal.stage import Stage
from maui.ranking.boosted import Boosted
from maui.ranking.by_length import BRIEF_WORDS, TITLE_WORDS, ByLength
from maui.ranking.methods import DEFAULT_METHOD, get_method
from maui.ranking.ranker import LabelledBatch, Ranker, TrainingData
from maui.resources.table import Table
from maui.support.arrays import Array, find
from maui.support.messages import counted, log, progress
from maui.text.fingerprints import recognise

_PARTS = 10
_SMALL_CORPUS = 600  # agreed tags, below which a head start may help
_MANY_WORDS = 200_000  # from which several processes are quicker than one
_FEW_USERS, _FEW_POSTS = 5, 300  # below which the bundled personal stage is the better guide
_ROWS_IN_MEMORY = 300_000  # candidates


class Trainer:
    """Trains any number of methods on one training set.

    The documents are dealt into parts, and each part is described by what was learned from the
    rest. So a ranker meets in training just what it will meet in new text. Subtracting a document's
    own tags from the totals would not do: the gap that they leave gives them away.
    """

    def __init__(
        self, training_set: TrainingSet, settings: Settings, seed: int, tested: Array | None = None
    ) -> None:
        """`tested` holds the fingerprints of the documents that its models will be scored on."""
        self._set, self._settings, self._seed = training_set, settings, seed
        self._tables = settings.tables_for(training_set.language)
        self._part = np.random.default_rng(seed).permutation(training_set.votes.documents) % _PARTS
        self._knowledge: dict[int | None, Knowledge] = {}
        self._first_batches: dict[Texts, tuple[list[LabelledBatch], int]] = {}
        self._families = learned_families(training_set, settings.without)
        reads_corpus = any(family.OF_CORPUS for family in self._families)
        self._examples = Examples.gather(training_set, settings.max_words) if reads_corpus else None

        met = training_set.fingerprints
        met = met if tested is None else np.concatenate([met, tested])
        for table in self._tables.values():
            _check_unseen(table, met, training_set.name)
        self._met = met

    def train(self, method: str, *, shortest: int = 0, history: Corpus | None = None) -> Model:
        """Rankers for texts below `shortest` words are spared.

        If `history`, the corpus itself, names enough users, the default also learns their ways.
        """
        get_method(method)
        sizes = self._set.words.sizes
        wanted = {"main": True, "brief": shortest <= BRIEF_WORDS, "title": shortest <= TITLE_WORDS}
        planned = {name: texts for name, texts in plan(sizes).items() if wanted[name]}
        if problem := _problem(self.data(planned["main"])):
            raise CorpusError(
                f"{self._set.name}: cannot train on {counted(len(sizes), 'document')}, because "
                f"{problem}. Add more or longer ones, and check that the tags belong to them."
            )
        jobs: list[Callable[[Trainer], Any]] = [
            partial(Trainer._stage, corpus=history if method == DEFAULT_METHOD else None),
            *(partial(Trainer._ranker, method=method, texts=texts) for texts in planned.values()),
        ]
        learned = self._settings.workers.map(_learn, self, jobs, is_big=sizes.sum() > _MANY_WORDS)
        stage, *fitted = (result for (result,) in learned)
        rankers = self._completed(ByLength(**dict(zip(planned, fitted, strict=True))), planned)
        start = self._head_start if any(ranker.reliance() for ranker in rankers) else None
        sources = (start, *self._tables.values())
        bands = [s.fingerprint_bands for s in sources if s and s.fingerprint_bands is not None]
        return Model(
            method,
            self._seed,
            self._knowledge_without(None),
            rankers,
            start.general if start else None,
            np.unique(np.concatenate([self._set.fingerprints.ravel(), *bands])),
            stage,
        )

    @cached_property
    def _head_start(self) -> HeadStart | None:
        settings = self._settings
        return (
            head_start(self._met, self._tables, settings.without) if settings.head_start else None
        )

    def __getstate__(self) -> dict[str, object]:
        """A worker elsewhere makes the features again, sooner than it could receive them."""
        return self.__dict__ | {"_knowledge": {}, "_first_batches": {}}

    def _ranker(self, method: str, texts: Texts) -> Ranker | None:
        data = self.data(texts)
        if _problem(data):
            return None
        ranker = get_method(method).fit(data, self._seed)
        if self._set.vocabulary:  # whose concepts are different subjects, whatever words they share
            return replace(ranker, selection=replace(ranker.selection, repeat=1.0))
        return ranker

    def _completed(self, rankers: ByLength[Ranker], planned: dict[str, Texts]) -> ByLength[Ranker]:
        """Give the rankers of excerpts what those cannot teach."""
        main, brief, title = rankers.main, rankers.brief, rankers.title
        if isinstance(brief, Boosted) and planned["brief"] is Texts.OPENINGS:
            # A brief text may come from a field that the corpus lacks.
            leans = self._head_start is not None and not brief.reliance()
            brief = replace(brief, floor=float(leans), selection=main.selection)
        # A title has so few phrases that it must repeat itself, whatever its people would do.
        return ByLength(main, brief, title and replace(title, selection=(brief or main).selection))

    def out_of_fold_queries(self, method: str, k: int) -> dict[str, Query]:
        """By id, the top `k` of each document, from a ranker that has not seen it either."""
        data = self.data(Texts.ALL).first
        asked: dict[int, Query] = {}
        for half in (0, 1):
            sides = [
                [x for x in data if (self._part[x.document[0]] % 2 == half) == own]
                for own in (True, False)
            ]
            others = TrainingData(sides[1], lambda: iter(()), is_trial=True)
            if not sides[1] or _problem(others):
                return {}
            ranker = get_method(method).fit(others, self._seed)
            for batch in sides[0]:
                number = dict(zip(batch.features.candidates.document, batch.document, strict=True))
                found = queries_of(
                    ranker.selection.best(ranker.rank(batch.features, k), k), self._set.language
                )
                asked |= {number[place]: found[place] for place in number}
        return {
            name: asked[number] for name, number in self._set.numbers.items() if number in asked
        }

    def _stage(self, corpus: Corpus | None) -> Stage | None:
        if (
            not corpus
            or len({post.user for post in corpus.posts}) < _FEW_USERS
            or len(corpus.posts) < _FEW_POSTS
        ):
            return None
        asked = self.out_of_fold_queries(DEFAULT_METHOD, CONTENT_TAGS)
        return (
            Stage.fit(replay(corpus, asked, self._seed), corpus.language, self._seed)
            if asked
            else None
        )

    def held_out_features(
        self, texts: Texts = Texts.ALL, skip: int = 0
    ) -> Iterator[tuple[Array, Features]]:
        """Batches of texts as knowledge of the other parts sees them, and each text's document."""
        store, taking_part = self._set.words, texts.documents(self._set.words.sizes)
        is_small = self._set.votes.agreed.nnz < _SMALL_CORPUS
        batches = [
            (part, documents)
            for part in range(_PARTS)
            for documents in store.batches((taking_part & (self._part == part)).nonzero()[0])
        ]
        with progress(f"Training on {texts.name.lower()} texts", len(batches)) as report:
            for done, (part, documents) in enumerate(batches[skip:], skip + 1):
                documents, words = texts.cut(documents, store.take(documents))
                features = self._knowledge_without(part).describe(words)
                if is_small and self._head_start:
                    self._head_start.general.score(features)
                yield documents, features
                report(done)

    def data(self, texts: Texts) -> TrainingData:
        def starting_at(skip: int) -> Iterator[tuple[int, LabelledBatch]]:
            """The batches that have candidates, each with the number made so far."""
            described = self.held_out_features(texts, skip)
            for made, (documents, features) in enumerate(described, skip + 1):
                if len(features.candidates):
                    yield made, _labelled(features, documents, self._set.votes)

        if texts not in self._first_batches:
            first, made, rows = [], 0, 0
            for made, batch in starting_at(0):  # noqa: B007 - the last number is wanted
                first.append(batch)
                if (rows := rows + len(batch.agreed)) >= _ROWS_IN_MEMORY:
                    break
            self._first_batches[texts] = first, made
        first, made = self._first_batches[texts]
        return TrainingData(
            first, lambda: (batch for _, batch in starting_at(made)), texts is Texts.OPENINGS
        )

    def _knowledge_without(self, part: int | None) -> Knowledge:
        settings = self._settings
        if self._examples is None:
            return Knowledge.untaught(self._set, settings.max_words, self._tables, self._families)
        if part not in self._knowledge:
            examples = self._examples.take((self._part != part).nonzero()[0])
            self._knowledge[part] = Knowledge.learn(examples, self._tables, self._families)
        return self._knowledge[part]


def _check_unseen(table: Table, fingerprints: Array, corpus: str) -> None:
    if table.fingerprint_bands is not None and (
        seen := int(recognise(table.fingerprint_bands, fingerprints).sum())
    ):
        log.warning(
            f"{corpus}: the {table.KIND} table counted the tags of {counted(seen, 'document')} in "
            "it, so the model will trust the table too much. Build the table from other documents."
        )


def _learn(trainer: Trainer, job: Callable[[Trainer], Any]) -> tuple[Any]:
    return (job(trainer),)  # a bare None would stand for a dead worker


def _problem(data: TrainingData) -> str | None:
    agreed = np.concatenate([np.zeros(0, bool), *(batch.agreed for batch in data.first)])
    if not agreed.any():
        return "no agreed tag occurs in its text or is shared with a similar document"
    if agreed.all():
        return "every candidate phrase is an agreed tag, so there is no bad one to learn from"
    return None


def _labelled(features: Features, documents: Array, votes: Votes) -> LabelledBatch:
    candidates = features.candidates
    document = documents[candidates.document]

    def votes_in(matrix: sparse.csr_array, columns: Array) -> Array:
        given = np.zeros(len(columns), np.float32)
        if (known := columns >= 0).any():
            given[known] = matrix[document[known], columns[known]]
        return given

    given = votes_in(votes.by_stem, find(votes.stems[0], candidates.stem))
    as_spelled = votes_in(votes.by_tag, votes.tags.rows_of(candidates.key))
    support = np.minimum(given / votes.voters[document], 1)
    return LabelledBatch(
        features, document, given >= votes.needed, support, as_spelled / np.maximum(given, 1)
    )
