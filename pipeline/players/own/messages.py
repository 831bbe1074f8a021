"""What passes between the product and a player's process.

After the loading, only Python's own types pass. A module of the player's may have our name by then.
"""

import os
import pickle
from typing import Any, NamedTuple

STRATEGY, HONEST, CHEAT = 2, 1, 3  # The arguments that each kind of function takes.

BoardFields = tuple[str, str, str, str, int]
Question = tuple[BoardFields, tuple[str, ...], str, int]  # With words, a cheat's letter, and lives.


class Source(NamedTuple):
    path: str
    text: bytes


class Program(NamedTuple):
    """All that a process needs to load a player."""

    folder: str  # Where it runs.
    source: Source | bytes  # Its file, or its pickled function.
    function: str
    parameters: dict[str, object]
    arguments: tuple[int, ...]  # It must take one of so many.
    adapter: Source | None
    words: list[str]  # For the adapter.


class Signature(NamedTuple):
    """What a loaded function takes."""

    arguments: int
    takes_lives: bool


class Fault(NamedTuple):
    kind: str  # The exception's name. Empty if the message says it all.
    message: str
    place: str = ""  # Such as " at line 3".


Answer = str | dict[str, float] | Fault


def send(pipe: int, message: object) -> None:
    data = pickle.dumps(message)
    unsent = memoryview(len(data).to_bytes(8) + data)
    while unsent:
        unsent = unsent[os.write(pipe, unsent) :]


def receive(pipe: int) -> Any:
    """It reads nothing ahead, because copies of a process take turns on one pipe."""
    return pickle.loads(_read(pipe, int.from_bytes(_read(pipe, 8))))


def _read(pipe: int, size: int) -> bytes:
    data = bytearray()
    while len(data) < size:
        part = os.read(pipe, size - len(data))
        if not part:
            raise EOFError
        data += part
    return bytes(data)
