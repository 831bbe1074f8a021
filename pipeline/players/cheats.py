"""The built-in defendants that change the word."""

import numpy as np

from pipeline.game.arrays import Indices
from pipeline.game.board import Board
from pipeline.players.base import Cheat, Setting
from pipeline.solvers.budget import Budget
from pipeline.solvers.search.searcher import Prover
from pipeline.solvers.solution import Solution

_USUAL_WORK, _STAMINA, _TIRED = 1e7, 3e8, 1e3


class GreedyDemon(Cheat):
    def __init__(self, setting: Setting) -> None:
        self.lexicon = setting.secret_lexicon

    def keep(self, board: Board, words: Indices, letter: str) -> Indices:
        return self.ranked(words, letter)[0][1]

    def ranked(self, words: Indices, letter: str) -> list[tuple[int, Indices]]:
        """Places and class: the largest first, then the miss, then fewer letters revealed."""
        classes = self.lexicon.partition(words, letter).items()
        return sorted(classes, key=lambda item: (-len(item[1]), item[0].bit_count()))


class Demon(GreedyDemon):
    """Keeps the class that forces the most misses, up to a goal; among equals, the greediest.

    The goal is a hanging, or the misses that can be forced from the empty board if that is more.
    A move gives up proving after its `patience`, or once its `stamina` for all its games is gone,
    and takes the best class found.
    """

    def __init__(self, setting: Setting, solution: Solution) -> None:
        super().__init__(setting)
        self.lives, self.goal = setting.lives, max(setting.lives, int(solution.lower))
        self.prover = Prover(
            self.lexicon, np.ones(len(self.lexicon), np.int64), Budget(), _USUAL_WORK
        )
        self.patience = self.stamina = _STAMINA

    def keep(self, board: Board, words: Indices, letter: str) -> Indices:
        ranked, wanted = self.ranked(words, letter), self.goal - len(board.missed)
        budget, (places, greediest) = self.prover.budget, ranked[0]
        budget.allow(min(self.patience, max(self.stamina - budget.work, _TIRED)))
        best, most = greediest, 0
        for rival, part in ranked[1:]:
            while most < wanted and self.prover.forces(part, most + 1 - (rival == 0)):
                best, most = part, most + 1
        # The largest class is the dearest to value, and need only match the best of the others.
        if self.prover.forces(greediest, most - (places == 0)):
            best = greediest
        self.proven &= not budget.spent
        return best

    def hangs(self, board: Board, words: Indices) -> bool:
        """Whether these words are proven to force a hanging from here."""
        self.prover.budget.allow(self.patience)
        return self.prover.forces(words, board.lives_left(self.lives))
