"""Consistency among 1,000 taggers on each of 20 documents."""

import random
import resource
import time

from maui import Corpus, Post, Predictions, consistency

if __name__ == "__main__":
    chance, tags = random.Random(0), [f"tag{n}" for n in range(400)]
    weights = [1 / (n + 1) for n in range(400)]
    posts = [
        Post(
            f"d{document}", f"u{user}", tuple(chance.choices(tags, weights, k=chance.randint(1, 9)))
        )
        for document in range(20)
        for user in range(1000)
    ]
    system = Predictions("commonest", {f"d{document}": tags[:5] for document in range(20)})
    start = time.process_time()
    consistency(Corpus(posts), predictions=system)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"1,000 taggers on 20 documents: {time.process_time() - start:.1f} s, {peak:.0f} MB")
