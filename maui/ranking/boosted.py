"""The default ranker: a few small trees screen the candidates, and many judge the shortlist."""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from maui.features.family import Column, Columns
from maui.features.knowledge import Features
from maui.ranking import context
from maui.ranking.calibration import TOP, Calibration, sigmoid
from maui.ranking.far_fields import confidence, with_fallback
from maui.ranking.ranker import LabelledBatch, Ranker, Ranking, TrainingData, matrix
from maui.ranking.trees import Trees
from maui.support.arrays import Array, rank_within, share_of_max
from maui.text.phrases import pair_ids

SHORTLIST = 60
SCREEN_COLUMNS = (
    "count",
    "tfidf",
    "word_number",
    "length",
    "keyphraseness",
    "vote_share",
    "rule_confidence",
    "neighbour_votes",
    "background_score",
    "background_title_score",
    "background_count",
    "background_rate",
)
_SCREEN = {
    "rounds": 20,
    "num_leaves": 8,
    "learning_rate": 0.3,
    "feature_fraction": 0.7,
    "max_delta_step": 1.5,
}
_JUDGE = {
    "learning_rate": 0.04,
    "feature_fraction": 0.18,
    "bagging_fraction": 0.6,
    "bagging_freq": 1,
}
_ENOUGH_TAGS = 100  # agreed tags from which trees do better without TF-IDF's help
_SHORTLIST_PER_TAG = 8
_FREE_PASSES = 5
_MOST_ROWS = 800_000  # to grow trees on. Documents come in random order, so these are a fair sample
_PLENTY_OF_TAGS = 500  # and from which they need not be told which way a column points
_BASE_ODDS = -4.0
# For a keyword that the authors print. Training masks those, so this cannot be learned.
_PRINTED_ODDS = 1.7
# "Reinforcement" adds little to "reinforcement learning". In a brief text, whose few phrases all
# overlap, such repeats would fill the list.
_NESTING_DISCOUNT, _NESTING_DISCOUNT_IN_BRIEF = 0.3, 0.8


@dataclass(frozen=True)
class Screen:
    trees: Trees
    prior: float  # how far to trust TF-IDF, which carries a corpus too small to learn from
    size: int

    @classmethod
    def fit(cls, data: TrainingData, seed: int) -> Self:
        tags = _agreed_tags(data)
        documents = sum(len(batch.features.candidates.analysis.words.sizes) for batch in data.first)
        prior = max(0.0, 1 - tags / _ENOUGH_TAGS)
        columns = {n: c for n, c in _columns_for(data).items() if n in SCREEN_COLUMNS}
        trees = _Sample.of(data.first, columns, prior).grow(columns, _SCREEN | {"seed": seed})
        return cls(trees, prior, max(SHORTLIST, _SHORTLIST_PER_TAG * tags // documents))

    def shortlist(self, features: Features, least: int = 0) -> tuple[Array, Features]:
        """The rows that pass, and their features, with the columns that compare them."""
        margins = _start(features, self.prior) + self.trees.margins(features)
        document = features.candidates.document
        passes = rank_within(document, margins) < max(self.size, least)
        # The screen leans on what taggers did, so a text's own main words and phrases pass freely.
        rows = (features["count"] > 2).nonzero()[0]
        prominence = (features["tfidf"] * features["length"] / features["word_number"] ** 0.2)[rows]
        kind = 2 * document[rows] + (features["length"][rows] > 1)
        passes[rows[rank_within(kind, prominence) < _FREE_PASSES]] = True
        passes |= features.candidates.printed
        rows = passes.nonzero()[0]
        passed = features.take(rows)
        passed.computed.update(context.context_columns(passed, sigmoid(margins[rows])))
        return rows, passed

    def narrow(self, batch: LabelledBatch) -> LabelledBatch:
        rows, passed = self.shortlist(batch.features)
        return LabelledBatch(passed, *(column[rows] for column in batch[1:]))


@dataclass(frozen=True)
class Boosted(Ranker):
    screen: Screen
    judge: Trees
    calibration: Calibration
    typical_confidence: float
    of_openings: bool  # whether it learned from the openings of longer documents

    @classmethod
    def fit(cls, data: TrainingData, seed: int) -> Self:
        screen = Screen.fit(data._replace(first=data.first[::2]) if data.is_trial else data, seed)
        columns = _columns_for(data)
        shortlists = map(screen.narrow, itertools.chain(data.first, data.rest()))
        sample = _Sample.of(shortlists, columns, screen.prior)
        # More tags to learn from bear more trees, and larger ones.
        scale = np.sqrt(sample.agreed.sum())
        size = {
            "num_leaves": int(np.clip(scale / 3, 6, 32)),
            "rounds": int(np.clip(5 * scale, 100, 350)),
        }
        settings = _JUDGE | size | {"seed": seed}
        if data.is_trial:
            return cls(screen, sample.grow(columns, _quicker(settings)), Calibration(), 0, False)
        return cls(
            screen,
            sample.grow(columns, settings),
            *_calibrate(sample, columns, settings),
            data.are_openings,
        )

    def rank(self, features: Features, k: int) -> Ranking:
        _, passed = self.screen.shortlist(features, 2 * k)
        scores = self.calibration(_start(passed, self.screen.prior) + self.judge.margins(passed))
        scores = with_fallback(passed, scores, self.typical_confidence)
        nested = context.nested_share(passed.candidates, scores)
        discount = _NESTING_DISCOUNT_IN_BRIEF if self.of_openings else _NESTING_DISCOUNT
        return Ranking(passed, scores * (1 - discount * nested**2))

    def least_absent_score(self) -> float:
        """A weak guess is worse than a short list, and a few words make for weak guesses."""
        return 0.33 if self.of_openings else 0.1

    def columns(self) -> list[str]:
        return self.judge.columns

    def contributions(self, features: Features) -> Columns:
        shares = self.judge.contributions(features)
        for name, column in reversed(_meanings(features).items()):
            if column.made_of:
                share = shares.pop(name) / len(column.made_of)
                shares.update({base: shares[base] + share for base in column.made_of})
        shares["tfidf"] = (
            shares["tfidf"] + _start(features, self.screen.prior) - _start(features, 0)
        )
        return shares


def _meanings(features: Features) -> dict[str, Column]:
    """All the columns that the judge reads."""
    own = {name: f.COLUMNS[name] for name, f in features.families.items() if f.IN_DEFAULT}
    return own | context.context_spec(features)


def _columns_for(data: TrainingData) -> dict[str, Column]:
    """Told which way columns point, trees learn from less, and hold up better on other texts."""
    columns = _meanings(data.first[0].features)
    if data.are_openings or _agreed_tags(data) < _PLENTY_OF_TAGS:
        return columns
    return {name: column._replace(direction=0) for name, column in columns.items()}


def _agreed_tags(data: TrainingData) -> int:
    return sum(int(batch.agreed.sum()) for batch in data.first)


def _start(features: Features, prior: float) -> Array:
    """The log-odds that the trees build on."""
    start = _BASE_ODDS + _PRINTED_ODDS * features.candidates.printed
    if not prior:
        return start
    salience = features["tfidf"] * (1.5 - features["first_occurrence"])
    return start + prior * np.log(
        0.2 + 10 * share_of_max(features.candidates.document, salience) ** 2
    )


class _Sample(NamedTuple):
    """Labelled batches, stripped to the arrays that trees are grown on."""

    values: Array
    start: Array
    target: Array
    agreed: Array
    stem: Array
    document: Array
    text: Array  # a number for each text: a document may have given its title and its opening

    @classmethod
    def of(cls, data: Iterable[LabelledBatch], columns: dict[str, Column], prior: float) -> Self:
        parts, texts, rows = [], 0, 0
        for batch in data:
            features, candidates = batch.features, batch.features.candidates
            values = matrix(features, list(columns))
            parts.append(
                (
                    values,
                    _start(features, prior),
                    _target(batch),
                    batch.agreed,
                    candidates.stem,
                    batch.document,
                    texts + candidates.document,
                )
            )
            texts += len(candidates.analysis.words.sizes)
            if (rows := rows + len(values)) >= _MOST_ROWS:
                break
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, rows: Array) -> Self:
        return type(self)(*(array[rows] for array in self))

    def grow(self, columns: dict[str, Column], settings: dict[str, Any]) -> Trees:
        rows = len(self.target)
        caution = {
            "min_data_in_leaf": int(np.clip(rows / 200, 2, 30)),
            "lambda_l2": float(np.clip(rows / 1000, 1, 15)),
            "min_data_in_bin": 1,
            "monotone_constraints": [column.direction for column in columns.values()],
        }
        return Trees.grow(list(columns), self.values, self.target, caution | settings, self.start)


def _target(batch: LabelledBatch) -> Array:
    """A tag that one tagger gave beats one that nobody did, and the taggers' form beats others."""
    return (batch.agreed + batch.support) / 2 * (0.5 + 0.5 * np.sqrt(batch.spelled))


def _quicker(settings: dict[str, Any]) -> dict[str, Any]:
    return settings | {
        "rounds": settings["rounds"] // 3,
        "learning_rate": settings["learning_rate"] * 3,
    }


def _calibrate(
    sample: _Sample, columns: dict[str, Column], settings: dict[str, Any]
) -> tuple[Calibration, float]:
    """Trees are too sure of what they grew on, so a quicker judge is tried on other documents.

    That gives the calibration, and the confidence to expect on a text like those of training.
    """
    half = sample.document % 2 == 0
    if min(sample.agreed[half].sum(), sample.agreed[~half].sum()) < 10:
        return Calibration(), 0.0
    margins = sample.start.copy()
    for rows in (half, ~half):
        judge = sample.take(~rows).grow(columns, _quicker(settings))
        margins[rows] += judge.predict(sample.values[rows])
    # Only the best form of a stem is shown with its own score.
    stem_group = np.unique(pair_ids(sample.text, sample.stem), return_inverse=True)[1]
    shown = rank_within(stem_group, margins) == 0
    text, margins, agreed = sample.text[shown], margins[shown], sample.agreed[shown]
    top = rank_within(text, margins) < TOP
    calibration = Calibration.fit(margins[top], agreed[top])
    return calibration, float(np.median(confidence(text, calibration(margins))[top]))
