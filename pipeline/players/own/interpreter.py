"""One process that runs a user's code, within limits."""

import os
import subprocess
import sys
import time
import weakref
from collections.abc import Callable
from contextlib import ExitStack, suppress
from math import inf
from typing import Any, NamedTuple

import psutil

from pipeline.players.own.allowances import Limits
from pipeline.players.own.messages import receive, send
from pipeline.players.own.watchdog import Verdict, Watchdog, seconds_used

_ENVIRONMENT = {
    "PYTHONUTF8": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "POLARS_MAX_THREADS": "1",
}


class Reply(NamedTuple):
    value: Any  # None if the process has ended.
    drew: bool  # Whether the player has drawn a random number that follows from our seed.
    seconds: float
    verdict: Verdict | None  # Why the process has ended, if it has.


class Interpreter:
    """`on_open` hears the path of each file that the code opens, and whether it writes to it."""

    def __init__(
        self, limits: Limits, seed: int, is_quiet: bool, on_open: Callable[[str, bool], None]
    ) -> None:
        self._on_open = on_open
        program = f"from pipeline.players.own.server import serve; serve({os.getpid()})"
        with ExitStack() as files:
            log: Any = subprocess.DEVNULL if is_quiet else None
            if limits.log and not is_quiet:
                limits.log.parent.mkdir(parents=True, exist_ok=True)
                log = files.enter_context(limits.log.open("ab"))
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", program],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=os.environ | _ENVIRONMENT | {"PYTHONHASHSEED": str(seed % 2**32)},
                start_new_session=True,
            )
        self._playing = self._process.pid  # That of its latest copy, if it has one.
        self.watchdog = Watchdog(self._process.pid, limits)
        self.close = weakref.finalize(self, _end, self._process, self.watchdog)

    def request(self, request: tuple[object, ...], seconds: float) -> Reply:
        began = time.monotonic()
        self.watchdog.seconds = seconds
        self.watchdog.requests += 1
        try:
            value, drew, worked, self._playing = self._exchange(request)
            verdict = self.watchdog.verdict
        except (EOFError, OSError, ValueError):
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(timeout=1)
            value, drew, worked = None, False, 0.0
            ended = Verdict(f"ended its process with code {self._process.returncode}")
            verdict = self.watchdog.verdict or ended
        except BaseException:  # Ctrl-C leaves a reply unread, so the pipe is of no more use.
            self.close()
            raise
        finally:
            self.watchdog.requests += 1
        return Reply(value, drew, seconds_used(worked, time.monotonic() - began), verdict)

    def copy(self) -> Callable[[], None] | None:
        """Let a copy play on, and return what ends it. None where a copy would not be the same."""
        original = self._playing
        own_threads = 2 if original == self._process.pid else 1  # One waits for the product's end.

        def restore() -> None:
            self._playing = original
            with suppress(OSError, ValueError):  # If it has ended, the next reply tells of that.
                self._send(("restore",))

        with suppress(psutil.Error):
            if hasattr(os, "fork") and psutil.Process(original).num_threads() <= own_threads:
                return restore if self.request(("save",), inf).value else None
        return None

    def _send(self, request: tuple[object, ...]) -> None:
        assert self._process.stdin
        send(self._process.stdin.fileno(), request)

    def _exchange(self, request: tuple[object, ...]) -> list[Any]:
        assert self._process.stdout
        self._send(request)
        while True:
            kind, *fields = receive(self._process.stdout.fileno())
            if kind == "done":
                return fields
            self._on_open(*fields)


def _end(process: subprocess.Popen[bytes], watchdog: Watchdog) -> None:
    watchdog.end()
    with process:  # Closes its pipes, and waits for it.
        pass
