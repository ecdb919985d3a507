"""Two kinds of pool with the same verbs: local processes, and a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
import uuid
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any

from maui.errors import MauiError
from maui.support.in_worker import run_noting
from maui.support.messages import log, needs_extra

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
    return run_noting(work, _shared_here, item)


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


class Processes:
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

    return run_noting(work, get_worker().plugins[name].shared, item)


class Cluster:
    def __init__(self, address: str, shared: Any) -> None:
        try:
            import distributed
        except ImportError:
            raise MauiError(needs_extra("--scheduler", "cluster")) from None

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
