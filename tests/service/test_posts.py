import csv
import io
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from maui import Corpus, Library
from maui.service.app import create_app

YEAST = "Noise in the gene expression of yeast"
PEAT = "Carbon storage in boreal peatlands: Sphagnum moss and the water table"
BIBTEX = """% mine
@article{peat, title = {Carbon in peat bogs}, keywords = {soil}}
@article{bare, year = 2020}
@article{moss, title = {Moss growth in poor fens}, note = {keep {This}}}
"""


def start(db):
    return TestClient(create_app(["keyphrases"], db=db), "http://localhost/v1/")


@pytest.fixture
def client(tmp_path):
    return start(tmp_path / "db")


def save(client, text, user="ada", **fields):
    response = client.post("posts", json={"text": text, "user": user, **fields})
    assert response.status_code == 201, response.text
    return response.json()


def scores(client, text, user="ada"):
    answer = client.post("projects/keyphrases/tag", data={"text": text, "user": user}).json()
    return {tag["tag"]: tag["score"] for tag in answer["tags"]}


def upload(client, name, content, user="ada"):
    return client.post("papers", files={"file": (name, content)}, data={"user": user}).json()


def queue(client, user="ada"):
    return client.get("papers", params={"user": user}).json()


@pytest.mark.parametrize("seed", range(4))
def test_a_running_service_suggests_what_a_restarted_one_does(client, tmp_path, papers, seed):
    choose = random.Random(seed)
    paper = papers["yeast-networks"]
    texts = [YEAST, YEAST.replace(" ", "\n"), PEAT, paper, f"{paper} A copy.", "Yeast in peat"]
    tags = ["yeast", "Yeasts", "noise", "peat", "to-read", "lab notes", "gene expression"]
    users = ["", "ada", "bo"]

    def answers(service):
        completions = [service.get("tags", params={"user": user}).json() for user in users]
        return completions, [list(scores(service, t, u).items()) for t in texts for u in users]

    for step in range(1, 41):
        saved = client.get("posts").json()["posts"]
        if saved and choose.random() < 0.3:
            post = choose.choice(saved)
            client.delete(f"posts/{post['id']}", params={"user": post["user"]}).raise_for_status()
        else:
            lists = {n: choose.sample(tags, choose.randrange(3)) for n in ("added", "rejected")}
            save(client, choose.choice(texts), choose.choice(users), **lists)
        if step % 20 == 0:
            assert answers(client) == answers(start(tmp_path / "db"))


def test_what_is_taken_back_counts_no_more(client):
    save(client, YEAST, added=["lab notes"], rejected=["yeast"])
    save(client, YEAST, added=["budding"])
    assert "lab notes" not in scores(client, YEAST, "bo")
    assert "yeast" in scores(client, YEAST)


def test_a_rejection_holds_when_the_tag_is_used_elsewhere(client, maui, write, tmp_path):
    save(client, YEAST, rejected=["yeast"])
    options = [write("a.txt", YEAST), "--history", tmp_path / "db", "--user", "ada", "-k", 10]

    def offered():
        (row,) = maui("tag", *options, "--format", "jsonl").rows()
        return {*scores(client, YEAST), *(tag["tag"] for tag in row["tags"])}

    assert "yeast" not in offered()
    save(client, PEAT, added=["yeast"])
    assert "yeast" not in offered()


def test_one_post_leaves_an_unrelated_texts_scores_as_they_were(client):
    before = scores(client, PEAT, "")
    save(client, YEAST, "", added=["yeast", "noise"])
    after = scores(client, PEAT, "")
    assert list(after.values())[:5] == pytest.approx(list(before.values())[:5], abs=0.05)
    assert set(list(after)[:3]) == set(list(before)[:3])


def test_names_and_tags_are_each_users_own(client):
    save(client, YEAST, name="secret.pdf", added=["grant idea", "genes"])
    save(client, YEAST, "bo", name="mine.pdf", added=["genes"])
    assert [post["name"] for post in client.get("posts").json()["posts"]] == [
        "mine.pdf",
        "secret.pdf",
    ]
    assert "secret" not in client.get("posts.csv?user=bo").text
    assert client.get("tags?prefix=g&user=cy").json() == {"tags": ["genes"]}
    assert client.get("tags?prefix=g&user=ada").json() == {"tags": ["genes", "grant idea"]}


def test_a_removed_post_is_gone_with_its_text_once_nobody_has_it(client):
    before = scores(client, YEAST)
    document = save(client, YEAST, added=["old"])["id"]
    save(client, YEAST, added=["new"])
    save(client, YEAST, "bo", added=["theirs"])
    assert client.delete(f"posts/{document}?user=ada").status_code == 204
    assert client.delete(f"posts/{document}?user=ada").status_code == 404
    assert (queue(client)["papers"], client.get("posts.bib?user=ada").text) == ([], "")
    assert client.get(f"documents/{document}").status_code == 200
    client.delete(f"posts/{document}?user=bo")
    assert client.get(f"documents/{document}").status_code == 404
    assert scores(client, YEAST) == before


def test_exports_read_back_unchanged(client, write):
    title = r"50% of {C_3} plants & $ #1 ~ ^ \ in Åland"
    tags = ["1,25-dihydroxyvitamin D", "snake_case", "C#", "Models, Biological", "a}b"]
    save(client, YEAST, name="PMC1.pdf", added=tags)
    save(client, PEAT, title=title, added=["peat"])
    library = Library(write("a.bib", client.get("posts.bib").content))
    assert list(library.titles().values()) == [YEAST, title]
    assert list(library.keywords().values()) == [tags, ["peat"]]
    rows = csv.DictReader(io.StringIO(client.get("posts.csv").content.decode("utf-8-sig")))
    assert [row["title"] for row in rows] == [YEAST, title]
    assert list(Corpus.read(write("a.csv", client.get("posts.csv").content)).posts[0].tags) == tags


def test_a_library_is_queued_and_comes_back_with_the_reviewed_tags(client, write):
    assert upload(client, "my.bib", BIBTEX) == upload(client, "my.bib", BIBTEX)
    peat, bare, moss = queue(client)["papers"]
    assert (peat["title"], peat["keywords"], moss["name"]) == (
        "Carbon in peat bogs",
        "soil",
        "moss",
    )
    assert "no title" in bare["problem"]
    (library,) = queue(client)["libraries"]
    address = f"libraries/{library['number']}?user=ada"
    assert client.get(address).text == BIBTEX
    assert client.get(address.replace("ada", "bo")).status_code == 404

    save(client, peat["title"], accepted=["peat"], added=["Bogs_2"], rejected=["carbon"])
    copy = client.get(address).text
    entry = Library(write("copy.bib", copy)).entries["peat"]
    assert (entry.keywords, entry.accepted) == (["soil", "Bogs_2"], ["peat"])
    assert copy.endswith(BIBTEX[BIBTEX.index("@article{bare") :])

    upload(client, "b.txt", PEAT)
    assert client.delete(address).status_code == 204
    assert [paper["name"] for paper in queue(client)["papers"]] == ["peat", "b.txt"]
    assert client.get(f"documents/{moss['id']}").status_code == 404


def test_a_database_of_schema_1_is_migrated_whole_but_not_by_reading(tmp_path):
    stored = Path(__file__).parents[1] / "stored/schema-1.db"
    before = Corpus.read(db := Path(shutil.copy(stored, tmp_path)))
    assert db.read_bytes() == stored.read_bytes()
    with closing(sqlite3.connect(db)) as connection:
        (name,) = connection.execute("SELECT name FROM documents").fetchone()
    client = start(db)
    (paper,) = queue(client, "tagger1")["papers"]
    assert (paper["name"], paper["post"]["rejected"]) == (name, ["cell"])
    assert paper["title"]
    assert Corpus.read(db) == before
    assert queue(start(db), "tagger1")["papers"] == [paper]
