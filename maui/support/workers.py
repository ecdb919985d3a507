"""Run one function over many items: here, in local processes, or on a Dask cluster.

Whichever it is, the shared argument reaches each worker once, and results come back in order.
"""

import faulthandler
import logging
import multiprocessing
import os
import signal
import sys
import threading
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, TypeVar

from maui.errors import MauiError
from maui.support.messages import log, progress_listener

_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Workers:
    """`jobs=None` takes all cores when a job is big enough to gain from them."""

    jobs: int | None = 1
    scheduler: str | None = None  # the address of a Dask scheduler

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise MauiError(f"jobs is {self.jobs}. Use 1 or more.")

    def map(
        self,
        work: Callable[[Shared, Item], Result],
        shared: Shared,
        items: Iterable[Item],
        *,
        is_big: bool,
        is_risky: bool = False,
        rescue: Callable[[Item, Callable[[Item], Result | None]], Result] | None = None,
    ) -> Iterator[Result]:
        """`work(shared, item)` for each item, with only a few in flight at a time.

        When a worker dies, `rescue` gets the item and a function that tries any item by itself,
        giving None if that kills a worker too. Risky work never runs in this process.
        """
        jobs = self.jobs or (_cores() if is_big else 1)
        jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
        if in_worker() or (jobs == 1 and not self.scheduler and not is_risky):
            yield from (work(shared, item) for item in items)
            return
        pool = _Cluster(self.scheduler, shared) if self.scheduler else _Processes(jobs, shared)

        def outcome(future: Any) -> Result | None:
            try:
                result, notes = future.result()
            except pool.death:
                pool.recover()
                return None
            for level, message, kind in notes:
                log.log(level, message, extra={"kind": kind})
            return result

        def alone(item: Item) -> Result | None:
            return outcome(pool.submit(work, item))

        with closing(pool):
            waiting, flying = iter(items), deque[tuple[Item, Any]]()
            while True:
                room = 3 * pool.size - len(flying)
                flying.extend(
                    (item, pool.submit(work, item)) for item in islice(waiting, max(room, 0))
                )
                if not flying:
                    return
                item, future = flying.popleft()
                if (result := outcome(future)) is None:
                    # The death may have been another item's doing, and it took the rest with it.
                    if (result := rescue(item, alone) if rescue else alone(item)) is None:
                        raise MauiError(
                            "A worker died twice, perhaps for lack of memory. Try --jobs 1."
                        )
                    flying = deque((other, pool.submit(work, other)) for other, _ in flying)
                yield result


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


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


_notes = threading.local()


def _keep_note(record: logging.LogRecord) -> bool:
    if in_worker():
        _notes.kept.append((record.levelno, record.getMessage(), getattr(record, "kind", None)))
    return not in_worker()


def _run(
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


_shared_here: Any = None


def _start_process(shared: Any) -> None:
    global _shared_here
    _shared_here = shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()


def _run_here(work: Callable[[Any, Any], Any], item: Any) -> Any:
    return _run(work, _shared_here, item)


# Forking spares each worker the imports and the model. Elsewhere it is not safe.
if sys.platform == "linux":
    from multiprocessing.context import ForkContext as _PlatformContext
else:
    from multiprocessing.context import SpawnContext as _PlatformContext


class _Context(_PlatformContext):
    """Remembers the processes that an executor starts, so that busy ones can be killed."""

    def __init__(self) -> None:
        self.processes: list[BaseProcess] = []

    def Process(self, *arguments: Any, **options: Any) -> BaseProcess:  # type: ignore[override]
        self.processes.append(super().Process(*arguments, **options))
        return self.processes[-1]


class _Processes:
    death: type[Exception] = BrokenExecutor

    def __init__(self, size: int, shared: Any) -> None:
        self.size, self._shared = size, shared
        self._pool = self._open()

    def submit(self, work: Callable[[Any, Any], Any], item: Any) -> Any:
        try:
            return self._pool.submit(_run_here, work, item)
        except BrokenExecutor as error:  # to be met, in its turn, as this item's outcome
            (failed := Future[Any]()).set_exception(error)
            return failed

    def recover(self) -> None:
        self.close()
        self._pool = self._open()

    def close(self) -> None:
        for process in filter(BaseProcess.is_alive, self._context.processes):
            process.kill()
        self._pool.shutdown(cancel_futures=True)

    def _open(self) -> ProcessPoolExecutor:
        self._context = _Context()
        return ProcessPoolExecutor(self.size, self._context, _start_process, (self._shared,))


def _run_on_cluster(work: Callable[[Any, Any], Any], name: str, item: Any) -> Any:
    from distributed import get_worker

    return _run(work, get_worker().plugins[name].shared, item)


class _Cluster:
    def __init__(self, address: str, shared: Any) -> None:
        try:
            import distributed
        except ImportError:
            raise MauiError(
                "--scheduler needs the extra 'cluster'. In maui's folder: pip install '.[cluster]'"
            ) from None

        class Carrier(distributed.WorkerPlugin):  # type: ignore[misc]
            """The scheduler hands a plugin to every worker, also to one that joins later."""

            def __init__(self, shared: Any) -> None:
                self.shared = shared

        self.death: type[Exception] = distributed.KilledWorker
        self._name = f"maui-{uuid.uuid4().hex}"
        try:
            self._client = distributed.Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError):
            raise MauiError(f"{address}: no Dask scheduler answers. Check the address.") from None
        self._client.register_plugin(Carrier(shared), name=self._name)
        self.size = max(sum(self._client.nthreads().values()), 1)
        if not self._client.nthreads():
            log.warning(f"{address}: has no workers yet. Waiting for one.")

    def submit(self, work: Callable[[Any, Any], Any], item: Any) -> Any:
        return self._client.submit(_run_on_cluster, work, self._name, item, pure=False)

    def recover(self) -> None:
        """Dask moves the work to other workers, and its nannies replace the dead."""

    def close(self) -> None:
        with suppress(OSError):  # the scheduler may be gone
            self._client.unregister_worker_plugin(self._name)
        self._client.close()
