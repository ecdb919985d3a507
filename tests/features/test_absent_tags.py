import random
from dataclasses import replace

import numpy as np
import pytest

from maui import Corpus, MauiError, Post, Settings, Tagger, Vocabulary
from maui.features import meaning
from maui.features.neighbours import Neighbours
from maui.features.word_rules import WordRules
from maui.text.terms import terms_of
from maui.vocabulary.concepts import Concept

WORDS = {
    "seafaring": "keel mast rudder anchor harbour sailor",
    "pastry cooking": "dough oven butter flour icing crust",
    "astronomy": "comet nebula orbit quasar eclipse planet",
    "knitwear": "yarn needle stitch sleeve cardigan purl",
}
FILLERS = ["guide", "handbook", "story", "notes", "essays", "basics", "lessons", "views"]


def catalogue(size):
    chance, posts, texts = random.Random(0), [], {}
    for n in range(size):
        subject = chance.choice(list(WORDS))
        first, second = chance.sample(WORDS[subject].split(), 2)
        texts[str(n)] = f"The {first} and the {second}: {chance.choice(FILLERS)} {n}"
        posts.append(Post(str(n), "", (subject,)))
    return Corpus(posts, texts)


def family(tagger, kind):
    return next(found for found in tagger.model.knowledge.learned if isinstance(found, kind))


@pytest.mark.parametrize("vocabulary", [None, Vocabulary.of([*WORDS, "comets"])])
def test_tags_that_no_text_states_are_learned_from_words(vocabulary, tmp_path):
    corpus = catalogue(200).restricted_to(vocabulary) if vocabulary else catalogue(200)
    Tagger.train(corpus, settings=Settings(background=False)).save(tmp_path / "model")
    tagger = Tagger.load(tmp_path / "model")
    best = tagger.tag("A rudder for every sailor", explain=True)[0]
    assert (best.tag, best.reasons[0]) == ("seafaring", "not in the text")
    assert "“rudder”" in best.reasons[1]
    assert {tag.tag for tag in tagger.tag("Yarn, dough and a comet", k=10)} >= WORDS.keys() - {
        "seafaring"
    }


def test_the_number_of_absent_candidates_follows_the_corpus(trained):
    absent = Tagger.train(catalogue(40))
    assert family(absent, WordRules).proposals == 15 > family(trained, WordRules).proposals


def test_vectors_alone_find_a_texts_subject(monkeypatch):
    monkeypatch.setattr(meaning, "_FEWEST_DOCUMENTS", 100)
    tagger = Tagger.train(catalogue(300), settings=Settings(background=False))
    for subject, words in WORDS.items():
        text = " and ".join([*words.split()[:3], *FILLERS[:2]])
        features = tagger.model.knowledge.describe(meaning.split_words([text], tagger.language))
        assert features.candidates.labels()[np.nanargmax(features["nearness"])] == subject


def test_nothing_links_one_persons_tags_with_one_documents_words(trained):
    corpus = catalogue(60)
    posts = [*corpus.posts, Post("secret", "", ("divorce",))]
    sources = {**corpus.sources, "secret": "The keel and the dough"}
    tagger = Tagger.train(replace(corpus, posts=posts, sources=sources))
    tags = tagger.model.knowledge.tags
    secret, common = tags.rows_of(terms_of(["divorce", "astronomy"], tagger.language)["key"])
    rules = family(tagger, WordRules).support
    assert rules[:, [secret]].nnz == 0 < rules[:, [common]].nnz
    assert rules.data.min() == 2
    assert family(tagger, Neighbours).shares.shape[0] == 0
    assert family(trained, Neighbours).shares.shape[0] == 24  # several people tagged each


@pytest.mark.parametrize("kind", ["label_words", "hierarchy"])
def test_a_vocabulary_proposes_concepts_that_training_never_saw(kind):
    fruits = [f"{a}{b}o" for a in ("pa", "ki", "lu") for b in "mnrt"]
    concepts = [Concept(f, f"urn:{f}", broader=(f"urn:{f}s",)) for f in fruits]
    wholes = {f: f"growing of {f} trees" if kind == "label_words" else f"kind{f}" for f in fruits}
    concepts += [Concept(wholes[f], f"urn:{f}s") for f in fruits]
    corpus = Corpus(
        [Post(f, "", (wholes[f],)) for f in fruits[1:]], {f: f"On the {f}" for f in fruits[1:]}
    ).restricted_to(Vocabulary.of(concepts))
    other = {"label_words": "hierarchy", "hierarchy": "label_words"}[kind]

    def tags(*without):
        tagger = Tagger.train(corpus, settings=Settings(without=without, head_start=False))
        return [tag.tag for tag in tagger.tag("On the pamo", 2)]

    assert wholes["pamo"] in tags(other)
    with pytest.raises(MauiError, match="no agreed tag occurs"):
        tags(other, kind)
