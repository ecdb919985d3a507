"""Run one function over many items: here, in local processes, or on a Dask cluster.

Whichever it is, the shared argument reaches each worker once, and results come back in order.
"""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from maui.errors import MauiError
from maui.support.in_worker import in_worker
from maui.support.messages import log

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
        from maui.support.pools import Cluster, Processes

        pool = Cluster(self.scheduler, shared) if self.scheduler else Processes(jobs, shared)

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


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
