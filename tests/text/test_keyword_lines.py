import pytest

from maui import Corpus, Post
from maui.text.keyword_lines import mask_keywords


@pytest.mark.parametrize(
    "printed",
    [
        "Keywords: zebra, gene flow, drift",
        "KEY WORDS—zebra; gene\nflow; drift.",
        "Keywords\nZebra\nGene flow\n",
        "Index Terms: zebra,\nGene flow",
        "Mots-clés : zebra, gene flow",
    ],
)
def test_printed_keywords_are_masked_for_training_and_scoring(printed):
    text = f"Yeast grows.\n{printed}\n1. Introduction\nCells divide."
    ((_, masked),) = Corpus([Post("a", "", ("zebra",))], {"a": text}).texts()
    assert len(masked) == len(text)
    assert masked.split() == ["Yeast", "grows.", "1.", "Introduction", "Cells", "divide."]


def test_a_sentence_about_keywords_is_not_masked():
    text = "Keywords are useful, we think. Search by keywords: it is quick.\nKeyword extraction"
    assert mask_keywords(text) == text


def test_printed_keywords_help_when_tagging(bundled, papers):
    def score(line):
        text = papers["yeast-networks"].replace("Introduction", f"{line}\n\nIntroduction")
        return {tag.tag: tag.score for tag in bundled.tag(text, 30)}.get("flow cytometry", 0)

    assert score("Keywords: flow cytometry; noise") > 2 * score("See: flow cytometry; noise")


def test_the_label_of_printed_keywords_is_no_tag(bundled):
    tags = bundled.tag("Keywords: coral; bleaching\n\nCorals suffer from ocean warming.", 30)
    assert "keywords" not in [tag.tag.lower() for tag in tags]


def test_a_training_document_is_recognised_with_its_keywords(trained, corpus):
    assert trained.tag(corpus.sources["paper01"] + "\n\nKeywords: yeast, noise").in_training
