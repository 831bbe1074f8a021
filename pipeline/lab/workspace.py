"""What every job works with."""

from dataclasses import replace
from pathlib import Path

from pipeline.game.arrays import Ints
from pipeline.game.lexicon import Lexicon, WordList
from pipeline.game.packing import PackedList, unpack
from pipeline.game.word_weights import PRIORS
from pipeline.masking import Mask
from pipeline.progress import Progress
from pipeline.solvers.games import GAMES
from pipeline.solvers.solution import Problem, Solution
from pipeline.store.database import Database
from pipeline.store.outbox import Outbox
from pipeline.store.solution_rows import load_solution
from pipeline.store.wordlists import ListInfo, load_list, stored_lists


class Workspace:
    """One job's view of a workspace. Opening it stores any finished work that was left waiting."""

    def __init__(self, path: Path, progress: Progress) -> None:
        self.path = path
        self.progress = progress
        self.database = Database(path)
        self.outbox = Outbox(self.database, progress.tell)
        self.lists: dict[str, ListInfo] = {}  # As they were when the job first used them.
        self._packed: dict[str, PackedList] = {}
        self.database.prepare()
        self.outbox.flush()

    def info(self, name: str) -> ListInfo:
        if name not in self.lists:
            self.lists[name] = stored_lists(self.database)[name]
        return self.lists[name]

    def forget_lists(self) -> None:
        """After the job itself has stored or removed one."""
        self.lists.clear()
        self._packed.clear()

    def packed(self, name: str) -> PackedList:
        if name not in self._packed:
            self._packed[name] = load_list(self.database, self.info(name))
        return self._packed[name]

    def mask(self, name: str) -> Mask:
        return Mask(self.info(name).language)

    def words(self, name: str) -> WordList:
        return unpack(self.packed(name))

    def lexicon(self, problem: Problem) -> Lexicon:
        return self.words(problem.wordlist).lexicon(problem.length)

    def solution(self, problem: Problem) -> Solution:
        solution = load_solution(self.database, problem, self.lexicon(problem))
        if problem.defendant in PRIORS:
            return replace(solution, tickets=self.prior_tickets(problem))
        return solution

    def prior_tickets(self, problem: Problem) -> Ints:
        """The weights of a built-in prior, as the problem's solver takes them."""
        weights = PRIORS[str(problem.defendant)](self.lexicon(problem))
        return GAMES[problem.game].tickets(weights)
