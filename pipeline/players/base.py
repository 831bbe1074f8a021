"""What every strategy and defendant is, and what a player is told when it is made."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from pipeline.errors import HangmanError, InputError
from pipeline.game.arrays import Floats, Indices
from pipeline.game.board import Board
from pipeline.game.lexicon import Lexicon, WordList
from pipeline.game.rules import MAX_LETTERS
from pipeline.players.unlisted import unlisted_guess

Guess = Mapping[str, float]  # The chance of guessing each letter.


class PlayerError(HangmanError):
    """A player broke the rules or raised an exception."""


@dataclass(frozen=True)
class Setting:
    """One kind of game. A strategy reads `known`; a defendant picks from `secrets`."""

    known: WordList
    secrets: WordList
    length: int
    lives: int

    @cached_property
    def alphabet(self) -> str:
        if len({*self.known.symbols, *self.secrets.symbols}) > MAX_LETTERS:
            raise InputError(
                f"The words and the secrets have over {MAX_LETTERS} distinct letters between them. "
                "Give --words a list in the secrets' own alphabet."
            )
        return "".join(sorted({*self.known.alphabet, *self.secrets.alphabet}))

    def start(self, secret: int | None = None) -> Board:
        """The opening board of one of the secrets."""
        pattern = self.secret_lexicon.start(secret).pattern
        return Board(pattern, "", self.alphabet, self.secrets.reveal.given(self.alphabet))

    @property
    def lexicon(self) -> Lexicon:
        return self.known.lexicon(self.length)

    @property
    def secret_lexicon(self) -> Lexicon:
        return self.secrets.lexicon(self.length)


class Dicey(Protocol):
    """A user's function, which may roll dice of its own."""

    def seed(self, seed: int, watched: bool) -> None: ...

    @property
    def rolled(self) -> bool: ...


class Strategy(ABC):
    """Guesses from the board and the known words that fit it. It never sees the secret."""

    sampled = False  # Whether it has too many ways to play for all to be followed.
    rolls = False  # Whether it was seen to roll dice of its own.
    uses_lives = False
    own: Dicey | None = None

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.lexicon = setting.lexicon

    def guess(self, board: Board, candidates: Indices) -> Guess:
        if len(candidates) == 0:
            return {unlisted_guess(self.setting.known, board): 1.0}
        return self.choose(board, candidates)

    @abstractmethod
    def choose(self, board: Board, candidates: Indices) -> Guess:
        """The guess when there is at least one candidate."""


@dataclass(frozen=True)
class Honest:
    """A defendant that picks a word at the start, in proportion to its weight."""

    weights: Floats
    draw: Callable[[int], Floats] | None = None  # If it rolls dice: its weights with each seed.


class Exploiter:
    """An honest defendant that knows the strategy, and picks its worst word."""


class Cheat(ABC):
    """A defendant that keeps every word open for as long as it can."""

    own: Dicey | None = None
    proven = True  # False once it has had to answer without being sure that it chose the best.

    @abstractmethod
    def keep(self, board: Board, words: Indices, letter: str) -> Indices:
        """The class of `words`, the secrets that fit the board, to answer `letter` with."""


Defendant = Honest | Exploiter | Cheat
