"""The prosecution's best response to known weights, kept as a graph that only ever improves."""

import numpy as np

from pipeline.game.arrays import Floats, Ints
from pipeline.game.lexicon import Lexicon
from pipeline.game.scoring import RULES, without_zeros
from pipeline.jit import kernel
from pipeline.solvers.graph import Graph, unfold
from pipeline.solvers.policy import Moves, frequency_policy, joined, pure_policy
from pipeline.solvers.search.searcher import Scout
from pipeline.solvers.task import Task

_OFTEN = 0.005  # The least reach of a position that is often reached.


@kernel
def _back_up(graph: Graph, order: Ints, tickets: Ints, losses: Ints, best: Ints) -> None:
    for node in order[::-1]:
        if graph.lives[node] == 0:
            for word in graph.words[graph.words_from[node] : graph.words_from[node + 1]]:
                losses[node] += tickets[word]
        for move in range(graph.moves_from[node], graph.moves_from[node + 1]):
            loss = 0
            for child in graph.child[graph.children_from[move] : graph.children_from[move + 1]]:
                loss += losses[child]
            if best[node] < 0 or loss < losses[node]:
                losses[node], best[node] = loss, move


def best_within(graph: Graph, tickets: Ints) -> tuple[Ints, Ints]:
    """Each node's least loss by the graph's own moves, and its best move (-1 for a hanging)."""
    losses = np.zeros_like(graph.lives)
    best = np.full_like(graph.lives, -1)
    _back_up(graph, graph.parents_first(), tickets, losses, best)
    return losses, best


def often_reached(graph: Graph, reach: Floats) -> Ints:
    """Where an answer is worth seeking, besides at the root: its moves may serve other mixes."""
    nodes = graph.parents_first()
    return nodes[reach[nodes] > _OFTEN]


class BestPlay:
    """One move for each position: the best found so far against fixed weights."""

    def __init__(self, lexicon: Lexicon, lives: int, tickets: Ints, *options: Moves) -> None:
        self.lexicon = lexicon
        self.lives = lives
        self.tickets = tickets
        self._choose(*options)

    def _choose(self, *options: Moves) -> None:
        """Keep the best of all the moves offered, position by position."""
        offered = unfold(self.lexicon, pure_policy(*joined(*options)), self.lives)
        _, best = best_within(offered, self.tickets)
        has_move = best >= 0
        self.policy = pure_policy(offered.position[has_move], offered.letter[best[has_move]])
        self.graph = unfold(self.lexicon, self.policy, self.lives)
        self.losses, _ = best_within(self.graph, self.tickets)

    @property
    def loss(self) -> int:
        return int(self.losses[0])

    @property
    def opening(self) -> str:
        return self.lexicon.alphabet[self.graph.letter[0]]

    def improve(self, search: Scout, root_only: bool = False) -> None:
        """Search every position of the policy, the smallest first, so that a stop loses little."""
        nodes = self.graph.parents_first()
        nodes = nodes[:1] if root_only else nodes[::-1]
        nodes = nodes[self.graph.lives[nodes] > 0]
        positions, letters = search.better_moves(self.graph, self.losses, nodes)
        if len(positions):
            self._choose(self.graph.moves, (positions, letters))


def best_of_rules(task: Task, tickets: Ints) -> BestPlay:
    """The best mix of every scoring rule's tree and any earlier policy: no stop is worse."""
    lexicon = task.lexicon
    lives = task.problem.policy_lives
    play = BestPlay(lexicon, lives, tickets, unfold(lexicon, frequency_policy(), lives).moves)
    if play.loss == 0:
        return play
    priors = [np.ones(len(lexicon))]
    if np.ptp(task.weights) > 0:
        priors.append(without_zeros(task.weights))
    trees = [
        unfold(lexicon, frequency_policy(), lives, rule=rule, prior=prior)
        for rule in RULES
        for prior in priors
    ]
    if task.earlier:
        trees.append(unfold(lexicon, task.earlier.policy, lives))
    return BestPlay(lexicon, lives, tickets, *(tree.moves for tree in trees))
