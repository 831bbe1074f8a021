"""Running `hangman` as a user would, and measuring the whole process."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

import psutil

_WAITER = ThreadPoolExecutor(1)  # Polling for the end would be too coarse for short commands.
PROGRAM = Path(sys.executable).with_name("hangman")


class Run(NamedTuple):
    seconds: float
    megabytes: float  # The peak of the resident memory of the process and its workers together.
    rows: list
    first_report: float | None = None  # The seconds until it named a report to open.
    messages: str = ""

    def __str__(self):
        return f"{self.seconds:.1f} s, {self.megabytes:,.0f} MB"


def enable():
    path = Path(os.environ.get("HANGMAN_WORDLISTS", ""), "enable1.txt")
    if not path.is_file():
        sys.exit("Set HANGMAN_WORDLISTS to a folder that holds enable1.txt.")
    return path


@contextmanager
def workspace(program=PROGRAM, is_cold=False):
    """A function that runs commands in one new workspace. A cold one has an empty cache too."""
    with TemporaryDirectory() as folder:
        cache = {"XDG_CACHE_HOME": f"{folder}/cache"} if is_cold else {}
        command = program if isinstance(program, list) else [program]
        options = ["--workspace", folder, "--format", "json"]
        yield lambda *given: _measure([*command, *given, *options], os.environ | cache)


def against_baseline(name, job):
    """Time `job(hangman)`, and the same for the program that HANGMAN_BASELINE names, if set."""
    with workspace() as hangman:
        run = job(hangman)
    print(f"{name}: {run}", flush=True)
    if baseline := os.environ.get("HANGMAN_BASELINE"):
        compile_kernels(baseline)
        with workspace(baseline) as hangman:
            other = job(hangman)
        print(f"  {run.seconds / other.seconds:.2f} of the baseline's {other}", flush=True)
    return run


def compile_kernels(program=PROGRAM):
    """Fill numba's cache, so that no figure includes compiling."""
    with workspace(program) as hangman:
        hangman("run", "--lengths", "8", "--lives", "7", "--effort", "quick", "--no-report")
        hangman("advise", "___", "--lives", "6")


def _measure(arguments, environment):
    with TemporaryFile() as out, TemporaryFile() as err:
        start = time.perf_counter()
        peak = 0
        first_report = None
        process = psutil.Popen(list(map(str, arguments)), stdout=out, stderr=err, env=environment)
        waiting = _WAITER.submit(
            lambda: (os.waitpid(process.pid, 0)[1], time.perf_counter() - start)
        )
        while True:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            if not first_report and b"index.html" in os.pread(err.fileno(), 10**5, 0):
                first_report = time.perf_counter() - start
            with suppress(TimeoutError):
                code, seconds = waiting.result(0.25)
                break
        out.seek(0)
        err.seek(0)
        if code:
            raise subprocess.CalledProcessError(code, f"{arguments}: {err.read().decode()}")
        return Run(seconds, peak / 2**20, json.load(out), first_report, err.read().decode())
