"""Files as released versions stored them. Add to them when a format changes; never remake them."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from maui import (
    BackgroundTable,
    Corpus,
    History,
    MauiError,
    Recommender,
    Settings,
    Tagger,
    WikipediaTable,
)
from maui.personal.stage import Stage

STORED = Path(__file__).parents[1] / "stored"
FORMAT_1 = STORED / "format-1"
RECORDED = json.loads((FORMAT_1 / "tags.json").read_text("utf-8"))


@pytest.fixture
def answers(papers, corpus):
    """A tagger's scores for the texts whose tags were recorded."""
    texts = {
        "title": "Dopamine neurons and reward in reinforcement learning",
        "paper": papers["reward-learning"],
        "two papers": papers["yeast-networks"] + "\n\n" + papers["social-tagging"],
        "french": "L'eau des rivières et le carbone des forêts dépendent du climat de la région.",
    }

    def answer(tagger, text):
        if text != "personal":
            return tagger.tag(texts[text], 8)
        recommender = Recommender(tagger, History.of(corpus))
        return recommender.suggest(texts["paper"], 8, user="tagger1", trim=False)

    return lambda tagger, name: {
        text: {tag.tag: tag.score for tag in answer(tagger, text)} for text in RECORDED[name]
    }


@pytest.mark.parametrize("name", RECORDED)
def test_a_stored_model_keeps_its_tags_and_survives_saving_again(answers, tmp_path, name):
    """The default method's models moved to another background table, and lost some rules."""
    tagger = Tagger.load(FORMAT_1 / f"{name}.maui")
    assert tagger.info()["format"] == 1
    given, recorded = answers(tagger, name), RECORDED[name]
    kept = [tag in list(given[text])[:5] for text in recorded for tag in list(recorded[text])[:5]]
    assert sum(kept) >= 0.9 * len(kept)
    assert tagger.model.method == "boosted" or given == recorded
    tagger.save(tmp_path / "again.maui")
    assert answers(Tagger.load(tmp_path / "again.maui"), name) == given


def test_stored_tables_open_whole_and_can_be_trained_with(corpus, papers):
    wikipedia = WikipediaTable.load(FORMAT_1 / "wikipedia.table")
    yeast = wikipedia.lookup("yeast")
    assert (yeast.containing, yeast.linking, yeast.target) == (3, 3, "Yeast")
    background = BackgroundTable.load(FORMAT_1 / "background.table")
    assert (background.documents, len(background.tags)) == (144, 34)
    tagger = Tagger.train(corpus, settings=Settings(wikipedia=wikipedia, background=background))
    assert "dopamine" in [tag.tag for tag in tagger.tag(papers["reward-learning"])]
    own_stage = Tagger.load(FORMAT_1 / "own-stage.maui").model.stage()
    assert Stage.load(FORMAT_1 / "stage.table").trees == own_stage.trees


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


def test_a_damaged_old_model_is_refused_and_not_migrated(tmp_path):
    with zipfile.ZipFile(FORMAT_1 / "kea.maui") as old, zipfile.ZipFile(tmp_path / "m", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b'"families"', b'"relatives"'))
    with pytest.raises(MauiError, match="damaged"):
        Tagger.load(tmp_path / "m")
