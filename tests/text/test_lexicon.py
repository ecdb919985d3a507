import multiprocessing
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from maui.storage import archive, bundled
from maui.text import lexicon
from maui.text.language import COMMON_WORDS, get_language
from maui.text.lexicon import WORD, Lexicon, code_points

ENGLISH = get_language("en")


def described(own, words):
    text = f" {' '.join(words)} "
    blanks = (code_points(text) == ord(" ")).nonzero()[0]
    return own.describe(text, code_points(text), blanks[:-1] + 1, blanks[1:])


def made(words):
    return np.frombuffer(b"".join(map(ENGLISH.record, words)), WORD)


def made_up(seed, count):
    random = np.random.default_rng(seed)
    return ["".join(random.choice(list("abAé2"), size)) for size in random.integers(1, 6, count)]


def test_words_that_fight_over_slots_keep_their_own_records_in_every_thread(monkeypatch):
    monkeypatch.setattr(lexicon, "_SLOT_BITS", 6)
    crowded = Lexicon(ENGLISH.record)
    texts = [made_up(seed, 600) for seed in range(40)]
    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(lambda words: described(crowded, words), texts))
    assert all((own == made(words)).all() for own, words in zip(found, texts, strict=True))


@pytest.mark.parametrize("filler", [0, 200_000])
def test_a_word_is_made_once_wherever_it_stands_in_a_text_of_any_length(filler):
    asked = []
    own = Lexicon(lambda word: asked.append(word) or ENGLISH.record(word))
    own.remember("moss", made(["moss"]))
    described(own, ["peat", "moss", "peat"])
    words = ["moss"] * filler + ["peat"]
    assert described(own, words)[-1] == made(["peat"])[0]
    assert asked == ["peat"]


def test_the_bundled_records_are_those_that_would_be_made_now():
    with archive.reading(bundled.feature_file(COMMON_WORDS), "words") as common:
        words, records = common["words"].split("\n"), common["records"]
    assert (records == made(words)).all()
    assert (described(ENGLISH.lexicon, words) == records).all()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="workers are not forked here")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_worker_may_be_forked_while_a_thread_looks_up_words():
    inside = threading.Event()
    slow = Lexicon(lambda word: inside.set() or time.sleep(0.2) or ENGLISH.record(word))
    threading.Thread(target=described, args=(slow, ["peat"])).start()
    inside.wait()
    child = multiprocessing.get_context("fork").Process(target=described, args=(slow, ["peat"]))
    child.start()
    child.join(10)
    child.kill()
    assert child.exitcode == 0
