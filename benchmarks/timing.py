"""What the parts of the benchmark share."""

import gc
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

DATA = Path(os.environ["MAUI_DATA"])
RUNS = 5


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # at the peak, in its largest process


def use_one_core():
    """The last, since the first has the most interruptions."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def seconds(work, *arguments, clock=time.perf_counter):
    gc.collect()  # or it would pay for the garbage of what ran before
    start = clock()
    work(*arguments)
    return clock() - start


def maui(*arguments):
    return [sys.executable, "-m", "maui", *map(str, arguments)]


def run(command):
    start, quiet = time.perf_counter(), subprocess.DEVNULL
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=quiet, stderr=quiet).pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return Run(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def by_turns(commands, *, clock="cpu_seconds", runs=RUNS, compared=False):
    """Print a row for each named command. If `compared`, also its time over the first one's."""
    rounds = [[run(command) for command in commands.values()] for _ in range(runs)]
    for place, name in enumerate(commands):
        times = [getattr(own[place], clock) for own in rounds]
        ratios = [took / getattr(own[0], clock) for took, own in zip(times, rounds, strict=True)]
        peak = max(own[place].megabytes for own in rounds)
        row(name, spread(times), f"{peak:,.0f}", *([spread(ratios)] if compared else []))


def answer_of(*command, job=None):
    """The JSON on the last line that a command prints."""
    done = subprocess.run(command, input=job, capture_output=True, text=True, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def spread(values):
    """The median, the least and the greatest."""
    least, greatest = min(values), max(values)
    digits = 0 if least > 50 else 1 if least > 5 else 2 if least > 0.05 else 3
    middle = f"{median(values):,.{digits}f}"
    return f"{middle} ({least:,.{digits}f} to {greatest:,.{digits}f})" if values[1:] else middle


def row(*cells):
    print(f"| {' | '.join(cells)} |")


@contextmanager
def serving(*options):
    """A fresh service on loopback, with an empty database: its process, and its address."""
    with tempfile.TemporaryDirectory() as scratch:
        command = maui("serve", "--port", 0, "--db", Path(scratch, "db"), *options)
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                yield server, re.search(r"http://[\d.:]+", server.stderr.readline())[0] + "/v1/"
            finally:
                server.terminate()
