"""The built-in defendants that change the word."""

from functools import lru_cache
from threading import get_ident

import numpy as np

from pipeline.game.arrays import Indices
from pipeline.game.board import Board
from pipeline.game.lexicon import Lexicon
from pipeline.players.base import Cheat, Setting
from pipeline.solvers.budget import NO_LIMIT, Budget
from pipeline.solvers.search.searcher import Prover
from pipeline.solvers.solution import Solution

_USUAL_WORK = 5e7


class GreedyDemon(Cheat):
    def __init__(self, setting: Setting) -> None:
        self.lexicon = setting.secret_lexicon

    def keep(self, board: Board, words: Indices, letter: str) -> Indices:
        return self.ranked(words, letter)[0][1]

    def ranked(self, words: Indices, letter: str) -> list[tuple[int, Indices]]:
        """Places and class: the largest first, then the miss, then fewer letters revealed."""
        classes = self.lexicon.partition(words, letter).items()
        return sorted(classes, key=lambda item: (-len(item[1]), item[0].bit_count()))


@lru_cache(maxsize=2)
def _prover(lexicon: Lexicon, thread: int) -> Prover:
    """What one demon has proven saves the next one's time, and changes none of its answers."""
    return Prover(lexicon, np.ones(len(lexicon), np.int64), Budget(), _USUAL_WORK)


class Demon(GreedyDemon):
    """Keeps the class that forces the most misses, up to a goal; among equals, the greediest.

    The goal is a hanging, or the misses that can be forced from the empty board if that is more.
    With `patience`, a move gives up proving after that much work and takes the best found.
    """

    def __init__(self, setting: Setting, solution: Solution) -> None:
        super().__init__(setting)
        self.goal = max(setting.lives, int(solution.lower))
        self.prover = _prover(self.lexicon, get_ident())
        self.patience = NO_LIMIT

    def keep(self, board: Board, words: Indices, letter: str) -> Indices:
        ranked, wanted = self.ranked(words, letter), self.goal - len(board.missed)
        best, most = ranked[0][1], 0
        self.prover.budget.allow(self.patience)
        for places, part in ranked if len(ranked) > 1 else ():
            while most < wanted and self.prover.forces(part, most + 1 - (places == 0)):
                best, most = part, most + 1
        return best
