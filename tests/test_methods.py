import math

import numpy as np
import pandas as pd
import pytest

from maui import (
    Corpus,
    MauiError,
    Post,
    Predictions,
    Settings,
    Tag,
    Tagger,
    ablate,
    association_rules,
    build_background,
    evaluate,
)
from maui.ranking.calibration import Calibration, sigmoid
from maui.ranking.methods import METHODS
from maui.text.words import split_words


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


def test_association_rules():
    baskets = [("a1", "b1")] * 3 + [("a1",), ("c1",)]
    corpus = Corpus([Post(str(n), "", tags) for n, tags in enumerate(baskets)])
    assert association_rules(corpus).round(2).values.tolist() == [
        ["b1", "a1", 3, 1.0, 0.2],
        ["a1", "b1", 3, 0.75, 0.15],
    ]
    assert association_rules(corpus, min_support=4).empty
    assert association_rules(corpus, tag="c1").empty
    assert len(association_rules(corpus, min_confidence=0.9, tag="A1")) == 1


def test_an_absent_tag_is_explained_by_its_rule(trained, papers):
    tags = {tag.tag: tag for tag in trained.tag(papers["reward-learning"], k=15, explain=True)}
    assert tags["neuroscience"].reasons[0] == "not in the text"
    assert "→ neuroscience (confidence" in tags["neuroscience"].reasons[1]
    assert [tag.score for tag in tags.values()] == [
        t.score for t in trained.tag(papers["reward-learning"], 15)
    ]


def test_calibration_recovers_a_known_line():
    random = np.random.default_rng(0)
    margins = random.normal(-1, 2, 20_000)
    fitted = Calibration.fit(margins, random.random(20_000) < sigmoid(0.6 * margins + 0.5))
    assert (fitted.slope, fitted.intercept) == pytest.approx((0.6, 0.5), abs=0.05)


TRUTH = Corpus([Post("a", "", ("yeast", "noise")), Post("b", "", ("yeast",))])


def test_per_tag_results_and_calibration_error():
    answers = Predictions(
        "mine", {"a": [Tag("Yeasts", 0.95), Tag("cell", 0.25)], "b": [Tag("cell", 0.25)]}
    )
    per_tag = evaluate(TRUTH, predictions=answers, per="tag").set_index("tag")
    assert per_tag[["agreed", "given", "hits"]].T.to_dict("list") == {
        "yeast": [2, 1, 1],
        "noise": [1, 0, 0],
        "cell": [0, 2, 0],
    }
    assert evaluate(TRUTH, predictions=answers)["calibration_error"][0] == pytest.approx(0.55 / 3)
    assert math.isnan(
        evaluate(TRUTH, predictions=Predictions("bare", {"a": ["x"]}))["calibration_error"][0]
    )


def test_differences_are_paired_with_the_default():
    answers = {"a": ["yeast"], "b": ["cell"]}
    systems = [
        Predictions("twin", answers),
        Predictions("boosted", answers),
        Predictions("none", {"a": []}),
    ]
    twin, default, none = evaluate(TRUTH, predictions=systems).to_dict("records")
    assert twin["f_low"] < twin["f_high"]
    assert twin["f_difference_low"] == twin["f_difference_high"] == 0
    assert none["f_difference"] == -default["f"]


def test_ablation_leaves_out_each_family_in_use(corpus):
    settings = Settings(wikipedia=False, without=["placement", "wording", "word_keyphraseness"])
    systems = ablate(corpus, folds=2, settings=settings)
    assert [system.name.removeprefix("without ") for system in systems] == [
        "boosted",
        "keyphraseness",
        "rules",
        "neighbours",
        "background",
    ]
    assert all(system.tags != systems[0].tags for system in systems[1:])


def test_a_users_background_brings_its_tags_and_travels_in_the_model(corpus, tmp_path):
    topics = {"volcano lava magma": "geology", "violin sonata tempo": "music"}
    rows = [(f"{words} report{n}", tag) for n in range(8) for words, tag in topics.items()]
    table = build_background(Corpus.from_frame(pd.DataFrame(rows, columns=["text", "tag"])))
    assert sorted(table.tags.labels) == ["geology", "music"]
    Tagger.train(corpus, settings=Settings(background=table)).save(tmp_path / "model")
    tagger = Tagger.load(tmp_path / "model")
    words = split_words(["Lava from a volcano cools."], tagger.language)
    proposed = tagger.model.knowledge.describe(words).candidates.labels()
    assert ("geology" in proposed, "music" in proposed) == (True, False)


def test_a_background_needs_shared_tags():
    with pytest.raises(MauiError, match="too small"):
        build_background(Corpus([Post("a", "", ("yeast",))], {"a": "yeast"}))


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
