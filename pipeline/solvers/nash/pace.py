"""How the equilibrium solver shares its work between learning and searching."""

import numpy as np

from pipeline.solvers.search.searcher import FULL_WIDTH
from pipeline.solvers.solution import Checkpoint

_WIDTHS = (2, 6, FULL_WIDTH)
_SETTLED = 0.02  # A width is done with once its bounds are this close.
_USUAL_SWEEPS = 400
_PATIENCE = 3  # Rounds without progress, after which the sweeps are too few for the precision.


class Pace:
    """The next round's sweeps, the width of its search, and a guess at that search's work."""

    def __init__(self) -> None:
        self.sweeps = self._fewest_sweeps = 50
        self.search_work = 10**6
        self.optimism = 0.0  # It slows the early rounds, and speeds the last digits.
        self._start(_WIDTHS[0])

    def save(self) -> Checkpoint:
        effort = self.width, self.sweeps, self._fewest_sweeps, self.search_work
        return {
            "effort": np.array([*effort, self._rounds, self._stalled]),
            "learning": np.array([self.optimism, self._best_gap]),
        }

    def restore(self, saved: Checkpoint) -> None:
        *effort, self._rounds, self._stalled = saved["effort"].tolist()
        self.width, self.sweeps, self._fewest_sweeps, self.search_work = effort
        self.optimism, self._best_gap = saved["learning"].tolist()

    def _start(self, width: int) -> None:
        self.width, self._rounds, self._stalled, self._best_gap = width, 0, 0, 1.0

    def update(self, gain: float, gap: float, search_work: int, learning_work: int) -> None:
        """The last response won `gain` more than the value, and `gap` more than the worst word."""
        self._rounds += 1
        self._stalled += 1
        if gap < 0.9 * self._best_gap:
            self._stalled, self._best_gap = 0, gap
        if self._stalled == _PATIENCE and self.width == FULL_WIDTH:
            self._stalled, self._fewest_sweeps, self.optimism = 0, 2 * self.sweeps, 1.0
        self.sweeps = max(min(int(0.5 / max(gain, 1e-9)), _USUAL_SWEEPS), self._fewest_sweeps)
        self.search_work = max(search_work, 10**5)
        cheap = self._rounds >= 2 and search_work < 0.4 * learning_work
        if self.width != FULL_WIDTH and (cheap or gap < _SETTLED or self._stalled > 3 * _PATIENCE):
            self.search_work *= 8
            self._start(min(width for width in _WIDTHS if width > self.width))
