from dataclasses import replace
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.metrics import AnnotationTask, masi_distance

from maui import Corpus, MauiError, Post, Predictions, consistency, evaluate

POSTS = [
    Post("a", "u", ("yeast", "networks")),
    Post("a", "v", ("Yeast", "network", "noise")),
    Post("a", "w", ("cells",)),
    Post("b", "u", ("carbon",)),
    Post("b", "v", ("carbon", "ocean")),
]
SMALL = Corpus(POSTS)
ANSWERS = Predictions("mine", {"a": ["yeasts", "Yeast", "noise", "network"], "b": ["carbon"]})


def test_precision_recall_and_f():
    two, three = evaluate(SMALL, predictions=ANSWERS, k=[2, 3]).to_dict("records")
    assert (two["precision"], two["recall"], two["f"]) == pytest.approx((50, 75, 60))
    assert (three["precision"], three["recall"]) == pytest.approx((50, 100))
    assert two["f_low"] < two["f"] < two["f_high"]


def test_consistency():
    (row,) = consistency(SMALL, predictions=ANSWERS, k=2).to_dict("records")
    u = v = (4 / 5 + 0 + 2 / 3) / 3
    assert row["humans"] == pytest.approx(100 * (u + v + 0) / 3)
    assert row["system"] == pytest.approx(100 * ((1 / 2 + 1) / 2 + (4 / 5 + 2 / 3) / 2 + 0) / 3)
    assert (row["human_tags_per_document"], row["system_tags_per_document"]) == (1.8, 1.5)
    assert row["taggers_beaten"] == pytest.approx(100 * 2 / 3)  # it ties with u
    sets = [
        (p.user, p.document, frozenset(t.lower().removesuffix("s") for t in p.tags)) for p in POSTS
    ]
    assert row["alpha"] == pytest.approx(AnnotationTask(sets, masi_distance).alpha())
    taggers = consistency(SMALL, predictions=ANSWERS, k=2, per="tagger")
    assert taggers["consistency"].tolist() == pytest.approx([100 * u, 100 * v, 0])


def test_humans_are_measured_without_texts():
    (row,) = consistency(SMALL).to_dict("records")
    assert row["humans"] > 0
    assert row["method"] is None


def test_consistency_needs_cotaggers():
    with pytest.raises(MauiError, match="two taggers"):
        consistency(Corpus(POSTS[:1]))


def test_unanswered_documents_are_counted_and_score_zero(caplog):
    (row,) = evaluate(SMALL, predictions=Predictions("mine", {"b": ["carbon"]}), k=1).to_dict(
        "records"
    )
    assert (row["unanswered"], row["precision"]) == (1, 50)
    assert "1 document unanswered" in caplog.text


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([{"id": "z", "tags": []}], "1 unknown id"),
        ([{"id": "a", "tags": []}] * 2, "line 2: the id 'a' is repeated"),
        ([{"id": "a", "tags": "yeast"}], "not a list"),
        ([{"id": "a", "tags": [None]}], "not a tag"),
        ([{"tags": []}], "no id"),
        ([], "no predictions"),
        ([{"id": document, "tags": [], "in_training": True} for document in "ab"], "flatter"),
    ],
)
def test_bad_predictions_are_refused(write, rows, cause):
    with pytest.raises(MauiError, match=cause):
        evaluate(SMALL, predictions=write("answers.jsonl", rows))


def test_a_model_is_scored_only_on_documents_that_it_has_not_seen(trained, corpus, papers, caplog):
    with pytest.raises(MauiError, match="flatter"):
        evaluate(corpus, model=trained)
    resaved = {document: text.replace(" ", "  ") for document, text in corpus.sources.items()}
    mixed = replace(corpus, sources=resaved | {"paper01": papers["yeast-networks"]})
    (row,) = evaluate(mixed, model=trained).to_dict("records")
    assert (row["documents"], row["left_out"]) == (1, 23)
    assert "23 documents left out" in caplog.text


def test_cross_validation_finds_most_agreed_tags(corpus):
    (row,) = evaluate(corpus, folds=3).to_dict("records")
    assert row["documents"] == 24
    assert row["recall"] > 50


@pytest.mark.parametrize(
    ("folds", "cause"),
    [
        (1, "at least 2"),
        ([["paper01"], ["paper01"]], "two folds"),
        ([["paper01"], ["z"]], "lacks: z"),
    ],
)
def test_bad_folds_are_refused(corpus, folds, cause):
    with pytest.raises(MauiError, match=cause):
        evaluate(corpus, folds=folds)


SETS = st.sets(st.sampled_from(["moss", "peat", "fen", "bog"]), min_size=1)


@settings(max_examples=25)
@given(
    st.lists(st.dictionaries(st.sampled_from("uvwx"), SETS, min_size=2), min_size=1, max_size=7),
    SETS,
)
def test_consistency_equals_its_plain_definition(documents, answer):
    def rolling(a, b):
        return 200 * len(a & b) / (len(a) + len(b))

    posts = [
        Post(str(n), u, tuple(tags)) for n, own in enumerate(documents) for u, tags in own.items()
    ]
    system = Predictions("mine", {str(n): list(answer) for n in range(len(documents))})
    for row in consistency(
        Corpus(posts, min_votes=1), predictions=system, per="tagger"
    ).itertuples():
        pairs = [
            (own[row.tagger], own[b])
            for own in documents
            if row.tagger in own
            for b in own
            if b != row.tagger
        ]
        assert row.consistency == pytest.approx(fmean(rolling(a, b) for a, b in pairs))
        assert row.system_in_their_place == pytest.approx(
            fmean(rolling(answer, b) for _, b in pairs)
        )


def test_the_humans_alone(maui, samples):
    result = maui(
        "consistency", samples / "corpus.jsonl", "--humans-only", "--format", "json"
    ).json()
    assert (result["method"], result["system"], result["humans"] > 0) == (None, None, True)
    assert maui("consistency", samples / "corpus.jsonl", "--humans-only", "-m", "tags").code == 2
