import pickle
import shutil
from dataclasses import replace

import pytest

from maui import BackgroundTable, MauiError, Settings, Tagger, WikipediaTable
from maui.resources import TABLES, table_class
from maui.storage.bundled import feature_file


@pytest.mark.parametrize("kind", TABLES)
def test_every_kind_of_table_reaches_settings_models_and_the_commands(
    maui, samples, tmp_path, kind
):
    assert maui("info", "tags", "--format", "json").json()[kind] == table_class(kind).BUNDLED
    maui("train", samples / "corpus.jsonl", f"--{kind}", "none", "-o", tmp_path / "m")
    info = Tagger.load(tmp_path / "m").info()
    assert [other for other in TABLES if not info[other]] == [kind]
    assert "--output" in maui(kind, "build", "--help").out


def test_a_pickled_model_still_refers_to_the_bundled_tables(corpus, tmp_path):
    trained = Tagger.train(corpus, settings=Settings(head_start=False))
    trained.save(tmp_path / "before")
    pickled = pickle.dumps(trained)
    assert len(pickled) < 10**6
    pickle.loads(pickled).save(tmp_path / "after")
    assert (tmp_path / "after").read_bytes() == (tmp_path / "before").read_bytes()


def test_a_bundled_table_is_known_by_its_content(tmp_path):
    copy = WikipediaTable.load(shutil.copy(feature_file(WikipediaTable.BUNDLED), tmp_path / "copy"))
    assert copy.origin() == WikipediaTable.BUNDLED
    assert replace(copy, articles=1).origin() == "the model's own"


def test_a_table_of_the_wrong_or_of_no_kind_is_refused(corpus):
    with pytest.raises(MauiError, match="background table was given as the wikipedia"):
        Tagger.train(corpus, settings=Settings(wikipedia=BackgroundTable.load()))
    with pytest.raises(TypeError, match="no option wikipeda"):
        Settings(wikipeda=False)
    with pytest.raises(TypeError, match="must be a table"):
        Settings(background="mine.table")
    assert (Settings(wikipedia=False).wikipedia, Settings().background) == (False, True)
