import pandas as pd
import pytest

from maui import (
    Corpus,
    MauiError,
    Post,
    Settings,
    Tagger,
    build_background,
)
from maui.text.words import split_words


def test_a_users_background_brings_its_tags_and_travels_in_the_model(corpus, tmp_path):
    topics = {"volcano lava magma": "geology", "violin sonata tempo": "music"}
    rows = [(f"{words} report{n}", tag) for n in range(8) for words, tag in topics.items()]
    table = build_background(Corpus.from_frame(pd.DataFrame(rows, columns=["text", "tag"])))
    assert sorted(table.tags.labels) == ["geology", "music"]
    Tagger.train(corpus, settings=Settings(background=table)).save(tmp_path / "model")
    tagger = Tagger.load(tmp_path / "model")
    words = split_words(["Lava from a volcano cools."], tagger.language)
    proposed = tagger.model.knowledge.describe(words).candidates.labels()
    assert ("geology" in proposed, "music" in proposed) == (True, False)


def test_a_background_needs_shared_tags():
    with pytest.raises(MauiError, match="too small"):
        build_background(Corpus([Post("a", "", ("yeast",))], {"a": "yeast"}))
