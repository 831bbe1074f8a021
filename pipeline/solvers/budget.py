"""How much work a solver may do, counted so that results are the same on any machine."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from pipeline.solvers.position import HALTED, LIMIT, WORK
from pipeline.solvers.solution import Round, Solution

NO_LIMIT = 2**60

# The work allowed for each length of each game.
EFFORTS = {
    "quick": {"demon": 3 * 10**7, "prior": 6 * 10**6, "nash": 5 * 10**7},
    "standard": {"demon": 2 * 10**9, "prior": 12 * 10**7, "nash": 10**9},
    "full": {"demon": 10**10, "prior": 12 * 10**8, "nash": 3 * 10**10},
}


class Budget:
    """A unit of work is about one word examined at one position."""

    def __init__(
        self, limit: int = NO_LIMIT, watch: Callable[[Solution], None] = lambda _: None
    ) -> None:
        self.meter = np.zeros(4, np.int64)  # Shared with the running kernel.
        self.meter[LIMIT] = limit
        self.watch = watch
        self.cause = "budget"  # Why it is spent, if it is.

    @property
    def work(self) -> int:
        return int(self.meter[WORK])

    @property
    def left(self) -> int:
        return max(int(self.meter[LIMIT]) - self.work, 0)

    @property
    def spent(self) -> bool:
        return bool(self.meter[HALTED]) or self.work > int(self.meter[LIMIT])

    def charge(self, work: float) -> None:
        self.meter[WORK] += int(work)

    def halt(self, cause: str) -> None:
        """Make the solver stop soon with what it has. Any thread may call this."""
        self.cause, self.meter[HALTED] = cause, 1

    @contextmanager
    def at_most(self, work: float) -> Iterator[None]:
        """Lower the limit for one stage, to leave something for the next."""
        limit = self.meter[LIMIT]
        self.meter[LIMIT] = min(limit, self.work + int(work))
        try:
            yield
        finally:
            self.meter[LIMIT] = limit

    def report(self, solution: Solution) -> None:
        """Record the solution's bounds as one more round."""
        solution.rounds.append(Round(solution.lower, solution.upper, self.work))
        self.watch(solution)
