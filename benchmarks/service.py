"""Eight clients send full papers to a service on loopback, for 30 seconds."""

import http.client
import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode, urlsplit

import psutil
from timing import DATA, serving

from maui import Corpus, Tagger

CLIENTS, SECONDS = 8, 30


def api_rate(papers):
    """After one round, since the service too sees each paper many times."""
    tagger = Tagger.load()
    list(tagger.tag_many(papers))
    start = time.perf_counter()
    list(tagger.tag_many(papers, k=10))
    return len(papers) / (time.perf_counter() - start)


def client(port, bodies, deadline):
    connection, statuses = http.client.HTTPConnection("127.0.0.1", port), []
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    for body in itertools.takewhile(
        lambda _: time.perf_counter() < deadline, itertools.cycle(bodies)
    ):
        connection.request("POST", "/v1/projects/keyphrases/suggest", body, form)
        (response := connection.getresponse()).read()
        statuses.append(response.status)
    return statuses


if __name__ == "__main__":
    papers = [text for _, text in Corpus.read(DATA / "semeval2010/train").texts()]
    bodies, alone = [urlencode({"text": text}) for text in papers], api_rate(papers)
    with serving() as (server, address), ThreadPoolExecutor(CLIENTS) as pool:
        port, deadline, memory = urlsplit(address).port, time.perf_counter() + SECONDS, []
        jobs = [pool.submit(client, port, bodies[n::CLIENTS], deadline) for n in range(CLIENTS)]
        for _ in range(3):
            time.sleep(SECONDS / 3)
            memory.append(f"{psutil.Process(server.pid).memory_info().rss / 2**20:.0f}")
    statuses = [status for job in jobs for status in job.result()]
    rate, errors = len(statuses) / SECONDS, sum(status != 200 for status in statuses)
    print(f"{'papers over HTTP, 8 clients':44}{rate:7.0f} /s, {rate / alone:.0%} of {alone:.0f} /s")
    print(f"{'':44}{errors:7} errors; {', '.join(memory)} MB at each third of the run")
