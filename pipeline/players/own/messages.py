"""What passes between the product and a player's process."""

import os
import pickle
from typing import Any, NamedTuple


class Signature(NamedTuple):
    """What a loaded function takes."""

    arguments: int  # Two for a strategy, one for an honest defendant, three for a cheat.
    takes_lives: bool


class Question(NamedTuple):
    arguments: tuple[object, ...]
    lives_left: int


class Unusable(NamedTuple):
    """An answer that is neither text nor a mapping to numbers."""

    shown: str


Answer = str | dict[str, float] | Unusable


class Fault(NamedTuple):
    kind: str  # The exception's name. Empty if the message says it all.
    message: str
    place: str = ""  # Such as " at line 3".
    question: int = 0  # Which of the questions it met.


class Reply(NamedTuple):
    value: Any
    fault: Fault | None
    rolled: bool  # Whether the player has drawn a random number since it was seeded.
    data_files: dict[str, str]  # The checksum of each file that the player has newly read.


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
