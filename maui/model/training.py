"""Train a model, with no training document ever seeing its own tags."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from maui.corpus import Corpus
from maui.corpus.training_set import TrainingSet
from maui.corpus.votes import Votes
from maui.errors import CorpusError
from maui.features.examples import Examples, document_batches
from maui.features.knowledge import Features, Knowledge
from maui.model.model import BRIEF_WORDS, Model
from maui.model.settings import Settings
from maui.personal.evidence import Query
from maui.personal.replay import CONTENT_TAGS, queries_of, replay
from maui.personal.stage import Stage
from maui.ranking.methods import DEFAULT_METHOD, get_method
from maui.ranking.ranker import LabelledBatch, Ranker, TrainingData
from maui.ranking.selection import best
from maui.support.arrays import Array, find
from maui.support.messages import progress
from maui.text.phrases import find_phrases
from maui.text.titles import find_titles
from maui.text.words import Words

_PARTS = 10
_MANY_WORDS = 200_000  # from which several processes are quicker than one
_FEW_USERS, _FEW_POSTS = 5, 300  # below which the bundled personal stage is the better guide
_OPENING_WORDS = np.array([120, 160, 200, 240, 300])
_ROWS_IN_MEMORY = 300_000  # candidates


class Trainer:
    """Trains any number of methods on one training set.

    The documents are dealt into parts, and each part is described by what was learned from the
    rest. So a ranker meets in training just what it will meet in new text. Subtracting a document's
    own tags from the totals would not do: the gap that they leave gives them away.
    """

    def __init__(self, training_set: TrainingSet, settings: Settings, seed: int) -> None:
        self._set, self._settings, self._seed = training_set, settings, seed
        self._tables = settings.tables_for(training_set.language)
        self._examples = Examples.gather(training_set, settings.max_words)
        self._part = np.random.default_rng(seed).permutation(training_set.votes.documents) % _PARTS
        self._knowledge: dict[int | None, Knowledge] = {}
        self._first_batches: dict[bool, tuple[list[LabelledBatch], int]] = {}

    def train(
        self, method: str, *, for_brief_texts: bool = True, history: Corpus | None = None
    ) -> Model:
        """A corpus of long documents also yields a ranker for brief texts, from their openings.

        If `history`, the corpus itself, names enough users, the default also learns their ways.
        """
        get_method(method)
        if problem := _problem(self.data(False)):
            raise CorpusError(
                f"{self._set.name}: cannot train, because {problem}. Check that the tags belong "
                "to these texts, and add more or longer documents."
            )
        sizes = self._set.words.sizes
        wants_brief = for_brief_texts and np.median(sizes) > 2 * BRIEF_WORDS
        jobs: list[Callable[[Trainer], Any]] = [
            partial(Trainer._stage, corpus=history if method == DEFAULT_METHOD else None),
            partial(Trainer._ranker, method=method),
            partial(Trainer._ranker, method=method if wants_brief else None, brief=True),
        ]
        (stage,), (ranker,), (brief_ranker,) = self._settings.workers.map(
            _learn, self, jobs, is_big=sizes.sum() > _MANY_WORDS
        )
        knowledge, bands = self._knowledge_without(None), np.unique(self._set.fingerprints)
        return Model(
            method,
            self._seed,
            knowledge,
            ranker,
            brief_ranker,
            bands,
            stage,
        )

    def __getstate__(self) -> dict[str, object]:
        """A worker elsewhere makes the features again, sooner than it could receive them."""
        return self.__dict__ | {"_knowledge": {}, "_first_batches": {}}

    def _ranker(self, method: str | None, brief: bool = False) -> Ranker | None:
        if method is None or _problem(data := self.data(brief)):
            return None
        return get_method(method).fit(data, self._seed)

    def out_of_fold_queries(self, method: str, k: int) -> dict[str, Query]:
        """By id, the top `k` of each document, from a ranker that has not seen it either."""
        data = self.data(False).first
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
                found = queries_of(best(ranker.rank(batch.features, k), k), self._set.language)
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
        self, brief: bool = False, skip: int = 0
    ) -> Iterator[tuple[Array, Features]]:
        """Batches of documents, or of their openings, as knowledge of the other parts sees them."""
        words = self._set.words
        plan = [
            (part, documents)
            for part in range(_PARTS)
            for documents in document_batches(words, (self._part == part).nonzero()[0])
        ]
        with progress("Training on openings" if brief else "Training", len(plan)) as report:
            for done, (part, documents) in enumerate(plan[skip:], skip + 1):
                batch = words.take(documents)
                if brief:
                    documents, batch = _openings(documents, batch)
                yield documents, self._knowledge_without(part).describe(batch)
                report(done)

    def data(self, brief: bool) -> TrainingData:
        """What a ranker learns from: the documents, or their openings."""

        def starting_at(skip: int) -> Iterator[tuple[int, LabelledBatch]]:
            """The batches that have candidates, each with the number made so far."""
            for made, (documents, features) in enumerate(
                self.held_out_features(brief, skip), skip + 1
            ):
                if len(features.candidates):
                    yield made, _labelled(features, documents, self._set.votes)

        if brief not in self._first_batches:
            first, made, rows = [], 0, 0
            for made, batch in starting_at(0):  # noqa: B007 - the last number is wanted
                first.append(batch)
                if (rows := rows + len(batch.agreed)) >= _ROWS_IN_MEMORY:
                    break
            self._first_batches[brief] = first, made
        first, made = self._first_batches[brief]
        return TrainingData(first, lambda: (batch for _, batch in starting_at(made)), brief)

    def _knowledge_without(self, part: int | None) -> Knowledge:
        if part not in self._knowledge:
            examples = self._examples.take((self._part != part).nonzero()[0])
            self._knowledge[part] = Knowledge.learn(examples, self._tables, self._settings.without)
        return self._knowledge[part]


def _learn(trainer: Trainer, job: Callable[[Trainer], Any]) -> tuple[Any]:
    return (job(trainer),)  # a bare None would stand for a dead worker


def _problem(data: TrainingData) -> str | None:
    agreed = np.concatenate([np.zeros(0, bool), *(batch.agreed for batch in data.first)])
    if not agreed.any():
        return "no agreed tag occurs in its text or is shared with a similar document"
    if agreed.all():
        return "every candidate phrase is an agreed tag, so there is no bad one to learn from"
    return None


def _openings(documents: Array, words: Words) -> tuple[Array, Words]:
    """Something like each document's abstract, and every other one's title."""
    titles = find_titles(words, find_phrases(words, 1))
    room = words.offsets + words.sizes - titles.start
    sizes = np.minimum(room, _OPENING_WORDS[documents % len(_OPENING_WORDS)])
    titled = (documents % 2 == 0).nonzero()[0]
    excerpts = words.excerpts(
        np.append(titles.start, titles.start[titled]), np.append(sizes, titles.size[titled])
    )
    return np.append(documents, documents[titled]), excerpts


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
