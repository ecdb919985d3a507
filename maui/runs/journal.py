"""Keep a long run's results as they come, so that it can be resumed after Ctrl-C or a kill."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from maui.errors import MauiError
from maui.runs.batch import Tagged
from maui.support.messages import counted, log
from maui.tagger import Tag, Tags


class Journal:
    """A line for each finished document, below a line that says how they were tagged.

    A line belongs to a content and not to an id, so the input may change in any way meanwhile.
    """

    def __init__(self, output: Path, options: object, *, resume: bool) -> None:
        output = output.resolve()
        self.path = output.with_name(f".{output.name}.unfinished")
        self._header = json.dumps(options, default=str).encode() + b"\n"
        self.known: dict[str, int] = {}  # where the line for each digest starts
        self._results: list[tuple[str, str, str, int]] = []  # ids, sources, titles and lines
        self._whole_bytes = 0
        if self.path.exists() and resume:
            self._read(output)
        elif self.path.exists():
            log.warning(f"{output}: starting again. To finish an interrupted run, add --resume.")

    def _read(self, output: Path) -> None:
        with self.path.open("rb") as file:
            if not (header := file.readline()).endswith(b"\n"):
                return
            if header != self._header:
                raise MauiError(
                    f"{output}: its interrupted run had other options, model or history. "
                    "Repeat that command with --resume, or leave --resume out to start again."
                )
            self._whole_bytes = len(header)
            for line in file:
                if line.endswith(b"\n"):  # a kill may have cut the last one short
                    self.known[json.loads(line)[0]] = self._whole_bytes
                    self._whole_bytes += len(line)
        self.known.pop("", None)
        log.info(f"Resuming after {counted(len(self.known), 'document')}.")

    def record(self, results: Iterable[Tagged]) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab") as file:
            file.truncate(self._whole_bytes)
            end = self._whole_bytes or file.write(self._header)
            for result in results:
                line_at = self.known.get(result.digest, end)
                self._results.append((result.id, result.source, result.title, line_at))
                if result.digest not in self.known:
                    tags = [[t.tag, t.score, t.spans, t.reasons, t.uri] for t in result.tags]
                    line = json.dumps([result.digest, vars(result.tags), tags])
                    end += file.write(line.encode() + b"\n")
                    file.flush()

    def __iter__(self) -> Iterator[Tagged]:
        with self.path.open("rb") as file:
            for document, source, title, start in self._results:
                file.seek(start)
                _, marks, written = json.loads(file.readline())
                tags = Tags(Tag(*fields) for fields in written)
                vars(tags).update(marks)
                yield Tagged(document, source, tags, title=title)
