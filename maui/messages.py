"""Notes and progress. The library only logs; the command line chooses what to show."""

import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

log = logging.getLogger("maui")

# Called with a task's name, the work done and the work in all.
progress_listener: ContextVar[Callable[[str, int, int], None] | None] = ContextVar(
    "progress_listener", default=None
)


@contextmanager
def progress(task: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yield a function that reports how much of `total` is done."""
    listener = progress_listener.get()

    def report(done: int) -> None:
        if listener:
            listener(task, done, total)

    report(0)
    yield report
    report(total)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Collection[object], most: int = 10) -> str:
    shown = ", ".join(str(name) for name in list(names)[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"
