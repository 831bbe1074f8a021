"""What every job works with."""

import signal
import sys
from dataclasses import replace
from pathlib import Path

from pipeline import jit
from pipeline.game.lexicon import Lexicon, WordList
from pipeline.jobs.packing import PackedList, unpack
from pipeline.players.priors import PRIORS
from pipeline.progress import Progress
from pipeline.solvers.search.searcher import to_tickets
from pipeline.solvers.solution import Problem, Solution
from pipeline.store.database import Database
from pipeline.store.outbox import Outbox
from pipeline.store.solutions import load_solution
from pipeline.store.wordlists import load_list

_COMPILING = "Compiling kernels. This happens once, and takes up to a minute in all."


class Workspace:
    """One job's view of a workspace. Opening it stores any finished work that was left waiting."""

    def __init__(self, path: Path, progress: Progress) -> None:
        if sys.platform != "win32":
            # Importing polars makes waits resume after Ctrl-C, so Python would never see it.
            signal.siginterrupt(signal.SIGINT, True)
        jit.on_compile = lambda: progress.hint(_COMPILING)
        self.database, self.progress = Database(path), progress
        self.outbox = Outbox(self.database, progress.tell)
        self._lists: dict[str, PackedList] = {}
        self.database.prepare()
        self.outbox.flush()

    def packed(self, name: str) -> PackedList:
        if name not in self._lists:
            self._lists[name] = load_list(self.database, name)
        return self._lists[name]

    def words(self, name: str) -> WordList:
        return unpack(self.packed(name))

    def lexicon(self, problem: Problem) -> Lexicon:
        return self.words(problem.wordlist).lexicon(problem.length)

    def solution(self, problem: Problem) -> Solution:
        lexicon = self.lexicon(problem)
        solution = load_solution(self.database, problem, lexicon)
        if problem.defendant:
            return replace(solution, tickets=to_tickets(PRIORS[problem.defendant](lexicon)))
        return solution
