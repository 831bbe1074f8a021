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
_lock, _commands, _held = RLock(), list[object](), dict[Path, Connection]()


@contextmanager
def lingering() -> Iterator[None]:
    """Around a command."""
    _commands.append(None)
    try:
        yield
    finally:
        _commands.pop()
        let_go()


def hold(path: Path, connect: Callable[[], Connection]) -> None:
    with _lock:
        if _commands and path not in _held:
            _held[path], timer = connect(), Timer(_MOMENT, let_go)
            timer.daemon = True
            timer.start()


def let_go() -> None:
    with _lock:
        while _held:
            _held.popitem()[1].close()
