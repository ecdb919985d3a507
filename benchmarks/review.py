"""The review page's requests, with a library of 5,000 records that all have a post."""

import random
from statistics import median

import httpx
from timing import DATA, seconds, serving

from maui import Corpus

RECORDS = 5000


def main(client):
    abstracts = [text for _, text in Corpus.read(DATA / "inspec/train.jsonl").texts()]
    words, choose = [w for text in abstracts for w in text.split() if w.isalpha()], random.Random(0)
    records = [[" ".join(choose.sample(words, n)) for n in (10, 150)] for _ in range(RECORDS)]
    sheet = "title,abstract\n" + "".join(f"{title},{abstract}\n" for title, abstract in records)
    texts = ["\n\n".join(record) for record in records]

    def show(name, method, path, repeats=5, **options):
        def send():
            client.request(method, path, **options).raise_for_status()

        print(f"{name:28}{1000 * median(seconds(send) for _ in range(repeats)):7.0f} ms")

    show("add the library", "POST", "papers", 1, files={"file": ("a.csv", sheet)})
    examples = [
        {"text": text, "subjects": [{"label": word} for word in text.split()[:4]]}
        for text in texts[1:]
    ]
    show("learn all the others", "POST", "projects/keyphrases/learn", 1, json=examples)
    show("list the queue", "GET", "papers")
    show("suggest", "POST", "projects/keyphrases/tag", data={"text": texts[0]})
    show("complete a tag", "GET", "tags?prefix=s")
    show("save a paper", "POST", "posts", 1, json={"text": texts[0], "added": ["one"]})
    show("correct it", "POST", "posts", json={"text": texts[0], "added": ["two"]})
    show("export the library", "GET", "libraries/1")


if __name__ == "__main__":
    with (
        serving() as (_, address),
        httpx.Client(base_url=address, timeout=60, trust_env=False) as client,
    ):
        main(client)
