"""The search from Python. Only a `Prover`, which tries every letter, can state a bound."""

import numpy as np

from pipeline.game.arrays import Floats, Indices, Ints
from pipeline.game.encoding import MISS
from pipeline.game.lexicon import Lexicon
from pipeline.game.partition import scratch_for
from pipeline.game.rules import MAX_LETTERS
from pipeline.solvers.budget import Budget
from pipeline.solvers.graph import Graph
from pipeline.solvers.policy import Moves, Policy, pure_policy
from pipeline.solvers.search.asking import SearchArrays, ask, better_moves, winning_moves
from pipeline.solvers.search.branching import UNBOUNDED
from pipeline.solvers.search.memory import new_memory
from pipeline.solvers.search.table import LOSS_SHIFT

FULL_WIDTH = MAX_LETTERS
_TICKETS = 2**46
_WORK_A_POSITION = 12


def to_tickets(weights: Floats, total: int = _TICKETS) -> Ints:
    """Whole-number weights: the same if they are whole and small enough, else scaled to `total`."""
    is_small = weights.max() <= total / len(weights)
    if is_small and (weights == np.round(weights)).all():
        return weights.astype(np.int64)
    shares = weights / weights.max()
    scaled = np.round(shares / shares.sum() * total)
    return np.maximum(scaled, weights > 0).astype(np.int64)  # No weight is rounded away.


def even_tickets(lexicon: Lexicon, words: Indices | Ints) -> Ints:
    """One ticket for each of these words, and none for the rest."""
    tickets = np.zeros(len(lexicon), np.int64)
    tickets[words] = 1
    return tickets


def _heaviest_first(lexicon: Lexicon, tickets: Ints) -> Indices:
    """Among equals, words of rare letters come first: they make the most strangers."""
    holds = lexicon.encoding.cell != MISS  # [letter, word]
    holders = holds @ (tickets > 0).astype(float)
    commonness = holders @ holds
    return np.lexsort((commonness, -tickets)).astype(np.int32)


class Scout:
    """Looks for good moves, `width` letters at a position, with a table fit for so much `work`."""

    def __init__(self, lexicon: Lexicon, tickets: Ints, budget: Budget, work: float, width: int):
        self.lexicon = lexicon
        self.budget = budget
        self._tickets = tickets
        positions = min(int(work) // _WORK_A_POSITION, int(np.count_nonzero(tickets)) ** 3)
        by_weight = _heaviest_first(lexicon, tickets)
        self._arrays = SearchArrays(
            memory=new_memory(lexicon, tickets, budget.meter, width, positions),
            by_weight=by_weight,
            rank=np.argsort(by_weight).astype(np.int32),
            encoding=lexicon.encoding,
            scratch=scratch_for(lexicon.encoding),
            even=np.ones(len(lexicon)),
        )

    def loss_found(self, words: Indices, lives: int, ceiling: int) -> int | None:
        """The loss of the best play found, or `ceiling` if none loses less. None if stopped."""
        loss = self._ask(words, lives, ceiling)
        return None if loss is None else min(loss, ceiling)

    def better_moves(self, graph: Graph, losses: Ints, nodes: Ints) -> Moves:
        return better_moves(self._arrays, graph, losses, nodes)

    def sure_win(self, lives: int, tighten: bool = False) -> Policy | None:
        """A policy that wins every word, if one is found."""
        positions, letters = winning_moves(self._arrays, self.lexicon.everything(), lives, tighten)
        return pure_policy(positions, letters) if len(positions) else None

    def _ask(self, words: Indices, lives: int, ceiling: int) -> int | None:
        if self.budget.spent:
            return None
        fact = ask(self._arrays, words, lives, ceiling)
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
        is_lost = family[lives:] == family[:-lives]  # So many heavier words are of its family.
        return int(self._tickets[order[lives:][is_lost]].sum())

    def forces(self, words: Indices, misses: int) -> bool:
        """Whether a cheat is proven to force so many misses with these words."""
        if misses <= 0:
            return True
        return len(words) > misses and bool(self.least_loss(words, misses, 1))
