"""The words of a whole corpus, kept in a temporary file and not in memory."""

import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from maui.support.arrays import Array
from maui.text.words import Words, batches

_RECORD = np.dtype(
    [
        *(("key", "u8"), ("stem", "u8"), ("start", "i4"), ("end", "i4")),
        *(("traits", "u2"), ("letters", "u1"), ("ending", "u1"), ("initial", "u1"), ("gap", "u1")),
    ]
)


@dataclass(frozen=True)
class WordStore:
    records: Array  # a row per word, mapped from the file
    offsets: Array  # a row per document
    sizes: Array

    @classmethod
    def of(cls, parts: Iterable[Words]) -> "WordStore":
        sizes = [np.zeros(0, np.int64)]
        with tempfile.TemporaryFile() as file:
            for words in parts:
                columns = [getattr(words, name) for name in _RECORD.names or ()]
                file.write(np.rec.fromarrays(columns, dtype=_RECORD).tobytes())
                sizes.append(words.sizes)
            file.flush()
            records = (
                np.asarray(np.memmap(file, _RECORD, "r")) if file.tell() else np.zeros(0, _RECORD)
            )
        joined = np.concatenate(sizes)
        return cls(records, joined.cumsum() - joined, joined)

    def only(self, documents: Array) -> "WordStore":
        return replace(self, offsets=self.offsets[documents], sizes=self.sizes[documents])

    def batches(self, documents: Array | None = None) -> Iterator[Array]:
        """These documents' numbers, or all, in groups of a size to work on at once."""
        rows = range(len(self.sizes)) if documents is None else documents
        characters_per_word = 6
        return map(np.array, batches(rows, lambda row: characters_per_word * int(self.sizes[row])))

    def take(self, documents: Array) -> Words:
        """These documents' words, read into memory."""
        starts, sizes = self.offsets[documents], self.sizes[documents]
        parts = [
            self.records[start : start + size].data
            for start, size in zip(starts, sizes, strict=True)
        ]
        records = np.frombuffer(b"".join(parts), _RECORD)
        return Words(sizes, **{name: records[name].copy() for name in _RECORD.names or ()})
