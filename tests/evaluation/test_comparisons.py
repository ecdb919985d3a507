import math

import pytest

from maui import (
    Corpus,
    Post,
    Predictions,
    Settings,
    Tag,
    ablate,
    evaluate,
)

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
    settings = Settings(
        wikipedia=False, without=["rarity", "placement", "wording", "echoes", "word_keyphraseness"]
    )
    systems = ablate(corpus, folds=2, settings=settings)
    assert [system.name.removeprefix("without ") for system in systems] == [
        "boosted",
        "keyphraseness",
        "rules",
        "word_rules",
        "neighbours",
        "background",
        "keywords",
    ]
    assert all(system.tags != systems[0].tags for system in systems[1:])


def test_a_least_score_and_the_best_limits(maui, write):
    truth = write(
        "truth.jsonl", [{"id": "a", "tags": ["moss", "peat"]}, {"id": "b", "tags": ["fen"]}]
    )
    scored = {"a": {"moss": 0.9, "peat": 0.5, "bog": 0.2}, "b": {"fen": 0.6, "bog": 0.3}}
    rows = [
        {"id": name, "tags": [{"tag": tag, "score": score} for tag, score in tags.items()]}
        for name, tags in scored.items()
    ]
    arguments = ["evaluate", truth, "--predictions", write("p.jsonl", rows), "--format", "json"]
    (row,) = maui(*arguments, "--min-score", 0.55).json()["results"]
    assert (row["precision"], row["recall"]) == (100, 75)
    (best,) = maui(*arguments, "--optimize").json()["results"]
    assert (best["k"], best["min_score"], best["f1"]) == (2, 0.35, 100)
