"""Tag the texts of simultaneous requests together.

Threads that tag side by side only fight over the interpreter, and a batch is quicker anyway.
"""

import threading
from collections.abc import Sequence
from concurrent.futures import Future

from maui.tagger import Tagger, Tags

_LONG = 500_000  # characters. Longer texts go by themselves, so that no others wait for them

Options = tuple[Tagger, int | None, float, bool]
Request = tuple[Sequence[str], Future[list[Tags]]]


class Batcher:
    """Whichever thread's turn it is tags for all those that wait with the same options."""

    def __init__(self) -> None:
        self._waiting: dict[Options, list[Request]] = {}
        self._queue_lock, self._turn = threading.Lock(), threading.Lock()

    def tag(
        self, tagger: Tagger, texts: Sequence[str], k: int | None, min_score: float, explain: bool
    ) -> list[Tags]:
        options, answer = (tagger, k, min_score, explain), Future[list[Tags]]()
        if sum(map(len, texts)) > _LONG:
            return tagger.tag_batch(texts, k, min_score, explain)
        with self._queue_lock:
            batch = self._waiting.setdefault(options, [])
            batch.append((texts, answer))
            leads = len(batch) == 1
        if leads:
            with self._turn:
                with self._queue_lock:
                    del self._waiting[options]
                _answer(batch, options)
        return answer.result()


def _answer(batch: list[Request], options: Options) -> None:
    tagger, k, min_score, explain = options
    try:
        joined = [text for texts, _ in batch for text in texts]
        results = iter(tagger.tag_batch(joined, k, min_score, explain))
    except Exception as error:  # every waiting thread must hear of it
        for _, answer in batch:
            answer.set_exception(error)
    else:
        for texts, answer in batch:
            answer.set_result([next(results) for _ in texts])
