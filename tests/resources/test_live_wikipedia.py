"""The real wikipedia-api client, against a server on loopback that answers as MediaWiki does."""

import json
import time
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit

import pytest

from maui import LiveWikipedia, MauiError, Settings, Tagger, build_wikipedia_online
from maui.text.language import get_language
from maui.text.terms import TagList

NOW = {"Retry-After": "0"}
MAXLAG = (200, NOW, {"error": {"code": "maxlag", "info": "Waiting for a database server"}})


class MediaWiki(BaseHTTPRequestHandler):
    def __init__(self, *arguments, wiki):
        self.wiki = wiki
        super().__init__(*arguments)

    def do_GET(self):
        query = dict(parse_qsl(urlsplit(self.path).query))
        self.wiki.requests.append(query | {"agent": self.headers["User-Agent"]})
        planned = self.wiki.replies.pop(0) if self.wiki.replies else None
        status, headers, body = planned or (200, {}, self.answer(query))
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def answer(self, query):
        if query.get("list") == "search":
            hits = 300 if "linksto:" in query["srsearch"] else 996
            return {"batchcomplete": "", "query": {"search": [], "searchinfo": {"totalhits": hits}}}
        if query["titles"] != "yeasts":
            return {"query": {"pages": {"-1": {"ns": 0, "title": query["titles"], "missing": ""}}}}
        return {
            "query": {
                "redirects": [{"from": "Yeasts", "to": "Yeast"}],
                "pages": {"7": {"pageid": 7, "ns": 0, "title": "Yeast"}},
            }
        }

    def log_message(self, *arguments):
        pass


@pytest.fixture
def wiki(serve, tmp_path):
    class Wiki:
        def __init__(self):
            self.requests, self.replies = [], []
            self.api, self.cache = serve(MediaWiki, wiki=self) + "/w/api.php", tmp_path / "cache"

        def client(self, contact="tester@example.org"):
            return LiveWikipedia(contact, api=self.api, cache=self.cache, requests_a_minute=1e6)

        def searches(self):
            return [request["srsearch"] for request in self.requests if "srsearch" in request]

    return Wiki()


def test_lookup_follows_redirects_and_is_cached(wiki):
    counts = wiki.client().lookup("yeasts")
    assert (counts.containing, counts.linking, counts.target) == (996, 300, "Yeast")
    assert counts.link_probability == pytest.approx(0.3, abs=0.001)
    assert wiki.searches() == ['"yeasts"', '"yeasts" linksto:"Yeast"']
    assert all("tester@example.org" in request["agent"] for request in wiki.requests)
    assert wiki.client().lookup("yeasts") == counts
    assert len(wiki.requests) == 3


def test_a_phrase_cannot_act_as_an_operator(wiki):
    assert wiki.client().lookup('a" OR insource:/b*/ \\').linking == 0
    assert wiki.searches() == ['"a OR insource b"']


@pytest.mark.parametrize(
    "reply",
    [
        MAXLAG,
        (429, NOW, {}),
        (503, {"Retry-After": "Mon, 01 Jan 2001 00:00:00 GMT"}, {}),
        (200, NOW, {"warnings": "The search timed out", "query": {"searchinfo": {"totalhits": 1}}}),
    ],
)
def test_a_passing_failure_is_retried(wiki, reply):
    wiki.replies = [reply] * 2
    assert wiki.client().lookup("yeasts").containing == 996


def test_retry_after_is_obeyed(wiki, monkeypatch):
    monkeypatch.setattr(time, "sleep", (waits := []).append)
    wiki.replies = [(200, {"Retry-After": "17"}, MAXLAG[2])]
    wiki.client().lookup("yeasts")
    assert 17 in waits


@pytest.mark.parametrize(
    "replies",
    [
        [MAXLAG] * 6,
        [(200, {}, {"error": {"code": "badvalue", "info": "Unrecognized value"}})],
        [(200, {}, {"query": {"search": []}})],
        [(403, {}, {})],
    ],
)
def test_an_error_is_never_stored_as_a_count(wiki, replies):
    wiki.replies = list(replies)
    with pytest.raises(MauiError, match=r"127\.0\.0\.1"):
        wiki.client().lookup("yeasts")
    assert wiki.client().lookup("yeasts").containing == 996


def test_contact_details_are_required(wiki):
    with pytest.raises(MauiError, match="--contact"):
        wiki.client(contact="")


def test_a_build_resumes_and_its_table_trains(wiki, corpus):
    small = corpus.only(corpus.documents[:4])
    wiki.replies = [None] * 9 + [(403, {}, {})]
    with pytest.raises(MauiError, match="resume"):
        build_wikipedia_online(small, wiki.client(), candidates=5)
    table = build_wikipedia_online(small, wiki.client(), candidates=5)
    assert len(wiki.searches()) == len(set(wiki.searches())) == len(table.keys)
    assert '"fluorescent reporters"' not in wiki.searches()  # only one document holds it
    assert Tagger.train(small, settings=Settings(wikipedia=table)).tag("yeast")[0].tag == "yeast"

    # A tag's row would give away the document that it came from, so it is hidden until known.
    known, unknown = (TagList.collect([t], get_language("en"))[0] for t in ("proteomics", "yeast"))
    assert table.rows_of(known.terms["key"], known)[0] >= 0
    assert table.rows_of(known.terms["key"], unknown)[0] == -1


def test_the_command(maui, wiki):
    options = ["--contact", "tester@example.org", "--api", wiki.api, "--cache", wiki.cache]
    assert maui("wikipedia", "lookup", "yeasts", *options).code == 0
    assert not wiki.requests
    run = maui("wikipedia", "lookup", "yeasts", "--online", *options, "--format", "json")
    assert run.json()["linking"] == 300
