"""What differs inside a worker: its notes go to the caller, and it may die of a hang."""

import faulthandler
import logging
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from maui.support.messages import log, progress_listener

_notes = threading.local()


def in_worker() -> bool:
    return _notes.__dict__.get("kept") is not None


@contextmanager
def dying_after(seconds: float) -> Iterator[None]:
    """Turn a worker's hang, even one inside a C library, into a crash."""
    if not in_worker():
        yield
        return
    with Path(os.devnull).open("w") as nowhere:
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()


def _keep_note(record: logging.LogRecord) -> bool:
    if in_worker():
        _notes.kept.append((record.levelno, record.getMessage(), getattr(record, "kind", None)))
    return not in_worker()


def run_noting(
    work: Callable[[Any, Any], Any], shared: Any, item: Any
) -> tuple[Any, list[tuple[int, str, str | None]]]:
    """The result, and the notes that were logged meanwhile, for the caller's process to show."""
    log.addFilter(_keep_note)
    progress_listener.set(None)
    _notes.kept = []
    try:
        return work(shared, item), _notes.kept
    finally:
        _notes.kept = None
