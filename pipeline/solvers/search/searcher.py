"""The search from Python. Only a `Prover`, which tries every letter, can state a bound."""

import numpy as np

from pipeline.game.arrays import Floats, Indices, Ints
from pipeline.game.lexicon import Lexicon
from pipeline.game.partition import scratch_for
from pipeline.game.rules import MAX_LETTERS
from pipeline.solvers.budget import Budget
from pipeline.solvers.graph import Graph
from pipeline.solvers.policy import Policy, pure_policy
from pipeline.solvers.search.asking import SearchArrays, ask, better_moves, winning_moves
from pipeline.solvers.search.branching import UNBOUNDED
from pipeline.solvers.search.memory import new_memory
from pipeline.solvers.search.table import LOSS_SHIFT

FULL_WIDTH = MAX_LETTERS
_TICKETS = 2**46
_WORK_A_POSITION = 12


def to_tickets(weights: Floats) -> Ints:
    """Whole-number weights: the same if they are whole and small enough, else scaled to 2**46."""
    if weights.max() > _TICKETS / len(weights) or (weights != np.round(weights)).any():
        shares = weights / weights.max()
        weights = np.maximum(np.round(shares / shares.sum() * _TICKETS), weights > 0)
    return weights.astype(np.int64)


class Scout:
    """Looks for good moves, `width` letters at a position, with a table fit for so much `work`."""

    def __init__(self, lexicon: Lexicon, tickets: Ints, budget: Budget, work: float, width: int):
        self.lexicon, self.budget, self._tickets = lexicon, budget, tickets
        positions = min(int(work) // _WORK_A_POSITION, int(np.count_nonzero(tickets)) ** 3)
        memory = new_memory(lexicon, tickets, budget.meter, width, positions)
        encoding, held = lexicon.encoding, lexicon.encoding.cell != 0
        # Among equals, words of rare letters first: they make the most strangers.
        by_weight = np.lexsort(((held @ (tickets > 0).astype(float)) @ held, -tickets)).astype(
            np.int32
        )
        rank, even = np.argsort(by_weight).astype(np.int32), np.ones(len(lexicon))
        self._arrays = SearchArrays(memory, by_weight, rank, encoding, scratch_for(encoding), even)

    def loss_found(self, words: Indices, lives: int, ceiling: int) -> int | None:
        """The loss of the best play found, or `ceiling` if none loses less. None if stopped."""
        loss = self._ask(words, lives, ceiling)
        return loss and min(loss, ceiling)

    def better_moves(self, graph: Graph, losses: Ints, nodes: Ints) -> tuple[Ints, Ints]:
        return better_moves(self._arrays, graph, losses, nodes)

    def sure_win(self, lives: int, tighten: bool = False) -> Policy | None:
        """A policy that wins every word, if one is found."""
        moves = winning_moves(self._arrays, self.lexicon.everything(), lives, tighten)
        return pure_policy(*moves) if len(moves[0]) else None

    def _ask(self, words: Indices, lives: int, ceiling: int) -> int | None:
        fact = 0 if self.budget.spent else ask(self._arrays, words, lives, ceiling)
        return None if self.budget.spent else fact >> LOSS_SHIFT


class Prover(Scout):
    def __init__(self, lexicon: Lexicon, tickets: Ints, budget: Budget, work: float) -> None:
        super().__init__(lexicon, tickets, budget, work, FULL_WIDTH)

    def least_loss(self, words: Indices, lives: int, ceiling: int = UNBOUNDED) -> int | None:
        """The least loss if it is under `ceiling`, else a bound at or over it. None if stopped."""
        return self._ask(words, lives, ceiling)

    def family_floor(self, words: Indices, lives: int) -> int:
        """A bound on the loss that takes no search."""
        order = words[np.lexsort((-self._tickets[words], self.lexicon.families[words]))]
        family = self.lexicon.families[order]
        return int(self._tickets[order[lives:][family[lives:] == family[:-lives]]].sum())

    def forces(self, words: Indices, misses: int) -> bool:
        """Whether a cheat is proven to force so many misses with these words."""
        return misses <= 0 or (len(words) > misses and bool(self.least_loss(words, misses, 1)))
