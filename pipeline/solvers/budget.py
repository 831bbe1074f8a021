"""How much work a solver may do, counted so that results are the same on any machine."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from pipeline.errors import HangmanError
from pipeline.game.arrays import Ints
from pipeline.jit import inline
from pipeline.solvers.solution import Round, Solution

NO_LIMIT = 2**60
WORK, LIMIT, HALTED = range(3)  # The places of a budget's meter.


@inline
def stopped(meter: Ints) -> bool:
    return meter[WORK] > meter[LIMIT] or meter[HALTED] != 0


class Budget:
    """A unit of work is about one word examined at one position."""

    def __init__(
        self, limit: int = NO_LIMIT, watch: Callable[[Solution], None] = lambda _: None
    ) -> None:
        self.meter = np.zeros(3, np.int64)  # Shared with the running kernel.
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

    def allow(self, work: float) -> None:
        """Set the limit to so much more work."""
        self.meter[LIMIT] = self.work + int(work)

    def halt(self, cause: str) -> None:
        """Make the solver stop soon with what it has. Any thread may call this."""
        self.cause = cause
        self.meter[HALTED] = 1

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
        if solution.lower > solution.upper:
            raise HangmanError(
                f"The bounds of {solution.problem} crossed ({solution.lower} > {solution.upper}), "
                "so they are not stored. Try `hangman solve --afresh`; if it recurs, it is a bug."
            )
        solution.rounds.append(Round(solution.lower, solution.upper, self.work))
        self.watch(solution)
