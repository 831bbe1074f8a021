"""The built-in defendants that change the word."""

from functools import lru_cache
from threading import get_ident

import numpy as np

from pipeline.game.arrays import Indices
from pipeline.game.board import Board
from pipeline.game.lexicon import Lexicon
from pipeline.players.base import Cheat, Setting
from pipeline.solvers.forcing import Oracle
from pipeline.solvers.solution import Solution


class GreedyDemon(Cheat):
    def __init__(self, setting: Setting) -> None:
        self.lexicon = setting.secret_lexicon

    def ranked(self, cells: Indices) -> list[int]:
        """The cells met: the largest class first, then the miss, then fewer letters revealed."""
        sizes = np.bincount(cells)
        met = np.flatnonzero(sizes)
        revealed = np.bitwise_count(self.lexicon.code.places[met])
        return met[np.lexsort((revealed, -sizes[met]))].tolist()

    def keep(self, board: Board, words: Indices, letter: str) -> Indices:
        cells = self.lexicon.cells(letter, words)
        return words[cells == self.ranked(cells)[0]]


@lru_cache(maxsize=2)
def _oracle(lexicon: Lexicon, thread: int) -> Oracle:
    """What one demon has proven saves the next one's time, and changes none of its answers."""
    return Oracle(lexicon)


class Demon(GreedyDemon):
    """Keeps the class that forces the most misses, up to a goal; among equals, the greediest.

    The goal is a hanging, or the misses that can be forced from the empty board if that is more.
    With `patience`, a move gives up proving after that much work and takes the best found.
    """

    def __init__(self, setting: Setting, solution: Solution) -> None:
        super().__init__(setting)
        self.goal = max(setting.lives, int(solution.lower))
        self.oracle = _oracle(self.lexicon, get_ident())
        self.patience: int | None = None

    def keep(self, board: Board, words: Indices, letter: str) -> Indices:
        cells = self.lexicon.cells(letter, words)
        ranked = self.ranked(cells)
        wanted, best, most = self.goal - len(board.missed), ranked[0], 0
        self.oracle.allow(self.patience)
        for cell in ranked if len(ranked) > 1 else ():
            if most >= wanted:
                break
            part, miss = words[cells == cell], int(cell == 0)
            while most < wanted and self.oracle.forces(part, most + 1 - miss):
                best, most = cell, most + 1
        return words[cells == best]
