"""The smallest board on which guessing the most frequent letter is a mistake."""

from typing import NamedTuple

import numpy as np

from pipeline.game.lexicon import Lexicon
from pipeline.solvers.budget import Budget
from pipeline.solvers.policy import boards_of, frequency_policy, unfold
from pipeline.solvers.response import best_within
from pipeline.solvers.searcher import FULL_WIDTH, Searcher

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
    graph, ones = unfold(lexicon, frequency_policy(), lives), np.ones(len(lexicon), np.int64)
    losses, searcher = best_within(graph, ones)[0], Searcher(lexicon, Budget(_WORK))
    searcher.aim(ones, FULL_WIDTH, _WORK)
    for node in graph.parents_first()[::-1]:
        if losses[node] == 0 or graph.lives[node] == 0:
            continue
        found = searcher.improve(graph, losses, np.array([node]))
        if searcher.budget.spent:
            return None
        if len(found.letter):
            words, board = graph.words_at(node), boards_of(lexicon, graph)[node]
            loss = searcher.loss(words, int(graph.lives[node]), int(losses[node]))
            if loss is not None:
                return Trap(
                    board.pattern,
                    board.missed,
                    " ".join(lexicon.named(words)),
                    lexicon.alphabet[graph.letter[graph.moves_from[node]]],
                    len(words) - int(losses[node]),
                    lexicon.alphabet[found.letter[0]],
                    len(words) - loss,
                )
    return None
