"""The smallest board on which guessing the most frequent letter is a mistake."""

from typing import NamedTuple

import numpy as np

from pipeline.game.lexicon import Lexicon
from pipeline.solvers.budget import Budget
from pipeline.solvers.graph import boards_of, unfold
from pipeline.solvers.policy import frequency_policy
from pipeline.solvers.response import best_within
from pipeline.solvers.search.searcher import Prover

_WORK = 10**7


class Trap(NamedTuple):
    pattern: str
    missed: str
    words: str
    greedy_letter: str
    greedy_wins: int
    best_letter: str
    best_wins: int


def smallest_trap(lexicon: Lexicon, lives: int) -> Trap | None:
    """None if a short search finds none. Small boards go first, so the first letter is to blame."""
    graph = unfold(lexicon, frequency_policy(), lives)
    ones = np.ones(len(lexicon), np.int64)
    losses, _ = best_within(lexicon, graph, ones)
    prover = Prover(lexicon, ones, Budget(_WORK), _WORK)
    for node in graph.parents_first()[::-1]:
        if losses[node] == 0 or graph.lives[node] == 0:
            continue
        _, letters = prover.better_moves(graph, losses, np.array([node]))
        if prover.budget.spent:
            return None
        if len(letters) == 0:
            continue
        words = graph.words_at(node)
        loss = prover.least_loss(words, int(graph.lives[node]), int(losses[node]))
        if loss is None:
            return None
        board = boards_of(lexicon, graph)[node]
        return Trap(
            pattern=board.pattern,
            missed=board.missed,
            words=" ".join(lexicon.named(words)),
            greedy_letter=lexicon.alphabet[graph.letter[graph.moves_from[node]]],
            greedy_wins=len(words) - int(losses[node]),
            best_letter=lexicon.alphabet[letters[0]],
            best_wins=len(words) - loss,
        )
    return None
