"""The measures and the benchmarks of the keyphrase literature."""

from math import log2

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maui import Corpus, Post, Predictions, evaluate

TRUTH = Corpus(
    [Post("a", "", ("peat bogs", "moss", "carbon")), Post("b", "", ("fens",))],
    {"a": "A peat bog has mosses.", "b": "Sedges grow."},
)
ANSWERS = Predictions("mine", {"a": ["climate", "moss", "peat", "carbon"], "b": ["fen"]})


def figures(*names, corpus=TRUTH, predictions=ANSWERS, **options):
    return evaluate(corpus, predictions=predictions, **options).iloc[0][list(names)].tolist()


def test_f1_and_ndcg():
    ndcg = (1 / log2(3)) / (1 + 1 / log2(3))
    assert figures("f1", "ndcg", k=2) == pytest.approx([50 * (2 / 5 + 2 / 3), 50 * (ndcg + 1)])
    assert figures("f1", k="M") == pytest.approx([50 * (4 / 7 + 1)])
    assert figures("f1", k="O") == pytest.approx([50 * (1 / 3 + 1)])


@given(
    st.lists(
        st.sets(st.sampled_from(["moss", "peat", "C", "C++", "C#"]), min_size=1),
        min_size=1,
        max_size=4,
    )
)
def test_a_perfect_answer_scores_100_at_m_and_at_o(lists):
    truth = Corpus([Post(str(n), "", tuple(tags)) for n, tags in enumerate(lists)])
    perfect = Predictions("perfect", {str(n): list(tags) for n, tags in enumerate(lists)})
    results = evaluate(truth, predictions=perfect, k=["M", "O"])[["f", "f1", "ndcg"]]
    assert results.to_numpy() == pytest.approx(100)


def test_a_split_keeps_one_kind_on_both_sides_before_the_cut():
    assert figures("precision", "recall", "documents", k=1, split="present") == [100, 50, 1]
    assert figures("precision", "recall", "documents", k=2, split="absent") == [50, 100, 2]


def test_at_m_maui_gives_what_it_would_unasked(bundled, corpus):
    rows = evaluate(corpus, model=bundled, k="M", per="id")
    assert rows["given"].tolist() == [len(bundled.tag(corpus.sources[name])) for name in rows["id"]]


@pytest.mark.parametrize(
    ("agreed", "given", "f"),
    [
        (["C++"], ["C#"], 0),
        (["respons time", "databas"], ["response times", "databases"], 100),
        (["respons time", "databas"], ["respons time", "databas"], 100),
        (["experiment", "libraries"], ["experimental"], 0),
    ],
)
def test_what_counts_as_a_hit(agreed, given, f):
    truth = Corpus(
        [Post("a", "", tuple(agreed))], {"a": "Response times of databases. C++, libraries"}
    )
    for split in (None, "present"):
        answers = Predictions("mine", {"a": given})
        assert figures("f", corpus=truth, predictions=answers, k="M", split=split) == [f]


def test_copied_keywords_are_not_scored(maui, write, tmp_path):
    rows = [
        {"id": "a", "text": "Moss grows.\n\nKeywords: otters; herons", "tags": ["otters"]},
        {"id": "b", "text": "Moss grows.", "tags": ["herons"]},
    ]
    maui("tag", truth := write("truth.jsonl", rows), "-o", tmp_path / "tags.jsonl")
    run = maui("evaluate", truth, "--predictions", tmp_path / "tags.jsonl", "--format", "json")
    assert [(row["f"], row["left_out"]) for row in run.json()["results"]] == [(0, 1)]
    assert "keywords that they print: a" in run.err


@pytest.mark.parametrize(
    "files",
    [
        {
            "a.jsonl": [
                {"title": "Moss", "abstract": "It grows (well).", "keywords": "peat bog;moss"}
            ]
        },
        {
            "a.jsonl": [
                {
                    "document": ["Moss", "It", "grows", "-LRB-", "well", "-RRB-", "."],
                    "extractive_keyphrases": [["peat", "bog"]],
                    "abstractive_keyphrases": ["moss"],
                }
            ]
        },
        {"docsutf8/a.txt": "Moss\nIt grows (well).", "keys/a.key": "peat bog\nmoss"},
    ],
)
def test_benchmarks_as_they_are_published(write, tmp_path, files):
    paths = [write(name, content) for name, content in files.items()]
    corpus = Corpus.read(tmp_path if paths[1:] else paths[0])
    assert [" ".join(text.split()) for _, text in corpus.texts()] == ["Moss It grows (well)."]
    assert corpus.posts[0].tags == ("peat bog", "moss")


WORDS = ["information technology", "real-time systems", "databases", "fen", "bog", "peat soil"]
STEMS = ["inform technolog", "real-tim system", "databas", "fen", "bog", "peat soil"]


@pytest.mark.parametrize(("answers", "given"), [(STEMS, WORDS), (WORDS, STEMS)])
def test_stems_on_either_side_match_whichever_stemmer_made_them(answers, given):
    corpus = Corpus([Post("a", "", tuple(answers))], {"a": ". ".join(WORDS)})
    ours = Predictions("ours", {"a": given})
    assert evaluate(corpus, k="M", predictions=ours, split="present")["f1"][0] == 100


def test_saved_predictions_score_as_they_did(maui, samples, tmp_path):
    options = [samples / "corpus.jsonl", "-k", "M", "-k", "5", "--format", "json"]
    first = maui("evaluate", *options, "-m", "keyphrases", "--save-predictions", tmp_path / "p")
    again = maui("evaluate", *options, "--predictions", tmp_path / "p")
    assert [r["f1"] for r in first.json()["results"]] == [r["f1"] for r in again.json()["results"]]
