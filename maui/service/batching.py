"""Tag the texts of simultaneous requests together.

Threads that tag side by side only fight over the interpreter, and a batch is quicker anyway.
"""

import threading
from concurrent.futures import Future

from maui.tagger import Tagger, Tags
from maui.text.words import split_words

_LONG = 500_000  # characters. A longer text goes by itself, so that no other waits for it

Options = tuple[Tagger, int | None, float, bool]


class Batcher:
    """Whichever thread's turn it is tags for all those that wait with the same options."""

    def __init__(self) -> None:
        self._waiting: dict[Options, list[tuple[str, Future[Tags]]]] = {}
        self._queue_lock, self._turn = threading.Lock(), threading.Lock()

    def tag(
        self, tagger: Tagger, text: str, k: int | None, min_score: float, explain: bool
    ) -> Tags:
        options, answer = (tagger, k, min_score, explain), Future[Tags]()
        if len(text) > _LONG:
            _answer([(text, answer)], options)
            return answer.result()
        with self._queue_lock:
            batch = self._waiting.setdefault(options, [])
            batch.append((text, answer))
            leads = len(batch) == 1
        if leads:
            with self._turn:
                with self._queue_lock:
                    del self._waiting[options]
                _answer(batch, options)
        return answer.result()


def _answer(batch: list[tuple[str, Future[Tags]]], options: Options) -> None:
    (tagger, k, min_score, explain), texts = options, [text for text, _ in batch]
    try:
        results = tagger.tag_words(
            texts, split_words(texts, tagger.language), k, min_score, explain
        )
    except Exception as error:  # every waiting thread must hear of it
        for _, answer in batch:
            answer.set_exception(error)
    else:
        for (_, answer), tags in zip(batch, results, strict=True):
            answer.set_result(tags)
