"""How a strategy did on each word. Every way of playing games ends in one of these."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pipeline.game.arrays import Bytes, Floats, Indices


class Ending(NamedTuple):
    """One way for a game to end."""

    word: int
    misses: int
    chance: float  # Of ending so, when this word is the secret.


@dataclass(frozen=True)
class Outcomes:
    """A game is won if it takes fewer misses than the lives."""

    win_rate: dict[int, Floats]  # [lives][word]
    mean_misses: Floats  # [word]
    games: Bytes | None = None  # [round, word]: the misses of each game, if they were sampled.
    words: Indices | None = None  # The words that the arrays are about, if they are only a sample.
    # [loading, game]: for a user's player, the misses of the games that shared their seeds.
    loadings: Bytes | None = None

    @classmethod
    def of_misses(cls, misses: NDArray[Any], lives: Sequence[int]) -> "Outcomes":
        """Exact, where each word has one game."""
        return cls({count: (misses < count).astype(float) for count in lives}, misses.astype(float))

    @classmethod
    def of_endings(cls, endings: Sequence[Ending], lives: Sequence[int]) -> "Outcomes":
        """Exact, from every way that the games can end."""
        word, misses, chance = map(np.array, zip(*endings, strict=True))
        total = np.bincount(word, chance)  # 1, but for rounding.
        wins = {count: np.bincount(word, chance * (misses < count)) / total for count in lives}
        return cls(wins, np.bincount(word, chance * misses) / total)

    @classmethod
    def of_games(cls, games: Bytes, lives: Sequence[int]) -> "Outcomes":
        """Sampled."""
        wins = {count: (games < count).mean(axis=0) for count in lives}
        return cls(wins, games.mean(axis=0), games)

    @property
    def method(self) -> str:
        return "exact" if self.games is None else "sampled"

    @property
    def played(self) -> Indices:
        """The number of each word that was played."""
        every = np.arange(len(self.mean_misses), dtype=np.int32)
        return every if self.words is None else self.words
