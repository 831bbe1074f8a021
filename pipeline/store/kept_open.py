"""Keeping the database open for a moment between the reads of one command.

Opening the file takes 20 ms, or almost nothing while this program has it open already. But an open
file keeps writers out, so it is let go soon, before any write, and when the command ends.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock, Timer

from duckdb import DuckDBPyConnection as Connection

_MOMENT = 0.25  # Seconds.
_lock = RLock()
_commands: list[object] = []  # One item for each command that is running.
_open: dict[Path, Connection] = {}


@contextmanager
def keeping_open() -> Iterator[None]:
    """Around a command."""
    _commands.append(None)
    try:
        yield
    finally:
        _commands.pop()
        close_kept()


def keep_open(path: Path, connect: Callable[[], Connection]) -> None:
    with _lock:
        if _commands and path not in _open:
            _open[path] = connect()
            timer = Timer(_MOMENT, close_kept)
            timer.daemon = True
            timer.start()


def close_kept() -> None:
    with _lock:
        while _open:
            _open.popitem()[1].close()
