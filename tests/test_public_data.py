from http.server import SimpleHTTPRequestHandler

import pytest

from maui import Corpus, build_wikipedia, consistency, corpus_stats, distil, evaluate, fetch_corpus
from maui.evaluation.cross_validation import cross_validate, read_folds


@pytest.fixture(scope="module")
def citeulike(public_data):
    return Corpus.read(public_data / "citeulike180")


def test_citeulike_as_published(citeulike):
    stats = corpus_stats(citeulike)
    assert (stats["documents"], stats["taggers"], stats["documents_with_agreed_tags"]) == (
        183,
        338,
        182,
    )
    assert len(distil(citeulike).corpus.documents) == 162


def test_a_peer_scores_as_an_independent_scorer_found(citeulike, public_data):
    peer = public_data / "peer-predictions/annif-ensemble.jsonl"
    assert evaluate(citeulike, predictions=peer)["f"][0] == pytest.approx(40.9, abs=0.05)
    figures = consistency(citeulike, predictions=peer)[
        ["humans", "best_humans", "system", "system_with_best"]
    ]
    assert figures.iloc[0].tolist() == pytest.approx([21.2, 43.8, 24.4, 35.9], abs=0.05)


@pytest.mark.parametrize(("name", "humans"), [("wiki20", 30.2), ("fao30", 39.0)])
def test_fetched_corpora_have_their_known_consistency(public_data, serve, tmp_path, name, humans):
    mirror = serve(SimpleHTTPRequestHandler, directory=public_data)
    posts = Corpus.read(fetch_corpus(name, tmp_path / name, source=mirror)).posts
    assert consistency(Corpus(posts))["humans"][0] == pytest.approx(humans, abs=0.05)


def test_accuracy_on_citeulike(citeulike, public_data):
    predictions = cross_validate(
        citeulike, folds=read_folds(public_data / "citeulike180-folds.json")
    )
    assert evaluate(citeulike, predictions=predictions)["f"][0] >= 48
    assert consistency(citeulike, predictions=predictions)["system"][0] >= 29


def test_untouched_dumps(public_data):
    table = build_wikipedia(sorted(public_data.glob("wikipedia/dumps/*.bz2")))
    assert table.lookup("United States").target == "United States"
    assert table.lookup("accessdate").containing < 5  # templates are left out
