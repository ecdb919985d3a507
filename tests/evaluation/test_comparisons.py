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


def test_each_system_is_paired_with_the_first():
    truth = Corpus([Post(str(n), "", ("yeast",)) for n in range(30)])
    answers = {str(n): ["yeast" if n % 2 else "cell"] for n in range(30)}
    systems = [
        Predictions("first", answers),
        Predictions("twin", answers),
        Predictions("none", {"0": []}),
    ]
    first, twin, none = evaluate(truth, predictions=systems).to_dict("records")
    assert twin["f_low"] < twin["f_high"]
    assert (twin["f_difference_low"], twin["f_difference_high"], twin["p_value"]) == (0, 0, 1)
    assert (none["f_difference"], none["f1_difference"]) == (-first["f"], -first["f1"])
    assert none["p_value"] < 0.01


def test_any_mix_of_systems_keeps_its_order_and_distinct_names(maui, samples, write):
    one, two = (
        write(f"{folder}/run.jsonl", [{"id": "paper01", "tags": ["yeast"]}]) for folder in "ab"
    )
    arguments = ["--predictions", one, "--method", "kea", "-m", "tags", "--predictions", two]
    for command, key in (("evaluate", "results"), ("consistency", "systems")):
        rows = maui(command, samples / "corpus.jsonl", *arguments, "--folds", 2, "--format", "json")
        assert [(row["name"], row["p_value"] < 0.05) for row in rows.json()[key]] == [
            ("a/run", False),
            ("Maui kea, cross-validated", True),
            ("Maui, model tags", True),
            ("b/run", False),
        ]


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
