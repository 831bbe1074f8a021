"""A Hangman strategy laboratory. `Lab` is the way in from Python."""

from importlib import import_module
from typing import TYPE_CHECKING

from pipeline.errors import HangmanError, HangmanWarning, InputError

if TYPE_CHECKING:
    from pipeline.game.board import Board
    from pipeline.lab.door import Lab

__all__ = ["Board", "HangmanError", "HangmanWarning", "InputError", "Lab"]
_HOMES = {"Lab": "pipeline.lab.door", "Board": "pipeline.game.board"}


def __getattr__(name: str) -> object:
    """Import on demand, so that `hangman --help` does not wait for polars."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
