"""Notes and progress. The library only logs; the command line chooses what to show."""

import logging
import re
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

log = logging.getLogger("maui")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_latest_of_kind: dict[str, str] = {}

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


def warn_alike(kind: str, message: str) -> None:
    """A warning that may come for many documents. The command line shows one, with a count."""
    # Where nobody has set up logging, Python prints every one, so an exact repeat is spared.
    if log.hasHandlers() or _latest_of_kind.get(kind) != message:
        log.warning(message, extra={"kind": kind})
    _latest_of_kind[kind] = message


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Collection[object], most: int = 10) -> str:
    shown = ", ".join(str(name) for name in list(names)[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"


def printable(text: str) -> str:
    """Names and tags must not reach the terminal as escape sequences."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def needs_extra(feature: str, extra: str) -> str:
    """Only this very Python has the package already, and will not fetch another of its name."""
    command = f'{sys.executable} -m pip install "maui-tagger[{extra}]"'
    return f"{feature} needs the extra '{extra}'. Run: {command}"
