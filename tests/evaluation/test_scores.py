from dataclasses import replace

import lxml.html
import pytest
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


@pytest.mark.parametrize("systems", [[], [ANSWERS, Predictions("<b>$x^$", {"a": ["<script>"]})]])
def test_the_report_stands_alone_and_shows_text_as_text(tmp_path, systems):
    consistency(SMALL, predictions=systems or None, report=tmp_path / "report.html")
    page = lxml.html.parse(tmp_path / "report.html").getroot()
    assert [source[:5] for source in page.xpath("//@src | //@href")] == ["data:", "data:"]
    assert not page.xpath("//script")
    assert all(shown in page.text_content() for shown in ("ocean", *(s.name for s in systems)))
