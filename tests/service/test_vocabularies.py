import pytest
from starlette.testclient import TestClient

from maui import Vocabulary
from maui.service.app import create_app

LABELS = "uri,notation,label_en,label_fi\nurn:x:1,58.2,moss,sammal\nurn:x:2,,moraine,\n"


@pytest.fixture
def client(bundled, write, tmp_path):
    bundled.restricted_to(Vocabulary.read(write("bogs.csv", LABELS))).save(tmp_path / "p.maui")
    return TestClient(create_app([tmp_path / "p.maui"], db=tmp_path / "db"), "http://localhost/v1/")


def test_the_vocabulary_is_described(client):
    described = {"vocab_id": "bogs", "languages": ["en", "fi"], "size": 2, "loaded": True}
    assert client.get("vocabs").json() == {"vocabs": [described]}
    assert client.get("projects/p").json()["vocab"] == described


def test_labels_come_in_the_language_asked_for(client):
    def suggest(**fields):
        return client.post("projects/p/suggest", data={"text": "Moss grows"} | fields)

    (result,) = suggest(language="fi", limit=10**6).json()["results"]
    assert (result["uri"], result["label"], result["notation"]) == ("urn:x:1", "sammal", "58.2")
    assert suggest(language="sv").status_code == 400
    assert suggest(limit=0).json() == suggest(text="").json() == {"results": []}
    batch = {"documents": [{"text": "Moss grows", "metadata": {"title": "Moss"}}]}
    (answer,) = client.post("projects/p/suggest-batch?language=fi", json=batch).json()
    assert answer["results"] == [result]


def test_tags_are_completed_from_the_vocabulary_and_others_are_refused(client):
    assert client.get("tags?prefix=MO").json() == {"tags": ["moraine", "moss"]}
    assert client.post("posts", json={"text": "A", "added": ["Mosses"]}).json()["added"] == ["moss"]
    assert client.get("tags?prefix=mo").json() == {"tags": ["moss", "moraine"]}
    assert "no concept peat" in client.post("posts", json={"text": "A", "added": ["peat"]}).text
    example = {"text": "A", "subjects": [{"uri": "urn:x:9", "label": "peat"}]}
    assert client.post("projects/p/learn", json=[example]).status_code == 400
