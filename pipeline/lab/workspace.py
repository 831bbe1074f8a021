"""What every job works with."""

import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from pipeline import jit
from pipeline.assets import digest
from pipeline.game.arrays import Ints
from pipeline.game.lexicon import Lexicon, WordList
from pipeline.jobs.packing import PackedList, unpack
from pipeline.lab.options import ListOptions
from pipeline.masking import Mask
from pipeline.players.priors import PRIORS
from pipeline.players.spec import Spec
from pipeline.progress import Progress
from pipeline.solvers.search.searcher import to_tickets
from pipeline.solvers.solution import Problem, Solution
from pipeline.store.database import BusyError, Database, ReadOnlyError
from pipeline.store.matchups import players_parcel
from pipeline.store.outbox import Outbox
from pipeline.store.solutions import load_solution
from pipeline.store.staleness import mark_games, mark_solutions
from pipeline.store.wordlists import ListInfo, load_list, require_lists, stored_lists

_COMPILING = "Compiling kernels. This happens once, and takes up to a minute in all."


class Workspace:
    """One job's view of a workspace. Opening it stores any finished work that was left waiting."""

    def __init__(self, path: Path, progress: Progress, options: ListOptions | None = None) -> None:
        if sys.platform != "win32":
            # Importing polars makes waits resume after Ctrl-C, so Python would never see it.
            signal.siginterrupt(signal.SIGINT, True)
        jit.on_compile = lambda: progress.hint(_COMPILING)
        self.database, self.progress = Database(path), progress
        self.options = options or ListOptions()
        self.outbox = Outbox(self.database, progress.tell)
        self.lists: dict[str, ListInfo] = {}  # As they were when the job first met them.
        self._packed: dict[str, PackedList] = {}
        self.own: dict[str, Spec] = {}  # The users' own players that the job has met.
        self.database.prepare()
        self.outbox.flush()

    def meet(self, players: Iterable[Spec]) -> None:
        """Note where users' own players are, so that results follow what they are now."""
        if new := {str(spec): spec for spec in players if spec.file and str(spec) not in self.own}:
            self.own |= new
            self.outbox.send([players_parcel(list(new.values()))])

    def mark_stale(self, games: bool = True) -> None:
        """Look again at all that the stored results depend on."""
        try:
            mark_solutions(self.database, lambda problem: digest(self._tickets(problem).tobytes()))
            if games:
                mark_games(self.database)
        except (BusyError, ReadOnlyError) as error:
            self.progress.remark(f"The column `stale` may be wrong, and cannot be updated: {error}")

    @contextmanager
    def computing(self) -> Iterator[None]:
        """Around a job that stores results, which may make others stale."""
        self.mark_stale(games=False)
        try:
            yield
        finally:
            require_lists(self.database, self.lists.values())
            self.mark_stale()

    def info(self, name: str) -> ListInfo:
        if name not in self.lists:
            self.lists[name] = stored_lists(self.database)[name]
        return self.lists[name]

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
        return (
            replace(solution, tickets=self._tickets(problem))
            if problem.defendant in PRIORS
            else solution
        )

    def _tickets(self, problem: Problem) -> Ints:
        return to_tickets(PRIORS[str(problem.defendant)](self.lexicon(problem)))
