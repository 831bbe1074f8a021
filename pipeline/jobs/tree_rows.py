"""A strategy's decision tree, with a row for each board."""

from typing import Any

import polars as pl

from pipeline.game.outcomes import Outcomes
from pipeline.players.base import Strategy
from pipeline.tournament.every_word import widest
from pipeline.tournament.real_games import exact_endings
from pipeline.tournament.referee import NotExactError, Referee, Situation

_COLUMNS: dict[str, Any] = {
    "node": pl.Int64,
    "parent": pl.Int64,
    "depth": pl.Int64,  # The guesses before it.
    "pattern": pl.String,
    "missed": pl.String,
    "candidates": pl.Int64,
    "letter": pl.String,  # The guess, unless the game is decided.
    "result": pl.String,  # If it is decided: won or hanged.
    "wins": pl.Int64,  # How many of its words the strategy goes on to win.
    "words": pl.List(pl.String),
}


def decision_tree(strategy: Strategy, depth: int | None = None) -> pl.DataFrame:
    """A parent comes before its children, and a larger child before a smaller.

    A branch ends at a hanging, or where one word is left and is spelt out without another miss.
    NotExactError if the strategy plays at random.
    """
    if strategy.sampled:
        raise NotExactError
    referee = Referee(strategy)
    lives = strategy.setting.lives
    # A user's function is asked in real games, and the referee keeps its answers.
    outcomes = strategy.outcomes([lives]) or Outcomes.of_endings(
        exact_endings(referee, widest(strategy)), [lives]
    )
    is_won = outcomes.win_rate[lives]
    if ((is_won > 0) & (is_won < 1)).any():
        raise NotExactError
    rows: list[dict[str, Any]] = []

    def add(positions: list[Situation], parent: int | None, guesses: int) -> None:
        for position in sorted(positions, key=lambda p: (-len(p.secrets), p.secrets[0])):
            board, candidates, words = position
            letter = result = None
            if board.misses >= lives:
                result = "hanged"
            elif len(words) == 1 and outcomes.mean_misses[words[0]] == board.misses:
                result = "won"
            else:
                letter, *others = referee.guessed.get(board) or strategy.guess(board, candidates)
                if others:
                    raise NotExactError
            node = len(rows) + 1
            row = {
                "node": node,
                "parent": parent,
                "depth": guesses,
                "pattern": board.pattern,
                "missed": board.missed,
                "candidates": len(words),
                "letter": letter,
                "result": result,
                "wins": int(is_won[words].sum()),
                "words": referee.secret.named(words),
            }
            rows.append(row)
            if letter and guesses != depth:
                add(referee.answers(position, letter), node, guesses + 1)

    add(referee.starts, None, 0)
    return pl.DataFrame(rows, _COLUMNS)
