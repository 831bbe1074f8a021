"""Checking in exact arithmetic that an equilibrium's value is a fraction."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import pairwise
from math import lcm

import numpy as np

from pipeline.game.arrays import Floats, Ints
from pipeline.game.lexicon import Lexicon
from pipeline.jit import uncompiled
from pipeline.solvers.graph import push_reach, unfold
from pipeline.solvers.policy import Policy

_DENOMINATOR = 10**7


def whole_tickets(mix: Floats) -> Ints | None:
    """Tickets in just these proportions, if the shares are fractions with a small denominator."""
    denominator = 1
    for share in np.unique(mix).tolist():
        denominator = lcm(denominator, Fraction(share).limit_denominator(_DENOMINATOR).denominator)
        if denominator > _DENOMINATOR:
            return None
    return np.round(mix * denominator).astype(np.int64)


def as_fractions(chances: Iterable[float]) -> list[Fraction]:
    """The simple fractions that some floats stand for, scaled to sum to exactly 1."""
    shares = [Fraction(chance).limit_denominator(_DENOMINATOR) for chance in chances]
    total = sum(shares)
    return [share / total for share in shares]


def worst_chance(lexicon: Lexicon, policy: Policy, lives: int) -> Fraction:
    """The policy's chance on its worst word, with its probabilities read as fractions."""
    graph = unfold(lexicon, policy, lives)
    floats = graph.per_move(policy.probability, 1.0).tolist()
    chance = []
    for first, last in pairwise(graph.moves_from.tolist()):
        chance += as_fractions(floats[first:last])
    reach = np.full(len(graph.lives), Fraction(0))
    reach[0] = Fraction(1)
    uncompiled(push_reach)(graph, graph.parents_first(), np.array(chance), reach)
    lost = np.full(len(lexicon), Fraction(0))
    for node in np.flatnonzero(graph.lives == 0).tolist():
        lost[graph.words_at(node)] += reach[node]
    return 1 - lost.max()
