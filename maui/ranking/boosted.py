"""The default ranker: a few small trees screen the candidates, and many judge the shortlist."""

import itertools
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from maui.features.family import Column, Columns
from maui.features.knowledge import Features
from maui.ranking import context
from maui.ranking.calibration import TOP, Calibration, sigmoid
from maui.ranking.ranker import LabelledBatch, Ranker, TrainingData
from maui.ranking.sample import Sample, repeats_in
from maui.ranking.selection import Ranking, Selection
from maui.ranking.start import GENERAL_ODDS, Start
from maui.ranking.trees import Trees
from maui.support.arrays import Array, distinct, max_within, rank_within
from maui.text.phrases import pair_ids

SHORTLIST = 40
_SHORTLIST_PER_TAG = 8
# Those that are cheap enough to compute for every candidate.
SCREEN_COLUMNS = (
    *("count", "tfidf", "word_number", "length", "keyphraseness", "vote_share"),
    *("rule_confidence", "word_rule_score", "neighbour_votes", "label_similarity"),
    *("narrower_in_text", "broader_in_text", "related_in_text", "nearness"),
    *("background_score", "background_title_score", "background_count", "background_rate"),
    *("keyword_count", "keyword_rate", "title_rate", "paper_tfidf", "likely_keyword"),
)
_SCREEN = {
    "rounds": 20,
    "num_leaves": 8,
    "learning_rate": 0.3,
    "feature_fraction": 0.7,
    "max_delta_step": 1.5,
}
_JUDGE = {"feature_fraction": 0.18, "bagging_fraction": 0.6, "bagging_freq": 1}
# From this many tags, trees need not be told which way a column points. Openings teach less.
_PLENTY_OF_TAGS, _PLENTY_IN_OPENINGS = 500, 3000
_PLENTY_FOR_BEST_CUTS = 2500
_FEWEST_TO_CALIBRATE = 25  # agreed tags
_WORTH_JUDGING = 0.05
_DOUBT = 0.2  # how far trees are followed that do not plainly improve on a good start


@dataclass(frozen=True)
class Screen:
    start: Start
    trees: Trees
    size: int

    @classmethod
    def fit(cls, data: TrainingData, seed: int) -> Self:
        batches = data.first[::2] if data.is_trial else data.first
        tags = sum(int(batch.agreed.sum()) for batch in batches)
        texts = sum(len(batch.features.candidates.analysis.words.sizes) for batch in batches)
        columns = {name: c for name, c in _columns_for(data).items() if name in SCREEN_COLUMNS}
        start = Start.plain(data)
        if GENERAL_ODDS in batches[0].features.computed:
            start = _better_start(data, columns, start, seed)
        trees = Sample.of(batches, list(columns), start).grow(
            columns, _SCREEN | start.caution(data) | {"seed": seed}
        )
        return cls(start, trees, max(SHORTLIST, _SHORTLIST_PER_TAG * tags // texts))

    def margins(self, features: Features) -> Array:
        return self.start(features) + self.trees.margins(features)

    def shortlist(
        self, features: Features, margins: Array, also: Array | bool = False
    ) -> tuple[Array, Features]:
        """The rows that pass, and their features, with the columns that compare them."""
        candidates = features.candidates
        is_best = rank_within(candidates.document, margins) < self.size
        rows = (is_best | candidates.printed | also).nonzero()[0]
        passed = features.take(rows)
        passed.computed.update(context.context_columns(passed, sigmoid(margins[rows])))
        return rows, passed

    def narrow(self, batch: LabelledBatch) -> LabelledBatch:
        rows, passed = self.shortlist(batch.features, self.margins(batch.features))
        return LabelledBatch(passed, *(column[rows] for column in batch[1:]))


@dataclass(frozen=True)
class Boosted(Ranker):
    screen: Screen
    judge: Trees
    calibration: Calibration
    # No candidate scores less than this share of what the bundled model gives it.
    floor: float = 0.0

    @classmethod
    def fit(cls, data: TrainingData, seed: int) -> Self:
        screen, columns = Screen.fit(data, seed), _columns_for(data)
        first = list(map(screen.narrow, data.first))
        shortlists = itertools.chain(first, map(screen.narrow, data.rest()))
        sample = Sample.of(shortlists, list(columns), screen.start)
        settings = _judge_settings(int(sample.agreed.sum())) | screen.start.caution(data)
        settings["seed"] = seed
        if data.is_trial:
            return cls(Selection(), screen, sample.grow(columns, _quicker(settings)), Calibration())
        # Trees are too sure of what they grew on, so a quicker judge is tried on other documents.
        margins = sample.held_out_margins(columns, _quicker(settings), parts=2)
        if screen.start.general and not sample.prefers(sample.start + margins, sample.start):
            margins *= _DOUBT
            settings["learning_rate"] *= _DOUBT
        calibration, chances = _calibrate(sample, margins)
        rows = slice(sum(len(batch.agreed) for batch in first))
        selection = Selection.learn(
            sample.text[rows], repeats_in(first), chances[rows], sample.agreed[rows]
        )
        return cls(selection, screen, sample.grow(columns, settings), calibration)

    def rank(self, features: Features, k: int) -> Ranking:
        rows, passed, scores, screened = self._judge(features)
        if k <= self.screen.size:
            return Ranking(passed, scores)
        # The others follow in the screen's order, so that asking for more only extends the list.
        document, last = features.candidates.document, np.zeros(len(screened))
        last[rows] = 1 - scores
        everyone = sigmoid(screened) * (1 - max_within(document, last))
        everyone[rows] = scores
        for name in context.context_spec(features):
            features.computed[name] = np.zeros(len(document))
            features.computed[name][rows] = passed[name]
        return Ranking(features, everyone)

    def odds(self, features: Features) -> Array:
        """Every candidate's log-odds: the judge's, or the screen's for one that did not pass."""
        rows, _, scores, screened = self._judge(features)
        scores = np.clip(scores, 1e-6, 1 - 1e-6)
        screened[rows] = np.log(scores / (1 - scores))
        return screened

    def _judge(self, features: Features) -> tuple[Array, Features, Array, Array]:
        """The rows that pass, their features and scores, and every candidate's screen margin."""
        screened = self.screen.margins(features)
        least = np.zeros(len(screened))
        if self.floor:
            least = self.floor * sigmoid(features[GENERAL_ODDS])
        rows, passed = self.screen.shortlist(features, screened, least >= _WORTH_JUDGING)
        scores = self.calibration(self.screen.start(passed) + self.judge.margins(passed))
        scores = np.maximum(scores, least[rows])
        return rows, passed, scores, screened

    def reliance(self) -> float:
        return self.screen.start.general or self.floor

    def columns(self) -> list[str]:
        return self.judge.columns

    def contributions(self, features: Features) -> Columns:
        shares, meanings = self.judge.contributions(features), _meanings(features)
        # What the judge took from the screen goes to the columns that persuaded the screen.
        taken = sum(shares.pop(name, 0) for name in context.FROM_SCREEN)
        screened = {
            n: np.maximum(s, 0) for n, s in self.screen.trees.contributions(features).items()
        }
        for name, share in screened.items():
            shares[name] = shares[name] + taken * share / (sum(screened.values()) + 1e-9)
        for name in [name for name in reversed(meanings) if name in shares]:
            if made_of := meanings[name].made_of:
                share = shares.pop(name) / len(made_of)
                shares.update({base: shares.get(base, 0) + share for base in made_of})
        for name, share in self.screen.start.contributions(features).items():
            shares[name] = shares[name] + share
        return shares


def _better_start(data: TrainingData, columns: dict[str, Column], plain: Start, seed: int) -> Start:
    """The bundled model's, or the plain one for people who keep to tags of their own.

    The other is taken if it does plainly better on held-out documents.
    """
    general, odds = Start(general=1.0), []
    for start in (plain, general):
        sample = Sample.of(data.first, list(columns), start)
        settings = _SCREEN | start.caution(data) | {"seed": seed}
        odds.append(sample.start + sample.held_out_margins(columns, settings, parts=5))
    if _share_reused(data) > 0.5:
        return general if sample.prefers(odds[1], odds[0]) else plain
    return plain if sample.prefers(odds[0], odds[1]) else general


def _share_reused(data: TrainingData) -> float:
    """Of the agreed tags, how many other documents have too."""
    reused = 0
    for batch in data.first:
        candidates = batch.features.candidates
        is_known = candidates.analysis.tags.first_with_stem(candidates.stem) >= 0
        reused += int((is_known & batch.agreed).sum())
    return reused / data.agreed_tags


def _meanings(features: Features) -> dict[str, Column]:
    """All the columns that the judge reads."""
    own = {name: f.COLUMNS[name] for name, f in features.families.items() if f.IN_DEFAULT}
    return own | context.context_spec(features)


def _columns_for(data: TrainingData) -> dict[str, Column]:
    """Told which way columns point, trees learn from less."""
    columns = _meanings(data.first[0].features)
    if data.agreed_tags < (_PLENTY_IN_OPENINGS if data.are_openings else _PLENTY_OF_TAGS):
        return columns
    return {name: column._replace(direction=0) for name, column in columns.items()}


def _judge_settings(tags: int) -> dict[str, Any]:
    """More tags bear larger trees. With few, cuts at random places keep the trees from chance."""
    scale, is_scarce = np.sqrt(tags), tags < _PLENTY_FOR_BEST_CUTS
    return _JUDGE | {
        "num_leaves": int(np.clip(scale / 3, 6, 32)),
        "extra_trees": is_scarce,
        "rounds": int(np.clip(7 * scale, 100, 280)) if is_scarce else 200,
        "learning_rate": float(np.clip(scale / (600 if is_scarce else 1000), 0.05, 0.08)),
    }


def _quicker(settings: dict[str, Any]) -> dict[str, Any]:
    return settings | {
        "rounds": settings["rounds"] // 3,
        "learning_rate": settings["learning_rate"] * 3,
    }


def _calibrate(sample: Sample, held_out: Array) -> tuple[Calibration, Array]:
    """The calibration, and each row's chance as a new text would get it."""
    margins = sample.start + held_out
    # Only the best form of a stem is shown with its own score.
    _, stem_group = distinct(pair_ids(sample.text, sample.stem))
    shown = (rank_within(stem_group, margins) == 0).nonzero()[0]
    top = shown[rank_within(sample.text[shown], margins[shown]) < TOP]
    calibration = Calibration()
    if sample.agreed.sum() >= _FEWEST_TO_CALIBRATE:
        calibration = Calibration.fit(margins[top], sample.agreed[top])
    chances = np.zeros(len(margins))
    chances[shown] = calibration(margins[shown])
    return calibration, chances
