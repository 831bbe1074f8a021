"""The prosecution's best response to known weights, kept as a graph that only ever improves."""

import numpy as np

from pipeline.game.arrays import Floats, Ints
from pipeline.game.lexicon import Lexicon
from pipeline.jit import kernel
from pipeline.solvers.graph import Graph, unfold
from pipeline.solvers.policy import pure_policy
from pipeline.solvers.search.searcher import Scout

_OFTEN = 0.005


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
    losses, best = np.zeros_like(graph.lives), np.full_like(graph.lives, -1)
    _back_up(graph, graph.parents_first(), tickets, losses, best)
    return losses, best


def often_reached(graph: Graph, reach: Floats) -> Ints:
    """Where an answer is worth seeking, besides at the root: its moves may serve other mixes."""
    nodes = graph.parents_first()
    return nodes[reach[nodes] > _OFTEN]


class BestPlay:
    """One move for each position: the best found so far against fixed weights."""

    def __init__(self, lexicon: Lexicon, lives: int, tickets: Ints, *options: tuple[Ints, Ints]):
        self.lexicon, self.lives, self.tickets = lexicon, lives, tickets
        self._choose(*options)

    def _choose(self, *options: tuple[Ints, Ints]) -> None:
        """Keep the best of all the moves offered, position by position."""
        position, letter = (np.concatenate(column) for column in zip(*options, strict=True))
        graph = unfold(self.lexicon, pure_policy(position, letter), self.lives)
        best = best_within(graph, self.tickets)[1]
        self.policy = pure_policy(graph.position[best >= 0], graph.letter[best[best >= 0]])
        self.graph = unfold(self.lexicon, self.policy, self.lives)
        self.losses = best_within(self.graph, self.tickets)[0]

    @property
    def loss(self) -> int:
        return int(self.losses[0])

    def improve(self, search: Scout, root_only: bool = False) -> None:
        """Search every position of the policy, the smallest first, so that a stop loses little."""
        nodes = self.graph.parents_first()[: 1 if root_only else None][::-1]
        found = search.better_moves(self.graph, self.losses, nodes[self.graph.lives[nodes] > 0])
        if len(found[0]):
            self._choose(self.graph.moves, found)
