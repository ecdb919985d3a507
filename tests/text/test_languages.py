import pandas as pd
import pytest

from maui import Corpus, MauiError, Tagger
from maui.text.language import NAMES, get_language
from maui.text.terms import terms_of

FRENCH = {
    "La qualité de l'eau dans les rivières est mesurée, car l’eau est rare.": "eau; rivière",
    "Les forêts de la région stockent du carbone dans le sol des forêts.": "forêt; carbone",
    "Le climat de la planète se réchauffe et le climat change pour tous.": "climat",
    "L'agriculture a besoin de l'eau et d'un sol qui est riche.": "agriculture; eau",
}


def french(**options):
    return Corpus.from_frame(pd.DataFrame(FRENCH.items(), columns=["text", "tags"]), **options)


@pytest.mark.parametrize("code", NAMES)
def test_every_language_has_a_stemmer_and_stop_words(code):
    language = get_language(code)
    assert get_language(NAMES[code]) is language
    assert len(language.stop_words) > 20
    assert language.match_key("Kalzium")


def test_french_variants_meet_and_subjects_stay_apart():
    keys = terms_of(["eau", "Eaux", "organisme", "organismes", "organe"], get_language("fr"))["key"]
    assert keys[0] == keys[1] != keys[2] == keys[3] != keys[4]


def test_elisions(tmp_path):
    Tagger.train(french(language="French")).save(tmp_path / "model")
    text = "L'eau du lac, et l’eau qu'il faut à l'agriculture."
    tags = {tag.tag: tag.spans for tag in Tagger.load(tmp_path / "model").tag(text, 20)}
    assert [text[start:end] for start, end in tags["eau"]] == ["eau", "eau"]
    assert not any(tag.lower().startswith(("l'", "l’", "qu")) for tag in tags)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (next(iter(FRENCH)), "--language fr"),
        ("Die Wirkung von Dünger auf den Boden und das Wasser ist nicht bekannt.", "--language de"),
        ("Влияние удобрений на почву и воду пока не изучено.", "Russian"),
        ("肥料对土壤和水的影响尚不清楚", "another script"),
    ],
)
def test_another_language_gets_advice_and_no_tags(bundled, maui, write, caplog, text, named):
    assert bundled.tag(text) == []
    assert named in caplog.text
    run = maui("tag", write("foreign.txt", text), write("good.txt", "yeast"))
    assert (run.code, "yeast" in run.out, "foreign.txt: seems to be in" in run.err) == (
        1,
        True,
        True,
    )


@pytest.mark.parametrize(
    "text",
    [
        "De novo protein design in vitro",
        "Van der Waals forces",
        "La Niña, El Niño, ocean heat",
        "α β γ subunits",
    ],
)
def test_borrowed_words_are_not_another_language(bundled, text):
    assert bundled.tag(text)


def test_training_in_the_wrong_language_is_refused():
    with pytest.raises(MauiError, match="Add --language fr"):
        Tagger.train(french())
    with pytest.raises(MauiError, match="not supported"):
        french(language="Klingon")
