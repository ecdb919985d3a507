import json
import zipfile

import pandas as pd
import pytest

from maui import Corpus, MauiError, Settings, Tagger


@pytest.fixture
def saved(trained, tmp_path):
    trained.save(tmp_path / "model.maui")
    return tmp_path / "model.maui"


def rewrite(path, name, change):
    with zipfile.ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    members[name] = change(members[name])
    with zipfile.ZipFile(path, "w") as archive:
        for member, data in members.items():
            archive.writestr(member, data)


def test_a_saved_model_gives_the_same_tags(trained, saved, papers):
    assert list(Tagger.load(saved).tag_many(papers.values())) == list(
        trained.tag_many(papers.values())
    )


def test_a_seed_gives_the_same_file(corpus, saved, tmp_path):
    for seed in (0, 1):
        Tagger.train(corpus, seed=seed).save(tmp_path / "again.maui")
        assert ((tmp_path / "again.maui").read_bytes() == saved.read_bytes()) == (seed == 0)


def test_a_model_can_do_without_tables(corpus, papers, tmp_path):
    Tagger.train(corpus, settings=Settings(wikipedia=False, background=False)).save(tmp_path / "m")
    tagger = Tagger.load(tmp_path / "m")
    assert "link_probability" not in tagger.info()["features"]
    assert "yeast" in [tag.tag for tag in tagger.tag(papers["yeast-networks"])]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not a model",
        lambda data: data[: len(data) // 2],
        lambda data: data[:5000] + bytes(200) + data[5200:],
    ],
)
def test_a_damaged_model_is_refused(saved, damage):
    saved.write_bytes(damage(saved.read_bytes()))
    with pytest.raises(MauiError, match=r"model\.maui: damaged"):
        Tagger.load(saved)


def test_damaged_trees_are_refused(saved, capfd):
    rewrite(saved, "model/rankers/main/judge/text.txt", lambda text: text[: len(text) // 2])
    with pytest.raises(MauiError, match="damaged"):
        Tagger.load(saved)
    assert capfd.readouterr() == ("", "")


def test_trees_that_read_other_columns_are_refused(saved):
    rewrite(saved, "header.json", lambda data: data.replace(b'"word_number",', b'"tf",', 1))
    with pytest.raises(MauiError, match="damaged"):
        Tagger.load(saved)


def test_a_newer_model_is_refused(saved):
    rewrite(saved, "header.json", lambda data: json.dumps(json.loads(data) | {"format": 99}))
    with pytest.raises(MauiError, match=r"newer version.*Upgrade"):
        Tagger.load(saved)


def test_a_model_refuses_another_version_of_its_table(saved):
    rewrite(saved, "header.json", lambda data: data.replace(b'"sha256": "', b'"sha256": "0'))
    with pytest.raises(MauiError, match="another version"):
        Tagger.load(saved)


@pytest.mark.parametrize(
    ("text", "tag", "cause"),
    [
        ("yeast yeast", "physics", "no agreed tag occurs"),
        ("yeast", "yeast", "every candidate"),
        ("yeast", "to-read", "non-content"),
        ("...", "yeast", "no words"),
    ],
)
def test_training_names_why_it_cannot_learn(text, tag, cause):
    with pytest.raises(MauiError, match=cause):
        corpus = Corpus.from_frame(pd.DataFrame({"text": [text], "tag": [tag]}))
        Tagger.train(corpus, settings=Settings(background=False))


@pytest.mark.parametrize("size", [1, 2, 5])
def test_a_tiny_corpus_gives_sensible_tags(corpus, papers, size):
    tagger = Tagger.train(corpus.only(corpus.documents[:size]))
    assert "dopamine" in [tag.tag for tag in tagger.tag(papers["reward-learning"])]


def test_a_kind_of_table_that_is_not_known_yet_asks_for_an_upgrade(saved):
    rewrite(saved, "header.json", lambda data: data.replace(b'"wikipedia":', b'"wikidata":'))
    with pytest.raises(MauiError, match=r"newer version.*Upgrade"):
        Tagger.load(saved)
