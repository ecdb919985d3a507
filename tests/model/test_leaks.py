import zipfile
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest

from maui import Post, Settings, Tagger, cross_validate
from maui.corpus.training_set import TrainingSet
from maui.model.excerpts import Texts
from maui.model.training import Trainer
from maui.text.language import get_language
from maui.text.terms import terms_of

# In the text of paper01 alone, too long to be a candidate, absent, and known from other documents.
OTHER_TAGS = (
    "fluorescent reporters",
    "single yeast cells with the same genome",
    "zebra",
    "ecology",
)


def retagged(corpus, documents):
    posts = [p._replace(tags=OTHER_TAGS) if p.document in documents else p for p in corpus.posts]
    return replace(corpus, posts=posts)


def features_by_document(corpus):
    training_set = TrainingSet.read(corpus)
    words, by_opening = training_set.words, defaultdict(list)
    for documents, features in Trainer(training_set, Settings(), seed=0).held_out_features():
        values = np.column_stack([features[name] for name in features.families])
        for place, document in enumerate(documents):
            rows = features.candidates.document == place
            opening = tuple(words.take([document]).key[:3])
            by_opening[opening] += [features.candidates.key[rows].tolist(), values[rows].tobytes()]
    return by_opening


@pytest.mark.parametrize("with_copy", [False, True])
def test_a_training_documents_features_ignore_its_own_tags(corpus, with_copy):
    if with_copy:
        posts = [*corpus.posts, Post("copy", "a", ("yeast",)), Post("copy", "b", ("yeast",))]
        sources = {**corpus.sources, "copy": corpus.sources["paper01"]}
        corpus = replace(corpus, posts=posts, sources=sources)
    before = features_by_document(corpus)
    after = features_by_document(retagged(corpus, {"paper01", "copy"}))
    own = tuple(terms_of(["Noise in yeast"], get_language("en"))["words"][0])
    assert before[own] == after[own] != []
    assert before != after  # the other documents do see the change


def test_nor_do_those_of_its_opening(corpus):
    def of_opening(corpus):
        trainer = Trainer(TrainingSet.read(corpus), Settings(), seed=0)
        own = terms_of(["essential genes"], get_language("en"))["key"]
        batches = (features for _, features in trainer.held_out_features(Texts.OPENINGS))
        (features,) = [features for features in batches if own in features.candidates.key]
        return np.column_stack([features[name] for name in features.families]).tobytes()

    assert of_opening(corpus) == of_opening(retagged(corpus, {"paper01"}))


def test_a_test_folds_tags_cannot_change_its_predictions(corpus):
    folds = [corpus.documents[0::2], corpus.documents[1::2]]
    (before,) = cross_validate(corpus, folds=folds)
    (after,) = cross_validate(retagged(corpus, folds[0]), folds=folds)
    assert all(before.tags[document] == after.tags[document] for document in folds[0])
    assert any(before.tags[document] != after.tags[document] for document in folds[1])


@pytest.mark.parametrize("given_folds", [False, True])
def test_a_copy_is_never_trained_on_while_its_twin_is_tested(corpus, given_folds):
    posts = [*corpus.posts, Post("copy", "a", ("yeast",)), Post("copy", "b", ("yeast",))]
    corpus = replace(
        corpus, posts=posts, sources={**corpus.sources, "copy": corpus.sources["paper01"]}
    )
    folds = [corpus.documents[0::2], corpus.documents[1::2]] if given_folds else 2
    (before,) = cross_validate(corpus, folds=folds)
    (after,) = cross_validate(retagged(corpus, {"copy"}), folds=folds)
    assert before.tags["paper01"] == after.tags["paper01"]


def model_bytes(corpus, path):
    Tagger.train(corpus).save(path)
    with zipfile.ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist())).lower()


def test_a_model_holds_no_rare_name_and_no_id(corpus, tmp_path):
    def planted_in(*documents):
        sources = {d: f"Zqxwyvern. Zqxwyvern. {corpus.sources[d]}" for d in documents}
        return model_bytes(replace(corpus, sources=corpus.sources | sources), tmp_path / "model")

    hashed = terms_of(["Zqxwyvern"], get_language("en"))["key"].tobytes().lower()
    stored = planted_in("paper01")
    for secret in (b"zqxwyvern", hashed, b"paper01", b"tagger1", b"fluorescent"):
        assert secret not in stored
    assert hashed in planted_in("paper01", "paper02")  # the search can find what is there
