import re

import numpy as np
import pytest

from maui import (
    Tagger,
)
from maui.ranking.calibration import Calibration, sigmoid
from maui.ranking.methods import METHODS


@pytest.mark.parametrize("method", METHODS)
def test_every_method_tags_explains_and_survives_saving(corpus, papers, tmp_path, method):
    tagger = Tagger.train(corpus, method=method)
    tagger.save(tmp_path / "model")
    texts = [*papers.values(), "", "yeast"]
    answers = list(Tagger.load(tmp_path / "model").tag_many(texts, explain=True))
    assert answers == [tagger.tag(text, explain=True) for text in texts]
    assert {"dopamine", "reward", "neuroscience"} & {tag.tag for tag in answers[0]}
    assert all(0 < tag.score < 1 and tag.reasons for tags in answers for tag in tags)


def test_word_methods_give_words_and_rules_give_absent_tags(corpus):
    text = "Dopamine neurons. Dopamine neurons fire. Dopamine neurons signal reward."

    def tags(method):
        return [tag.tag for tag in Tagger.train(corpus, method=method).tag(text)]

    assert "dopamine neurons" in tags("tfidf-phrases")
    assert tags("tfidf-words")[:2] == ["dopamine", "neurons"]
    assert tags("bm25")[:2] == ["dopamine", "fire"]  # repeats count for less, so rarity wins
    assert "neuroscience" in tags("rules")
    assert "neuroscience" not in tags("kea-keyphraseness")
    assert set(tags("common-combine")[:2]) == {"dopamine", "reward"}  # each implies the other


def test_an_absent_tag_is_explained_by_its_rule(trained, papers):
    tags = {tag.tag: tag for tag in trained.tag(papers["reward-learning"], k=15, explain=True)}
    assert tags["neuroscience"].reasons[0] == "not in the text"
    assert re.match(
        "the rule .* → neuroscience|training texts with “", tags["neuroscience"].reasons[1]
    )
    assert [tag.score for tag in tags.values()] == [
        t.score for t in trained.tag(papers["reward-learning"], 15)
    ]


def test_calibration_recovers_a_known_line():
    random = np.random.default_rng(0)
    margins = random.normal(-1, 2, 20_000)
    fitted = Calibration.fit(margins, random.random(20_000) < sigmoid(0.6 * margins + 0.5))
    assert (fitted.slope, fitted.intercept) == pytest.approx((0.6, 0.5), abs=0.05)


def test_the_commands(maui, samples):
    corpus = samples / "corpus.jsonl"
    results = maui("evaluate", corpus, "--method", "all", "--folds", 2, "--format", "json").json()[
        "results"
    ]
    assert [row["method"] for row in results] == list(METHODS)
    assert (
        "Difference"
        in maui("evaluate", corpus, "--method", "kea", "--method", "bm25", "--folds", 2).out
    )
    assert "neuroscience" in maui("evaluate", corpus, "-m", "tags", "--per", "tag").out
    assert "Confidence" in maui("rules", corpus).out
    (row,) = maui(
        "tag", samples / "papers/yeast-networks.txt", "--explain", "--format", "jsonl"
    ).rows()
    assert all(tag["reasons"] for tag in row["tags"])
