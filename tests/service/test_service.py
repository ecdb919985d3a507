import contextlib
import http.client
import json
import mimetypes
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from annif_client import AnnifClient
from servers import running
from starlette.testclient import TestClient

from maui import Corpus, Library, MauiError, consistency
from maui.corpus.database import Database
from maui.documents import pdf
from maui.service.app import create_app
from maui.service.guard import MAX_BODY_BYTES

from pdfs import as_pdf

YEAST = "Noise in the gene expression of yeast"
HALF_A_CHARACTER = {"text": "a", "document_id": "\ud800"}


def raw(body):
    return {"content": json.dumps(body), "headers": {"Content-Type": "application/json"}}


def learning(uri):
    return raw([{"text": "a", "subjects": [{"uri": uri}]}])


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with running(tmp_path_factory.mktemp("service") / "maui.db") as (_, client):
        yield client


def test_annifs_own_client(client):
    annif = AnnifClient(api_base=f"{client.base_url}/v1/")
    assert annif.api_info["title"] == "Maui"
    assert [project["project_id"] for project in annif.projects] == ["keyphrases", "tags"]
    assert annif.get_project("tags")["is_trained"]
    with pytest.raises(ValueError, match="not found"):
        annif.get_project("none")

    results = annif.suggest("tags", YEAST, limit=3)
    assert len(results) == 3
    assert {"uri": "urn:maui:tag:yeast", "label": "yeast", "notation": None}.items() <= next(
        result for result in results if result["label"] == "yeast"
    ).items()
    assert annif.suggest("tags", YEAST, threshold=results[0]["score"]) == results[:1]
    batch = annif.suggest_batch(
        "tags", [{"text": YEAST, "document_id": "a"}, {"text": ""}], limit=3
    )
    assert batch == [{"results": results, "document_id": "a"}, {"results": [], "document_id": None}]

    subjects = [
        {"uri": "http://example.org/1", "label": "Lab notes"},
        {"uri": "urn:maui:tag:my%20own"},
    ]
    assert annif.learn("tags", [{"text": YEAST, "subjects": subjects}]).status_code == 204
    assert {result["label"] for result in annif.suggest("tags", YEAST, limit=2)} == {
        "Lab notes",
        "my own",
    }
    assert annif.suggest("tags", "yeast " * 400_000)


@pytest.mark.parametrize(
    ("path", "options", "status", "cause"),
    [
        ("projects/tags/suggest", {"data": {"limit": 1}}, 400, "text"),
        ("projects/tags/suggest", {"data": {"text": "a", "limit": -1}}, 400, "limit"),
        ("projects/tags/suggest-batch", {"json": {"documents": [{"text": "a"}] * 33}}, 400, "32"),
        (
            "projects/tags/learn",
            {"json": [{"text": "a", "subjects": [{"uri": "x"}]}]},
            400,
            "label",
        ),
        (
            "projects/tags/tag",
            {"files": {"file": ("a.pdf", b"%PDF-1.4\n")}},
            400,
            "a.pdf: the PDF is truncated",
        ),
        (
            "posts",
            {"content": b'{"text": "\\ud800"}', "headers": {"Content-Type": "application/json"}},
            400,
            "text",
        ),
        ("posts", {"json": {"text": "a", "tags": ["b"]}}, 400, "tags"),
        ("posts", raw({"text": "a", "\ud800": 1}), 400, "body"),
        ("projects/tags/suggest-batch", raw({"documents": [HALF_A_CHARACTER]}), 400, "document_id"),
        ("projects/tags/learn", learning("urn:maui:tag:" + "a" * 501), 400, "label"),
        ("projects/tags/learn", learning("urn:maui:tag:" + "%20" * 10**5), 400, "uri"),
        ("projects/tags/learn", learning("urn:maui:tag:\ud800"), 400, "uri"),
        ("projects/tags/tag", {"files": {"file": ("a.bib", b"@misc{a}")}}, 400, "/v1/papers"),
        ("papers", {"files": {"file": ("a.json", rb'[{"title": "\ud800"}]')}}, 400, "surrogate"),
        ("nothing", {}, 404, "Not Found"),
        ("posts", {"json": {"text": "a"}, "headers": {"Host": "site.example"}}, 403, "localhost"),
        (
            "posts",
            {"json": {"text": "a"}, "headers": {"Origin": "http://127.0.0.1:1"}},
            403,
            "other sites",
        ),
        ("posts", {"json": {"text": "a"}, "headers": {"Origin": "null"}}, 403, "other sites"),
        (
            "posts",
            {"json": {"text": "a"}, "headers": {"Sec-Fetch-Site": "cross-site"}},
            403,
            "other sites",
        ),
    ],
)
def test_errors_are_problems(client, path, options, status, cause):
    response = client.post(f"/v1/{path}", **options)
    assert (response.status_code, response.headers["content-type"]) == (
        status,
        "application/problem+json",
    )
    assert cause in response.json()["detail"]
    route = f"/v1/{path}".replace("/tags/", "/{project_id}/")
    if described := client.get("/openapi.json").json()["paths"].get(route):
        assert "application/problem+json" in described["post"]["responses"][str(status)]["content"]
        assert "422" not in described["post"]["responses"]


def test_scripts_are_javascript_whatever_the_machine_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    client = TestClient(create_app(["tags"], db=tmp_path / "db"), "http://localhost")
    assert client.get("/static/review.js").headers["content-type"].startswith("text/javascript")


def test_simultaneous_requests_each_get_their_own_answer(client, corpus):
    def suggest(text):
        return client.post(
            "/v1/projects/tags/suggest",
            data={"text": text, "user": "new", "limit": 3 + len(text) % 2},
        ).json()

    with ThreadPoolExecutor(12) as pool:
        assert list(pool.map(suggest, corpus.sources.values())) == list(
            map(suggest, corpus.sources.values())
        )


def test_a_large_body_is_refused_before_it_is_sent(client):
    with contextlib.closing(
        http.client.HTTPConnection("127.0.0.1", client.base_url.port)
    ) as connection:
        connection.request("POST", "/v1/posts", headers={"Content-Length": MAX_BODY_BYTES + 1})
        assert connection.getresponse().status == 413


def test_so_is_one_that_does_not_state_its_length(client):
    chunks = (bytes(10**6) for _ in range(MAX_BODY_BYTES // 10**6 + 1))
    assert (
        client.post(
            "/v1/posts", content=chunks, headers={"Content-Type": "application/json"}
        ).status_code
        == 413
    )


def test_a_pdf_waits_for_pdfium_while_other_requests_go_on(tmp_path):
    upload = {"file": ("a.pdf", as_pdf("Noise in yeast cells", ["Yeast grows."]))}
    app = TestClient(create_app(["tags"], db=tmp_path / "db"), "http://localhost")
    with app as client, ThreadPoolExecutor(50) as pool:
        with pdf._PDFIUM:  # as a slow PDF would hold it
            uploads = [
                pool.submit(client.post, "/v1/projects/tags/tag", files=upload) for _ in range(50)
            ]
            assert client.post("/v1/projects/tags/suggest", data={"text": YEAST}).json()["results"]
            assert not any(waiting.done() for waiting in uploads)
        assert {finished.result().status_code for finished in uploads} == {200}


def test_a_token(maui, tmp_path):
    run = maui("serve", "--host", "0.0.0.0", "--db", tmp_path / "db")
    assert (run.code, "MAUI_TOKEN" in run.err) == (1, True)
    with running(tmp_path / "db", "--token", "secret", "-m", "keyphrases") as (_, client):
        assert (
            client.get("/v1/posts").status_code
            == client.get("/", auth=("a", "b")).status_code
            == 401
        )
        assert client.get("/", auth=("anyone", "secret")).status_code == 200
        assert {"bearer": []} in client.get("/openapi.json", auth=("", "secret")).json()["security"]
        projects = client.get("/v1/projects", headers={"Authorization": "Bearer secret"}).json()
        assert [project["project_id"] for project in projects["projects"]] == ["keyphrases"]


def test_saved_posts_are_history_a_corpus_and_an_export(tmp_path, write):
    def labels(user):
        answer = client.post("/v1/projects/tags/tag", data={"text": YEAST, "user": user}).json()
        return [tag["tag"] for tag in answer["tags"]]

    with running(db := tmp_path / "maui.db") as (_, client):
        assert "noise" in labels("ada")
        for user, own in [("ada", ["old"]), ("ada", ["=1+1", "to-read"]), ("bo", ["=1+1"])]:
            post = {
                "text": YEAST,
                "name": "=a}",
                "user": user,
                "added": own,
                "accepted": ["yeast"],
                "rejected": ["noise"],
            }
            assert client.post("/v1/posts", json=post).status_code == 201
        assert set(labels("ada")[:3]) == {"=1+1", "to-read", "yeast"}
        assert "noise" not in labels("ada")
        assert "to-read" not in labels("bo") + client.get("/v1/tags?user=bo").json()["tags"]
        assert client.get("/v1/tags?prefix=TO&user=ada").json() == {"tags": ["to-read"]}
        table, library = (
            write(f"a.{kind}", client.get(f"/v1/posts.{kind}").content) for kind in ("csv", "bib")
        )

    corpus = Corpus.read(db)
    assert [(post.user, post.tags) for post in corpus.posts] == [
        ("ada", ("yeast", "=1+1", "to-read")),
        ("bo", ("yeast", "=1+1")),
    ]
    # Both accepted "yeast", which is no sign that they agree.
    assert consistency(corpus, model="tags")["humans"][0] == pytest.approx(100 * 2 / 3)
    assert ",'=a}," in table.read_text("utf-8")
    assert Corpus.read(table).posts == [post._replace(rejected=()) for post in corpus.posts]
    assert list(Library(library).keywords().values()) == [["=1+1", "to-read"], ["=1+1"]]
    assert [post.suggested for post in Corpus.read(library).posts] == [("yeast",), ("yeast",)]


@pytest.mark.parametrize(
    ("pragma", "cause"),
    [("user_version = 99", "newer version"), ("application_id = 1", "another program")],
)
def test_a_database_that_is_not_ours_is_refused(tmp_path, pragma, cause):
    with contextlib.closing(sqlite3.connect(Database(tmp_path / "db").path)) as connection:
        connection.execute(f"PRAGMA {pragma}")
    with pytest.raises(MauiError, match=cause):
        Corpus.read(tmp_path / "db")


def test_no_acknowledged_post_is_lost_to_a_kill(tmp_path):
    acknowledged, halfway = [], threading.Event()

    def save(number):
        with contextlib.suppress(httpx.TransportError):
            post = {"text": f"paper {number}", "added": [f"tag{number}", "all"]}
            client.post("/v1/posts", json=post).raise_for_status()
            acknowledged.append(f"tag{number}")
        if len(acknowledged) >= 400:
            halfway.set()

    with running(tmp_path / "db") as (server, client), ThreadPoolExecutor(64) as pool:
        saves = pool.map(save, range(1000))
        assert halfway.wait(120)
        server.kill()
        list(saves)
    posts = Corpus.read(tmp_path / "db").posts
    assert 400 <= len(acknowledged) < 1000
    assert set(acknowledged) <= {post.tags[0] for post in posts}
    assert all(len(post.tags) == 2 for post in posts)
