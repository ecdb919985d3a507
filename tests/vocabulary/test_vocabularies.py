import pytest

from maui import Corpus, MauiError, Post, Tagger, Vocabulary
from maui.vocabulary.concepts import Concept

TURTLE = """
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix : <http://example.org/> .
:1 skos:prefLabel "Fungi"@en, "Champignon"@fr ; skos:altLabel "yeast"@en, "yeast cell"@en .
:2 skos:prefLabel "Gene flow"@en-GB .
:3 skos:prefLabel "Old"@en ; <http://www.w3.org/2002/07/owl#deprecated> true .
"""
RDF = """<?xml version="1.0"?>
<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
  xmlns="http://www.w3.org/2004/02/skos/core#">
<Concept r:about="http://example.org/1"><prefLabel>Fungi</prefLabel>
<altLabel>yeast</altLabel></Concept>
<Concept r:about="http://example.org/2"><prefLabel xml:lang="en">Gene flow</prefLabel></Concept>
</r:RDF>"""
TSV = "<http://example.org/1>\tFungi\t1.1\n<http://example.org/1>\tyeast\n"
TSV += "<http://example.org/2>\tGene flow\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("v.ttl", TURTLE),
        ("v.rdf", RDF),
        ("v.tsv", TSV),
        ("v.csv", "uri,label\n" + TSV.replace("\t", ",")),
    ],
)
def test_alternative_labels_count_towards_the_preferred_one(bundled, write, name, content):
    tagger = bundled.restricted_to(Vocabulary.read(write(name, content)))
    tags = tagger.tag("Old yeasts, a fungus and gene flow")
    assert {tag.tag: (tag.uri, tag.spans) for tag in tags} == {
        "Fungi": ("http://example.org/1", [(4, 10), (14, 20)]),
        "Gene flow": ("http://example.org/2", [(25, 34)]),
    }


def test_a_plain_list(maui, write):
    vocabulary = write("v.txt", "Drosophila\n\ngene flow\n")
    run = maui(
        "tag", write("a.txt", "drosophila wings"), "--vocabulary", vocabulary, "--format", "jsonl"
    )
    assert [tag["tag"] for tag in run.rows()[0]["tags"]] == ["Drosophila"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("organisms", {"Organism"}),
        ("glass, glasses", {"Glass", "Glasses"}),
        ("glasses", {"Glasses"}),
        ("mercury", {"Mercury (planet)"}),
        ("vitamin A", {"Vitamin A"}),
        ("large scale structure of the universe", {"Large scale structure of the universe"}),
    ],
)
def test_concepts_stay_apart_and_whole(bundled, text, expected):
    concepts = ["Organization", "Organism", "Glass", "Glasses", "Mercury (planet)", "Vitamin A"]
    vocabulary = Vocabulary.of([*concepts, "Large scale structure of the universe"])
    assert {tag.tag for tag in bundled.restricted_to(vocabulary).tag(text)} == expected


def test_a_model_carries_its_vocabulary(maui, write, samples, tmp_path):
    others = "".join(
        f"<urn:x:{label}>\t{label}\n" for label in ("Noise", "Dopamine", "Neuroscience", "Networks")
    )
    vocabulary = write("v.tsv", TSV + others)
    run = maui("train", samples / "corpus.jsonl", "--vocabulary", vocabulary, "-o", tmp_path / "m")
    assert "that the vocabulary lacks: ecology" in run.err
    vocabulary.unlink()
    brain, _, yeast = maui(
        "tag", samples / "papers", "-m", tmp_path / "m", "--format", "jsonl", "--explain"
    ).rows()
    assert all(tag["uri"] for tag in brain["tags"] + yeast["tags"])
    assert "Fungi" in [tag["tag"] for tag in yeast["tags"]]
    assert {"Dopamine", "Neuroscience"} <= {tag["tag"] for tag in brain["tags"]}


def test_a_key_files_uri_counts_for_more_than_its_label(write, tmp_path):
    write("corpus/a.tsv", "<http://example.org/1>\tsienet\n<http://example.org/2>\n")
    corpus = Corpus.read(tmp_path / "corpus").restricted_to(Vocabulary.read(write("v.ttl", TURTLE)))
    assert corpus.posts[0].tags == ("Fungi", "Gene flow")


@pytest.mark.parametrize(
    ("name", "content", "language", "cause"),
    [
        ("v.txt", "\n", "en", "no concepts"),
        ("v.obo", "[Term]\nid: X:1\nname: moss\n", "en", "an OBO ontology"),
        ("v.csv", "uri,label_fi\nurn:x:1,sammal\n", "en", "only labels in fi"),
        ("v.ttl", TURTLE, "de", "only labels in en, fr"),
        ("v.ttl", TURTLE[:-30], "en", "not valid RDF"),
        ("v.tsv", "<urn:x:1>\tmoss\nfen\n", "en", "line 2: a label with no URI"),
    ],
)
def test_a_bad_vocabulary_is_refused(write, name, content, language, cause):
    with pytest.raises(MauiError, match=f"{name}.*{cause}"):
        Vocabulary.read(write(name, content), language=language)


def test_a_vocabulary_that_fits_no_tag_is_refused(corpus):
    with pytest.raises(MauiError, match="none of its tags"):
        Tagger.train(corpus.restricted_to(Vocabulary.of(["Zebra"])))


def test_blocked_tags_and_their_variants_make_room_for_others(maui, write, samples):
    paper = samples / "papers/yeast-networks.txt"
    (row,) = maui(
        "tag", paper, "--block", write("b.txt", "YEASTS\nnetworks\n"), "--format", "jsonl"
    ).rows()
    assert len(row["tags"]) == 5
    assert not {"yeast", "network"} & {tag["tag"] for tag in row["tags"]}


PREFIXES = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <urn:x:> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
"""


@pytest.mark.parametrize(
    ("name", "content", "language"),
    [
        (
            "v.csv",
            "uri,notation,label_fi,label_en\nurn:x:1,5,sammal,moss\nurn:x:2,,suo,fen\n",
            "en",
        ),
        ("v.txt", "moss\nfen\nSource: https://example.org/list\n", "en"),
        ("v.txt", "# see https://example.org/list\nmoss\nfen\n", "en"),
        ("v.tsv", "<urn:x:1>\tmoss\n<urn:x:2>\t\t57.2\n<urn:x:3>\tfen\n", "en"),
        ("v.csv", "URI,Notation,Label en\nurn:x:1,5,moss\nurn:x:2,7,fen\n", "en"),
        ("v.en", "1 moss\n2 fen\n", "en"),
        ("v.ttl", ':1 a skos:Concept; rdfs:label "moss" . :2 skos:prefLabel "fen" .', "en"),
        ("v.ttl", ':1 xl:prefLabel [xl:literalForm "moss"@en] . :2 skos:prefLabel "fen" .', "en"),
        ("v.ttl", ':1 skos:prefLabel "moss"@nb . :2 skos:prefLabel "fen"@nn .', "no"),
    ],
)
def test_every_label_is_read_and_nothing_else(write, name, content, language):
    path = write(name, PREFIXES + content if name == "v.ttl" else content)
    assert sorted(Vocabulary.read(path, language=language).concepts.labels) == ["fen", "moss"]


def test_links_are_read_in_either_direction(write):
    turtle = ':1 skos:prefLabel "plant"; skos:narrower :2 . :2 skos:prefLabel "moss" . '
    turtle += ':3 skos:prefLabel "fern"; skos:broader :1; skos:related :2 .'
    vocabulary = Vocabulary.read(write("v.ttl", PREFIXES + turtle))
    broader, related = (
        {
            tuple(vocabulary.concepts.labels[n] for n in pair)
            for pair in zip(*m.nonzero(), strict=True)
        }
        for m in (vocabulary.broader, vocabulary.related)
    )
    assert broader == {("moss", "plant"), ("fern", "plant")}
    assert related == {("moss", "fern"), ("fern", "moss")}


CRANES = Vocabulary.of(
    [
        Concept("cranes (machines)", "urn:x:1"),
        Concept("cranes (birds)", "urn:x:2", related=("urn:x:3",)),
        Concept("wetlands", "urn:x:3"),
        Concept("nests", "urn:x:4"),
    ]
)


@pytest.mark.parametrize(
    ("text", "meant"),
    [("Cranes and other birds", 2), ("Cranes of the wetlands", 2), ("Cranes", 1)],
)
def test_the_text_tells_homonyms_apart(bundled, text, meant):
    tags = bundled.restricted_to(CRANES).tag(text, 5)
    assert [tag.uri for tag in tags if "cranes" in tag.tag] == [f"urn:x:{meant}"]


def test_so_does_training():
    texts = {str(n): f"Cranes near nests, part {n}" for n in range(6)}
    corpus = Corpus([Post(name, "", ("cranes (birds)",)) for name in texts], texts)
    tags = Tagger.train(corpus.restricted_to(CRANES)).tag("Cranes")
    assert (tags[0].tag, tags[0].spans) == ("cranes (birds)", [(0, 6)])


def test_labels_come_in_any_language_of_the_vocabulary(maui, write):
    arguments = ["tag", write("a.txt", "Yeast and gene flow"), "--format", "jsonl", "-k", 2]
    arguments += ["--vocabulary", write("v.ttl", TURTLE), "--language"]
    (row,) = maui(*arguments, "fr").rows()
    assert {tag["tag"] for tag in row["tags"]} == {"Champignon", "Gene flow"}
    assert "only in en, fr" in maui(*arguments, "sv").err
