from collections import defaultdict
from http.server import SimpleHTTPRequestHandler
from itertools import combinations
from pathlib import Path

import pytest

from maui import (
    Corpus,
    Library,
    Vocabulary,
    build_wikipedia,
    consistency,
    corpus_stats,
    distil,
    evaluate,
    fetch_corpus,
    tag_files,
)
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


def test_one_paper_gets_much_the_same_tags_in_every_format(public_data, bundled):
    by_paper, refused = defaultdict(list), []
    for result in tag_files(bundled, [public_data / "papers"]):
        refused += [result.id] * bool(result.error)
        paper = Path(result.source).stem.removesuffix(".tei")
        by_paper[paper].append({bundled.language.match_key(tag.tag) for tag in result.tags})
    shared = [len(a & b) for sets in by_paper.values() for a, b in combinations(sets, 2)]
    assert refused == ["image-only-ocr_test"]
    assert len(shared) == 6
    assert min(shared) >= 3
    assert sum(shared) >= 4 * len(shared)


@pytest.mark.parametrize(
    ("name", "entries"),
    [
        ("jabref-aksw.bib", 925),
        ("mendeley.bib", 512),
        ("zotero-cetaceanbcg.bib", 48),
        ("zotero-mambo.ris", 5),
    ],
)
def test_a_real_library_survives_a_round_trip(public_data, maui, tmp_path, name, entries):
    original = public_data / "bibliographies" / name
    maui("tag", original, "-o", tmp_path / name)
    before, after = Library(original).entries, Library(tmp_path / name).entries
    assert len(before) == entries
    assert {key: entry._replace(added=[]) for key, entry in after.items()} == before
    assert sum(bool(entry.added) for entry in after.values()) >= 0.8 * entries
    remaining = iter((tmp_path / name).read_bytes())
    assert all(byte in remaining for byte in original.read_bytes())


def test_french_reports_get_agrovocs_concepts(public_data):
    agrovoc = Vocabulary.read(public_data / "vocabularies/agrovoc_fr.rdf.gz", language="fr")
    reports = Corpus.read(public_data / "vocabularies/fao-fr", language="fr").restricted_to(agrovoc)
    (predictions,) = cross_validate(reports, folds=3, k=10)
    assert len(agrovoc) == 28_168
    assert all(tag.uri in agrovoc.uris for tags in predictions.tags.values() for tag in tags)
    assert evaluate(reports, predictions=predictions, k=10)["f"][0] > 0


def test_each_real_export_gives_a_line_for_each_record(public_data, maui):
    for path in sorted((public_data / "exports").iterdir()):
        run = maui("tag", path, "--format", "jsonl")
        assert (run.code, len(run.rows())) == (0, 9 if path.stem == "openalex" else 10), path
