"""What the parts of the benchmark share."""

import os
import subprocess
import sys
import time
from pathlib import Path

DATA = Path(os.environ["MAUI_DATA"])


def use_one_core():
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def command(name, *arguments, repeats=1):
    """Show the least time of a fresh maui, and the peak memory of its largest process."""
    runs = []
    for _ in range(repeats):
        start, quiet = time.perf_counter(), subprocess.DEVNULL
        process = subprocess.Popen(
            [sys.executable, "-m", "maui", *arguments], stdout=quiet, stderr=quiet
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"maui {arguments} failed")
        runs.append((time.perf_counter() - start, usage.ru_maxrss / 1024))
    print("{:44}{:7.2f} s {:6.0f} MB".format(name, *min(runs)))
