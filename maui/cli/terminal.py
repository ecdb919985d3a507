"""Messages and progress on standard error."""

import io
import logging
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from maui.support.messages import log, printable, progress_listener

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID


def complain(message: str) -> None:
    print(f"Error: {printable(message)}", file=sys.stderr)


class _Notes(logging.Handler):
    """Warnings of one kind wait for the end, and then appear as one."""

    def __init__(self) -> None:
        super().__init__()
        self._first: dict[str, str] = {}
        self._counts: Counter[str] = Counter()

    def emit(self, record: logging.LogRecord) -> None:
        if kind := getattr(record, "kind", None):
            self._first.setdefault(kind, record.getMessage())
            self._counts[kind] += 1
        else:
            print(printable(record.getMessage()), file=sys.stderr)

    def summarise(self) -> None:
        for kind, message in self._first.items():
            more = self._counts[kind] - 1
            print(printable(message) + f" ({more:,} more like it.)" * (more > 0), file=sys.stderr)


class _Bars:
    """A bar for the outermost task, from its first step to its last."""

    def __init__(self) -> None:
        self._task: str | None = None
        self._bar: tuple[Progress, TaskID] | None = None

    def __call__(self, task: str, done: int, total: int) -> None:
        self._task = self._task or task
        if task != self._task:
            return
        if done >= total:
            self.close()
        elif total > 1:
            bars, bar = self._bar = self._bar or self._open(task, total)
            bars.update(bar, completed=done)

    def close(self) -> None:
        if self._bar:
            self._bar[0].stop()
        self._task = self._bar = None

    @staticmethod
    def _open(task: str, total: int) -> "tuple[Progress, TaskID]":
        from rich.console import Console
        from rich.progress import Progress

        # Results may pass through the bar's console only if they go to the terminal anyway.
        bars = Progress(
            console=Console(stderr=True, soft_wrap=True),
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
        )
        bars.start()
        return bars, bars.add_task(task, total=total)


@contextmanager
def reporting() -> Iterator[None]:
    """Show the library's notes, and on a terminal its progress."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    with ExitStack() as undo:
        log.addHandler(notes := _Notes())
        undo.callback(notes.summarise)
        undo.callback(log.removeHandler, notes)
        undo.callback(log.setLevel, log.level)
        log.setLevel(logging.INFO)
        if sys.stderr.isatty():
            undo.callback(progress_listener.reset, progress_listener.set(bars := _Bars()))
            undo.callback(bars.close)
        yield
