"""Index a generated history of the 2009 challenge's size, and time suggestions from it."""

import resource
import statistics
import time

import numpy as np
from timing import DATA, use_one_core

from maui import Corpus, History, Post, Recommender, Tagger

POSTS, DOCUMENTS, USERS = 500_000, 400_000, 4000


def generated():
    """Real titles and tags, recombined. A few users make most of the posts."""
    real = Corpus.read(DATA / "background/citeulike.jsonl.gz")
    titles = [post for post in real.posts if post.document.startswith("a")]
    random = np.random.default_rng(0)
    pairs = random.integers(len(titles), size=(DOCUMENTS + 300, 2)).tolist()
    texts = [". ".join(real.sources[titles[n].document] for n in pair) for pair in pairs]
    users = (USERS * random.random(POSTS) ** 4).astype(int).tolist()
    posts = []
    for number, user in enumerate(users):
        document = number % DOCUMENTS
        tags = tuple(tag for n in pairs[document] for tag in titles[n].tags[number % 3 :][:2])
        posts.append(Post(str(document), f"user{user}", tags, str(number)))
    return Corpus(posts, {str(n): text for n, text in enumerate(texts[:DOCUMENTS])}), texts[
        DOCUMENTS:
    ]


if __name__ == "__main__":
    use_one_core()
    corpus, unseen = generated()
    start = time.perf_counter()
    history = History.of(corpus)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{'indexing 500,000 posts':44}{time.perf_counter() - start:7.1f} s {peak:6.0f} MB")

    recommender, times = Recommender(Tagger.load(), history), []
    for text, post in zip(unseen, corpus.posts, strict=False):
        start = time.perf_counter()
        recommender.suggest(text, user=post.user)
        times.append(1000 * (time.perf_counter() - start))
    median, slow = statistics.median(times[20:]), statistics.quantiles(times[20:], n=20)[-1]
    print(f"{'a suggestion from them':44}{median:7.1f} ms, 95% within {slow:.1f} ms")
