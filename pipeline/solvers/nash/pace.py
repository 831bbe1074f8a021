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
        self.width = width
        self._rounds = 0
        self._stalled = 0  # Rounds since the gap last shrank by a tenth.
        self._best_gap = 1.0

    def update(self, gain: float, gap: float, search_work: int, learning_work: int) -> None:
        """The last response won `gain` more than the value, and `gap` more than the worst word."""
        self._rounds += 1
        self._stalled += 1
        if gap < 0.9 * self._best_gap:
            self._stalled = 0
            self._best_gap = gap
        if self._stalled == _PATIENCE and self.width == FULL_WIDTH:
            self._stalled = 0
            self._fewest_sweeps = 2 * self.sweeps
            self.optimism = 1.0
        wanted = int(0.5 / max(gain, 1e-9))  # The less a response gains, the finer the learning.
        self.sweeps = max(min(wanted, _USUAL_SWEEPS), self._fewest_sweeps)
        self.search_work = max(search_work, 10**5)
        is_cheap = self._rounds >= 2 and search_work < 0.4 * learning_work
        is_stuck = self._stalled > 3 * _PATIENCE
        if self.width != FULL_WIDTH and (is_cheap or is_stuck or gap < _SETTLED):
            self.search_work *= 8
            self._start(min(width for width in _WIDTHS if width > self.width))
