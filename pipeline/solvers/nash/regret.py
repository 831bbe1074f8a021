"""Solve the game that is left when the prosecution keeps to the moves of a graph.

Both sides learn by regret matching+, in turn, over flat arrays. The averages of their
play approach the equilibrium. Nothing here needs to be right for the bounds to be: they are
computed afresh from the averages.
"""

from typing import NamedTuple

import numpy as np

from pipeline.game.arrays import Bools, Floats, Indices, Ints
from pipeline.jit import hot_kernel, inline, kernel
from pipeline.solvers.graph import Graph


class Game(NamedTuple):
    """The part of a graph in which an active word can be lost, parents first.

    Values and flows share one numbering: the active words, then the nodes. A hanging is a node
    with one move, whose children are words.
    """

    moves_from: Indices
    children_from: Indices
    child: Indices
    move: Indices  # [move]: its number in the graph; one past the last for a hanging's.


class Learner(NamedTuple):
    """One side's state, by word or by move."""

    regret: Floats
    current: Floats
    average: Floats  # Not normalised.


def restrict(graph: Graph, active: Bools) -> Game:
    """Nodes of one shape stand together, which makes a sweep's branches predictable."""
    moves = np.diff(graph.moves_from)
    edges = np.diff(graph.children_from[graph.moves_from])
    order = np.lexsort((edges, moves, graph.lives, -graph.sizes))
    number = np.where(active, np.cumsum(active) - 1, -1).astype(np.int32)
    return _restrict(graph, order, number, int(active.sum()))


@kernel
def _restrict(graph: Graph, order: Ints, number: Indices, active: int) -> Game:
    """`number` is each word's place among the `active` ones, or -1."""
    risky = np.zeros(len(order), np.int32)
    for node in order[::-1]:
        first, last = graph.moves_from[node], graph.moves_from[node + 1]
        for child in graph.child[graph.children_from[first] : graph.children_from[last]]:
            risky[node] |= risky[child]
        if graph.lives[node] == 0:
            for word in graph.words[graph.words_from[node] : graph.words_from[node + 1]]:
                risky[node] |= number[word] >= 0
    risky[0] = 1
    place = active
    for node in order:
        if risky[node]:
            risky[node] = place
            place += 1
    moves_from = [0]
    children_from = [0]
    children = [0][:0]
    moves = [0][:0]
    for node in order:
        if risky[node] == 0:
            continue
        for move in range(graph.moves_from[node], graph.moves_from[node + 1]):
            for child in graph.child[graph.children_from[move] : graph.children_from[move + 1]]:
                if risky[child]:
                    children.append(risky[child])
            moves.append(move)
            children_from.append(len(children))
        if graph.lives[node] == 0:
            for word in graph.words[graph.words_from[node] : graph.words_from[node + 1]]:
                if number[word] >= 0:
                    children.append(number[word])
            moves.append(len(graph.letter))
            children_from.append(len(children))
        moves_from.append(len(moves))
    return Game(
        np.array(moves_from, np.uint32),
        np.array(children_from, np.uint32),
        np.array(children, np.uint32),
        np.array(moves, np.int32),
    )


@inline
def _learn(side: Learner, first: int, last: int, cost: Floats, optimism: float) -> float:
    """Shift one decision toward its cheaper choices. Returns what it cost as it was played."""
    regret, current = side.regret[first:last], side.current[first:last]
    mean = total = 0.0
    for i in range(len(current)):
        mean += current[i] * cost[i]
    for i in range(len(current)):
        gain = mean - cost[i]
        regret[i] = max(regret[i] + gain, 0.0)
        cost[i] = max(regret[i] + optimism * gain, 0.0)
        total += cost[i]
    if total > 0:
        for i in range(len(current)):
            current[i] = cost[i] / total
    return mean


@hot_kernel
def sweep(
    game: Game,
    guesser: Learner,
    chooser: Learner,
    value: Floats,
    cost: Floats,
    weight: float,
    optimism: float,
) -> None:
    """One turn for each side, counted into the averages with `weight`.

    With `optimism` 1 each side expects its last turn again (predictive regret matching+).
    """
    words, nodes = len(chooser.current), len(game.moves_from) - 1
    for word in range(words):
        value[word] = chooser.current[word]
        chooser.average[word] += weight * chooser.current[word]
    for node in range(nodes - 1, -1, -1):
        first, last = game.moves_from[node], game.moves_from[node + 1]
        for move in range(first, last):
            loss = 0.0
            for child in game.child[game.children_from[move] : game.children_from[move + 1]]:
                loss += value[child]
            cost[move - first] = loss
        value[words + node] = (
            loss if last - first == 1 else _learn(guesser, first, last, cost, optimism)
        )
    reach = value
    reach[:] = 0
    reach[words] = 1
    for node in range(nodes):
        if reach[words + node] == 0:
            continue
        for move in range(game.moves_from[node], game.moves_from[node + 1]):
            flow = reach[words + node] * guesser.current[move]
            if flow > 0:
                guesser.average[move] += weight * flow
                for child in game.child[game.children_from[move] : game.children_from[move + 1]]:
                    reach[child] += flow
    for word in range(words):
        cost[word] = -reach[word]
    _learn(chooser, 0, words, cost, optimism)
