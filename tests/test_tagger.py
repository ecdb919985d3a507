import itertools
import socket

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from maui import Corpus, MauiError, Tagger
from maui.text.words import MAX_CHARACTERS


def labels(tags):
    return [tag.tag for tag in tags]


def in_text(tags):
    return [tag.tag for tag in tags if tag.spans]


@pytest.mark.parametrize(
    ("paper", "expected"),
    [
        ("yeast-networks", {"yeast", "noise"}),
        ("reward-learning", {"dopamine", "reinforcement learning"}),
        ("social-tagging", {"folksonomy"}),
    ],
)
def test_sample_papers(bundled, papers, paper, expected):
    tags = bundled.tag(papers[paper])
    assert len(tags) == 5
    assert expected <= set(labels(tags))


@pytest.mark.parametrize("model", ["tags", "keyphrases"])
def test_a_title_from_a_far_field(model):
    tags = Tagger.load(model).tag("The effect of minimum wages on employment in small towns", k=3)
    assert tags[0].tag == "minimum wages"


@pytest.mark.parametrize("model", ["tags", "keyphrases"])
@pytest.mark.parametrize(
    "text",
    [
        "Reading poetry and literature in Georgian England",
        "Steroids in viral pneumonia\n\nSteroids eased pneumonia in the patients of two wards.",
    ],
)
def test_a_shared_word_brings_in_no_tag_of_another_field(model, text):
    assert all(tag.spans for tag in Tagger.load(model).tag(text, k=10))


def test_without_k_only_tags_worth_giving_and_with_k_that_many(bundled):
    text = "Ballistocardiography: an idea worth revisiting"
    assert labels(bundled.tag(text)) == ["ballistocardiography"]
    assert len(bundled.tag(text, k=4)) == 4


@pytest.mark.parametrize(("text", "expected"), [("", []), ("the of and", []), ("yeast", ["yeast"])])
def test_tiny_texts(bundled, trained, text, expected):
    assert labels(bundled.tag(text)) == labels(trained.tag(text)) == expected


@pytest.mark.parametrize(
    ("text", "shown", "never"),
    [
        ("R&D on C++ and IL-2 binding", {"R&D", "C++", "IL-2"}, {"2 binding", "IL"}),
        ("We compare C++ with C#.", {"C++", "C#"}, {"C"}),
        ("Protein families. Protein families.", {"protein families"}, {"protein famili"}),
        ("Sequencing of DNA. We use sequencing and fMRI.", {"DNA", "fMRI", "sequencing"}, {"dna"}),
        ("Gene Flow Across Europe", {"gene flow", "Europe"}, {"Gene Flow"}),
        ("GENE FLOW AND DNA REPAIR", {"gene flow", "DNA repair"}, {"GENE FLOW"}),
        ("YIELD OF WINTER WHEAT AND ITS DNA", {"winter wheat", "DNA"}, {"yield OF winter wheat"}),
        (
            "Rift Valley fever kills. Rift Valley fever.",
            {"Rift Valley fever"},
            {"rift Valley fever"},
        ),
        ("We remove 2,6-dinitrotoluene here.", {"2,6-dinitrotoluene"}, {"6-dinitrotoluene"}),
        ("Making (2S,3R)-butanediol", {"(2S,3R)-butanediol"}, {"3R"}),
        ("Making bicyclo[2.2.2]octane", {"bicyclo[2.2.2]octane"}, {"octane"}),
        ("On simple C*-algebras", {"C*-algebras"}, {"simple C"}),
        ("Book Buying in Vietnam’s Cities", {"Vietnam"}, {"vietnam"}),
        ("Films of poly(vinyl alcohol) swell.", {"poly(vinyl alcohol)"}, {"poly(vinyl alcohol"}),
        ("Benzo[e]pyrene and iron(III) oxide", {"iron(III) oxide"}, {"pyrene", "III"}),
        ("The hidden Markov model is trained.", {"hidden Markov model"}, {"markov"}),
        ("The community debated communism.", {"community", "communism"}, set()),
        ("ﬁtness and gene\nflow", {"fitness", "gene flow"}, set()),
    ],
)
def test_tags_are_written_as_people_write_them(bundled, text, shown, never):
    tags = set(in_text(bundled.tag(text, k=50)))
    assert shown <= tags
    assert not never & tags


@pytest.mark.parametrize(
    ("text", "unwanted"),
    [
        (
            "Moss grows: see https://www.bog.org/peat or ask sphagna@fen.example.",
            "bog peat sphagna",
        ),
        (
            "Sleep of pilots\n\nThe sleep of pilots is short, and it is poor on flights.\n\n"
            "Der Schlaf der Piloten ist kurz, und er ist auf den langen Flügen nicht erholsam.",
            "schlaf piloten erholsam",
        ),
        ("Moss maps are at my-fen.ac.uk/peat and mire.de now.", "fen peat mire"),
        ("Moss grows in $\\mathbb{R}^3$.", "mathbb"),
        ("Moss grows.\n\nPalabras clave: musgo, turba, pantano", "musgo turba pantano"),
        ("Moss grows. " + "x" * 500, "xxx"),
    ],
)
def test_no_tag_comes_from_an_address_a_translation_or_an_endless_word(bundled, text, unwanted):
    tags = " ".join(labels(bundled.tag(text, k=50))).lower()
    assert tags
    assert not [word for word in unwanted.split() if word in tags]


def test_variants_are_one_tag(bundled):
    (tag,) = [tag for tag in bundled.tag("A network. Two networks.", k=50) if "network" in tag.tag]
    assert tag.spans == [(2, 9), (15, 23)]


def test_a_known_tag_does_not_replace_another_subject_of_its_stem():
    topics = ["party", "state", "worker", "revolution", "factory", "union"]
    frame = pd.DataFrame(
        {
            "text": [f"Communism and the {t}: a history of communism." for t in topics],
            "tag": "communism",
        }
    )
    tags = labels(
        Tagger.train(Corpus.from_frame(frame)).tag("A history of the community and the party.", 20)
    )
    assert "community" in tags
    assert "communism" not in tags


def test_similar_documents_and_rules_propose_absent_tags(trained, papers):
    absent = {tag.tag for tag in trained.tag(papers["reward-learning"], k=10) if not tag.spans}
    assert "neuroscience" in absent


@pytest.mark.parametrize("before", ["", "İ ", "ﬁ ", "😀 ", "\r\n\r\n", "\ud800 "])
def test_spans_index_the_text(bundled, before):
    text = f"{before}It binds DNA."
    (tag,) = [tag for tag in bundled.tag(text, k=20) if tag.tag == "DNA"]
    assert [text[start:end] for start, end in tag.spans] == ["DNA"]


WORDS = ["yeast", "gene", "Network", "networks", "DNA", "the", "of", "learning", "C++", "IL-2"]
WORDS += [".", ",", "\n", "\n\n", "İ", "42"]


@given(st.lists(st.lists(st.sampled_from(WORDS)).map(" ".join) | st.text(), max_size=7))
def test_a_batch_gives_the_answers_of_single_calls(bundled, texts):
    answers = list(bundled.tag_many(texts, k=8))
    assert answers == [bundled.tag(text, k=8) for text in texts]
    for tags in answers:
        scores = [tag.score for tag in tags]
        assert scores == sorted(scores, reverse=True)
        assert all(0 <= score <= 1 for score in scores)
        assert len(set(labels(tags))) == len(tags)


def test_more_tags_only_extend_the_list(bundled, papers):
    for text in papers.values():
        assert bundled.tag(text, k=30)[:5] == bundled.tag(text, k=5)
        assert len(bundled.tag(text, k=120)) == 120


def test_tag_many_is_lazy(bundled):
    assert labels(next(bundled.tag_many(itertools.repeat("yeast")))) == ["yeast"]


def test_min_score(bundled, papers):
    tags = bundled.tag(papers["yeast-networks"], k=10)
    assert bundled.tag(papers["yeast-networks"], k=10, min_score=tags[2].score) == tags[:3]


def test_wrong_arguments_are_named(bundled):
    with pytest.raises(TypeError, match="call tag"):
        bundled.tag_many("one text")
    with pytest.raises(TypeError, match="not bytes"):
        bundled.tag(b"yeast")
    with pytest.raises(MauiError, match="k is 0"):
        bundled.tag("yeast", k=0)
    with pytest.raises(MauiError, match="limit"):
        bundled.tag("a" * (MAX_CHARACTERS + 1))


def test_training_and_tagging_open_no_socket(monkeypatch, corpus):
    monkeypatch.delattr(socket, "socket")
    assert labels(Tagger.train(corpus).tag("yeast")) == ["yeast"]
