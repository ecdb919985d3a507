"""Files as earlier versions stored them. Add to them when a format changes; never remake them."""

import json
import shutil
from pathlib import Path

import pytest

from maui import Corpus, Tagger

STORED = Path(__file__).parent / "stored"


def test_a_stored_model_gives_the_same_tags(papers):
    tags = Tagger.load(STORED / "format-1.maui").tag(papers["reward-learning"], 8)
    expected = json.loads((STORED / "format-1.json").read_text())
    assert {tag.tag: tag.score for tag in tags} == pytest.approx(expected, abs=0.001)


def test_a_stored_database_opens_whole(tmp_path):
    corpus = Corpus.read(shutil.copy(STORED / "schema-1.db", tmp_path))
    (post,) = corpus.posts
    assert (post.user, post.tags, post.suggested, post.rejected) == (
        "tagger1",
        ("yeast", "noise"),
        ("yeast",),
        ("cell",),
    )
    assert corpus.sources == {"a": "Noise in yeast"}
