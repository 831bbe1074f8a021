"""A strategy's decision tree, with a row for each board."""

from collections.abc import Iterator
from itertools import count
from math import inf
from typing import Any, NamedTuple

import polars as pl

from pipeline.game.outcomes import Outcomes
from pipeline.players.base import Strategy
from pipeline.tournament.every_word import widest
from pipeline.tournament.real_games import exact_endings
from pipeline.tournament.referee import NotExactError, Referee, Situation

_COLUMNS: dict[str, Any] = {
    "node": pl.Int64,
    "parent": pl.Int64,
    "depth": pl.Int64,
    "pattern": pl.String,
    "missed": pl.String,
    "candidates": pl.Int64,
    "letter": pl.String,
    "result": pl.String,
    "wins": pl.Int64,
    "words": pl.List(pl.String),
}


class _Board(NamedTuple):
    node: int
    parent: int | None
    depth: int  # The guesses before it.
    pattern: str
    missed: str
    candidates: int
    letter: str | None  # The guess, unless the game is decided.
    result: str | None  # If it is decided: won or hanged.
    wins: int  # How many of its words the strategy goes on to win.
    words: list[str]


def decision_tree(strategy: Strategy, depth: int | None = None) -> pl.DataFrame:
    """A parent comes before its children, and a larger child before a smaller.

    A branch ends at a hanging, or where one word is left and is spelt out without another miss.
    NotExactError if the strategy plays at random.
    """
    return pl.DataFrame(list(_Walk(strategy, depth).boards()), _COLUMNS, orient="row")


class _Walk:
    def __init__(self, strategy: Strategy, depth: int | None) -> None:
        if strategy.sampled:
            raise NotExactError
        self._strategy = strategy
        self._referee = Referee(strategy)
        self._lives = strategy.setting.lives
        self._deepest = inf if depth is None else depth
        self._numbers = count(1)
        # A user's function is asked in real games, and the referee keeps its answers.
        self._outcomes = strategy.outcomes([self._lives]) or Outcomes.of_endings(
            exact_endings(self._referee, widest(strategy)), [self._lives]
        )
        self._is_won = self._outcomes.win_rate[self._lives]
        if ((self._is_won > 0) & (self._is_won < 1)).any():
            raise NotExactError

    def boards(self) -> Iterator[_Board]:
        return self._below(self._referee.starts, None, 0)

    def _below(
        self, positions: list[Situation], parent: int | None, depth: int
    ) -> Iterator[_Board]:
        for position in sorted(positions, key=lambda p: (-len(p.secrets), p.secrets[0])):
            board, _, words = position
            result = self._result(position)
            letter = None if result else self._letter(position)
            node = next(self._numbers)
            yield _Board(
                node=node,
                parent=parent,
                depth=depth,
                pattern=board.pattern,
                missed=board.missed,
                candidates=len(words),
                letter=letter,
                result=result,
                wins=int(self._is_won[words].sum()),
                words=self._referee.secret.named(words),
            )
            if letter and depth < self._deepest:
                yield from self._below(self._referee.answers(position, letter), node, depth + 1)

    def _result(self, position: Situation) -> str | None:
        board, _, words = position
        if board.misses >= self._lives:
            return "hanged"
        is_spelt_out = len(words) == 1 and self._outcomes.mean_misses[words[0]] == board.misses
        return "won" if is_spelt_out else None

    def _letter(self, position: Situation) -> str:
        board, candidates, _ = position
        guess = self._referee.guessed.get(board) or self._strategy.guess(board, candidates)
        if len(guess) > 1:
            raise NotExactError
        return next(iter(guess))
