"""What is asked of a solver, and what it answers."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from numpy.typing import NDArray

from pipeline.game.arrays import Ints
from pipeline.solvers.policy import ANY_LIVES, Policy

Checkpoint = dict[str, NDArray[Any]]

ROUNDING = 1e-12  # Probabilities are summed in floating point, and are trusted to this.


class Problem(NamedTuple):
    """The key of a solution. What a game does not depend on is None."""

    wordlist: str
    game: str
    length: int
    lives: int | None
    defendant: str | None

    @property
    def policy_lives(self) -> int:
        return self.lives or ANY_LIVES

    @property
    def title(self) -> str:
        return f"{self.game} ({self.defendant})" if self.defendant else self.game

    def __str__(self) -> str:
        return f"{self.title}, length {self.length}"


class Round(NamedTuple):
    lower: float
    upper: float
    work: int


@dataclass
class Solution:
    """Proven bounds, and the two sides' evidence for them."""

    problem: Problem
    lower: float
    upper: float
    policy: Policy
    tickets: Ints  # [word]: the defendant's weights. For the demon, 1 for each word of the proof.
    rounds: list[Round] = field(default_factory=list)
    fraction: Fraction | None = None  # The value, if both bounds were checked against it exactly.
    checkpoint: Checkpoint = field(default_factory=dict)  # What nash needs to go on learning.

    def raise_lower(self, lower: float, policy: Policy) -> None:
        self.lower = lower
        self.policy = policy
        self._snap()

    def offer_upper(self, upper: float, tickets: Ints) -> None:
        if upper < self.upper:
            self.upper = upper
            self.tickets = tickets
        self._snap()

    def _snap(self) -> None:
        if abs(self.upper - self.lower) < ROUNDING:
            self.lower = self.upper
