"""A Hangman strategy laboratory. `Lab` is the way in from Python."""

from typing import TYPE_CHECKING

from pipeline.errors import HangmanError, InputError

if TYPE_CHECKING:
    from pipeline.api import Lab
    from pipeline.game.board import Board

__all__ = ["Board", "HangmanError", "InputError", "Lab"]


def __getattr__(name: str) -> object:
    """Import on demand, so that `hangman --help` does not wait for numba."""
    if name == "Lab":
        from pipeline.api import Lab

        return Lab
    if name == "Board":
        from pipeline.game.board import Board

        return Board
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
