import json
import os
import shutil
import threading
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from maui import Corpus, Tagger
from maui.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

SAMPLES = Path(__file__).parent.parent / "data"


@pytest.fixture(scope="session")
def public_data():
    if not os.environ.get("MAUI_DATA"):
        pytest.skip("MAUI_DATA does not name a folder of the public corpora")
    return Path(os.environ["MAUI_DATA"])


@pytest.fixture(scope="session")
def samples():
    return SAMPLES


@pytest.fixture(scope="session")
def papers():
    return {path.stem: path.read_text("utf-8") for path in sorted(SAMPLES.glob("papers/*.txt"))}


@pytest.fixture(scope="session")
def corpus():
    return Corpus.read(SAMPLES / "corpus.jsonl")


@pytest.fixture(scope="session")
def bundled():
    return Tagger.load()


@pytest.fixture(scope="session")
def trained(corpus):
    return Tagger.train(corpus)


@pytest.fixture
def write(tmp_path):
    """Write text, bytes or JSON rows to a file below tmp_path."""

    def write(name, content):
        if isinstance(content, list):
            content = "".join(json.dumps(row) + "\n" for row in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


class Run(NamedTuple):
    code: int
    out: str
    err: str

    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def maui(capsys):
    """Run the command line."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Run(stopped.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def serve():
    """Start a server on loopback, and give its address."""
    servers = []

    def serve(handler, **options):
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, **options))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        servers.append(server)
        return f"http://127.0.0.1:{server.server_port}"

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()
