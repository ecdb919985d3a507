from dataclasses import replace

import numpy as np
import pytest

from maui import Corpus, Post, Settings, Tagger
from maui.corpus.training_set import TrainingSet
from maui.model import training
from maui.model.excerpts import Texts, plan


@pytest.mark.parametrize("rows_in_memory", [500, 10**6])
def test_each_document_is_learned_from_once_although_a_batch_is_empty(
    corpus, monkeypatch, rows_in_memory
):
    monkeypatch.setattr(training, "_ROWS_IN_MEMORY", rows_in_memory)
    few = corpus.only(corpus.documents[:7])
    posts = [Post("stop words", user, ("yeast",)) for user in "ab"]
    few = replace(few, posts=few.posts + posts, sources={**few.sources, "stop words": "of the"})
    for seed in range(3):
        data = training.Trainer(TrainingSet.read(few), Settings(), seed).data(Texts.ALL)
        seen = [n for batch in (*data.first, *data.rest()) for n in np.unique(batch.document)]
        assert len(seen) == len(set(seen)) == 7


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [
        ([8] * 2000, {"main": Texts.ALL}),
        ([200] * 50, {"main": Texts.ALL}),
        ([5000] * 50, {"main": Texts.ALL, "brief": Texts.OPENINGS}),
        ([200, 5000] * 1000, {"main": Texts.LONG, "brief": Texts.BRIEF, "title": Texts.TITLES}),
    ],
)
def test_each_length_of_text_gets_a_ranker_where_the_corpus_can_teach_one(sizes, expected):
    assert plan(np.array(sizes)) == expected


AUTHORS = {
    "Coral bleaching on tropical reefs\n\nOcean warming drives coral bleaching, we find.": (
        "coral bleaching",
        "ocean warming",
    ),
    "Graph coloring by simulated annealing\n\nWe solve graph coloring quickly.": (
        "graph coloring",
        "simulated annealing",
    ),
    "Monetary policy and house prices\n\nLoose monetary policy has raised house prices.": (
        "monetary policy",
        "house prices",
    ),
}


def authors_corpus():
    posts = [Post(str(n), "", tags) for n, tags in enumerate(AUTHORS.values())]
    return Corpus(posts, {str(n): text for n, text in enumerate(AUTHORS)})


def test_a_few_documents_start_from_what_the_bundled_model_knows(bundled, papers, tmp_path):
    def shared(tagger):
        lists = ([{tag.tag for tag in t.tag(text, 5)} for t in (tagger, bundled)] for text in texts)
        return sum(len(ours & theirs) for ours, theirs in lists)

    texts = list(papers.values())
    Tagger.train(authors_corpus()).save(tmp_path / "model")
    started = Tagger.load(tmp_path / "model")
    alone = Tagger.train(authors_corpus(), settings=Settings(head_start=False))
    assert (started.info()["head_start"], alone.info()["head_start"]) == (True, False)
    assert shared(started) >= 12 > shared(alone)
    assert all(tag.reasons for tag in started.tag(texts[0], explain=True))


def test_people_who_keep_to_their_own_tags_get_no_head_start():
    texts = {f"{n}{end}": f"{text} {end}" for n, text in enumerate(AUTHORS) for end in "BCDEFG"}
    posts = [Post(name, "", (f"shelf{name[0]}",)) for name in texts]
    tagger = Tagger.train(Corpus(posts, texts))
    assert not tagger.info()["head_start"]
    assert tagger.tag("Coral bleaching and warming")[0].tag == "shelf0"


def test_there_is_no_head_start_from_a_model_that_saw_the_documents(monkeypatch):
    from maui.model import head_start

    seen = Tagger.train(authors_corpus(), settings=Settings(head_start=False)).model
    knows = replace(head_start._bundled(), fingerprint_bands=seen.fingerprint_bands)
    monkeypatch.setattr(head_start, "_bundled", lambda: knows)
    assert not Tagger.train(authors_corpus()).info()["head_start"]
