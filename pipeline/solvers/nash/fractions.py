"""Checking in exact arithmetic that an equilibrium's value is a fraction."""

from collections import defaultdict
from fractions import Fraction
from math import lcm

import numpy as np

from pipeline.game.arrays import Floats, Ints
from pipeline.game.lexicon import Lexicon
from pipeline.solvers.graph import unfold
from pipeline.solvers.policy import Policy
from pipeline.solvers.replay import as_fractions

_DENOMINATOR = 10**7


def whole_tickets(mix: Floats) -> Ints | None:
    """Tickets in just these proportions, if the shares are fractions with a small denominator."""
    denominator = 1
    for share in np.unique(mix).tolist():
        denominator = lcm(denominator, Fraction(share).limit_denominator(_DENOMINATOR).denominator)
        if denominator > _DENOMINATOR:
            return None
    return np.round(mix * denominator).astype(np.int64)


def worst_chance(lexicon: Lexicon, policy: Policy, lives: int) -> Fraction:
    """The policy's chance on its worst word, with its probabilities read as fractions."""
    graph = unfold(lexicon, policy, lives)
    chance = graph.per_move(policy.probability, 1.0).tolist()
    reach, lost = defaultdict(Fraction, {0: Fraction(1)}), defaultdict[int, Fraction](Fraction)
    for node in graph.parents_first().tolist():
        first, last = graph.moves_from[node : node + 2].tolist()
        for word in graph.words_at(node).tolist() if graph.lives[node] == 0 else ():
            lost[word] += reach[node]
        for move, share in enumerate(as_fractions(chance[first:last]), first):
            for child in graph.children_of(move).tolist():
                reach[child] += reach[node] * share
    return 1 - max(lost.values(), default=Fraction(0))
