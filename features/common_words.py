"""Make the records of common English words: python features/common_words.py PUBLIC_DATA OUTPUT"""

import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from maui import Corpus
from maui.storage import archive
from maui.text.language import get_language
from maui.text.lexicon import WORD
from maui.text.words import split_words

CORPORA = (
    *("author-keywords/abstracts.jsonl.gz", "author-keywords/papers.jsonl.gz"),
    *("citeulike180", "semeval2010/train"),
)
MOST_WORDS = 27_000


def words_in(text: str) -> Iterator[str]:
    words = split_words([text], get_language("en"))
    return (text[start:end] for start, end in zip(words.start, words.end, strict=True))


if __name__ == "__main__":
    data, output = map(Path, sys.argv[1:])
    texts = (text for name in CORPORA for _, text in Corpus.read(data / name).texts())
    documents = Counter(word for text in texts for word in set(words_in(text)))
    common = sorted(documents, key=lambda word: (-documents[word], word))[:MOST_WORDS]
    records = np.frombuffer(b"".join(map(get_language("en").record, common)), WORD)
    archive.write(output, "words", {"words": "\n".join(common), "records": records})
