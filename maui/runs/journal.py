"""Keep a long run's results as they come, so that it can be resumed after Ctrl-C or a kill."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from maui.errors import MauiError
from maui.runs.batch import Tagged
from maui.support.messages import counted, log
from maui.tagger import Tag, Tags


class Journal:
    """A line for each finished document, below a line that says which job this is."""

    def __init__(self, output: Path, job: object, *, resume: bool) -> None:
        output = output.resolve()
        self.path = output.with_name(f".{output.name}.unfinished")
        self._header = json.dumps(job, default=str).encode() + b"\n"
        self.done: set[str] = set()
        self._whole_bytes = 0
        if not self.path.exists():
            return
        if not resume:
            log.warning(
                f"{output}: starting again. To finish an interrupted run instead, add --resume."
            )
            return
        with self.path.open("rb") as file:
            if (header := file.readline()).endswith(b"\n") and header != self._header:
                raise MauiError(
                    f"{output}: its interrupted run had other paths, options or another model. "
                    "Repeat that command with --resume, or leave --resume out to start again."
                )
            self._whole_bytes = len(header) * (header == self._header)
            for line in file:
                if line.endswith(b"\n"):  # a kill may have cut the last one short
                    self.done.add(json.loads(line)[0])
                    self._whole_bytes += len(line)
        log.info(f"Resuming after {counted(len(self.done), 'document')}.")

    def record(self, results: Iterable[Tagged]) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab") as file:
            file.truncate(self._whole_bytes)
            file.write(b"" if self._whole_bytes else self._header)
            for result in results:
                tags = [
                    [tag.tag, tag.score, tag.spans, tag.reasons, tag.uri] for tag in result.tags
                ]
                file.write(
                    json.dumps([result.id, result.source, result.tags.in_training, tags]).encode()
                    + b"\n"
                )
                file.flush()

    def __iter__(self) -> Iterator[Tagged]:
        with self.path.open("rb") as file:
            file.readline()
            for document, source, in_training, written in map(json.loads, file):
                tags = Tags(Tag(*fields) for fields in written)
                tags.in_training = in_training
                yield Tagged(document, source, tags)
