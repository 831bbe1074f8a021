"""Seeds that follow from a game's identity, and the interval around a sampled rate."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from pipeline.assets import digest
from pipeline.game.arrays import Floats, Ints

MAX_SAMPLES = 10_000


@dataclass(frozen=True)
class Dice:
    """The randomness of one strategy at one length. No other player or worker can shift it."""

    seed: int
    samples: int
    strategy: str
    length: int

    def seeds(self, purpose: str, games: int) -> Ints:
        """One seed for each game. Games with different purposes are independent."""
        identity = (self.seed, self.strategy, self.length, purpose)
        return np.array([int(digest(*identity, game), 16) >> 1 for game in range(games)], np.int64)


def interval(wins: Floats) -> tuple[float, float]:
    """A 95% interval for the mean of independent rounds, each with a win rate from 0 to 1.

    It is Wilson's, for as many coin flips as would vary this much, and no fewer than the rounds.
    """
    rounds, rate = len(wins), min(float(wins.mean()), 1.0)
    flips, z = float(rounds), 1.959964
    if rounds > 1 and np.ptp(wins) > 1e-12 and not np.isin(wins, (0, 1)).all():
        flips = max(flips, rate * (1 - rate) * rounds / float(wins.var(ddof=1)))
        z += 2.372 / (rounds - 1) + 2.82 / (rounds - 1) ** 2 + 2.56 / (rounds - 1) ** 3  # Student.
    middle = rate + z * z / (2 * flips)
    spread = z * sqrt(rate * (1 - rate) / flips + z * z / (4 * flips * flips))
    low, high = ((middle + side * spread) / (1 + z * z / flips) for side in (-1, 1))
    return min(max(low, 0.0), rate), max(min(high, 1.0), rate)
