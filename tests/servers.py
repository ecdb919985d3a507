import contextlib
import re
import subprocess
import sys

import httpx


@contextlib.contextmanager
def running(db, *options):
    """A real server on a free port of loopback: its process, and a client for it."""
    command = [sys.executable, "-m", "maui", "serve", "--port", "0", "--db", db, *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                yield server, client
        finally:
            server.kill()
