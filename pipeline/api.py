"""The laboratory from Python: each method is a command, and returns a polars frame."""

import os
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from pipeline.defaults import (
    DEFAULT_LIST,
    DEFAULT_LIVES,
    DEFAULT_SAMPLES,
    DEFAULT_SEED,
    DEFAULT_TARGET,
    DEFAULT_TIERS,
    DEFAULT_WORKSPACE,
    WORKSPACE_VARIABLE,
)
from pipeline.lab import advising, lists, ranking, solving, status, verifying
from pipeline.lab.simulating import Simulation
from pipeline.lab.workspace import Workspace
from pipeline.players.base import PlayerError
from pipeline.progress import Progress
from pipeline.ranges import Numbers, single_lives
from pipeline.reading import ReadOptions
from pipeline.reporting.site import prune_reports
from pipeline.store.queries import run_query, saved_queries
from pipeline.store.solutions import solution_rows, stored_solutions
from pipeline.tournament.batch import Batch, amend, make_solve, read_batch

Words = str | Path


class Lab:
    """A workspace. Wherever `words` is taken, it is a stored list's name or a file's path.

    Bad input raises `InputError`, and any other failure `HangmanError`.
    """

    def __init__(self, workspace: str | Path | None = None, quiet: bool = True) -> None:
        path = workspace or os.environ.get(WORKSPACE_VARIABLE) or DEFAULT_WORKSPACE
        self._workspace = Workspace(Path(path), Progress(silent=quiet))

    def ingest(
        self,
        file: str | Path,
        name: str | None = None,
        *,
        language: str | None = None,
        encoding: str = "utf-8",
        word_column: str | None = None,
        weight_column: str | None = None,
        fold_accents: bool = False,
        replace: bool = False,
    ) -> str:
        """Add a word list, and return its name."""
        options = ReadOptions(encoding, word_column, weight_column, fold_accents)
        info = lists.ingest(self._workspace, Path(file), name, language, options, replace)
        if replace:
            prune_reports(self._workspace.database)
        return info.wordlist

    def words(self, words: Words = DEFAULT_LIST) -> pl.DataFrame:
        """A list's rows of `words`."""
        return self.sql("FROM words WHERE wordlist = $name ORDER BY word", name=self._name(words))

    def sql(self, query: str, **parameters: object) -> pl.DataFrame:
        """A read-only query, or a saved one by name."""
        return run_query(self._workspace.database, saved_queries().get(query, query), parameters)

    def advise(
        self,
        pattern: str,
        missed: str = "",
        *,
        words: Words = DEFAULT_LIST,
        lives: int | None = None,
        strategy: str | None = None,
    ) -> pl.DataFrame:
        """Score a board: one row for each open letter, the best first."""
        lives = None if lives is None else single_lives(lives)
        name = self._name(words)
        return advising.advise(self._workspace, name, pattern, missed, lives, strategy).letters

    def simulate(
        self,
        batch: str | Path | None = None,
        *,
        words: Words | Sequence[Words] | None = None,
        lengths: Numbers | None = None,
        lives: Numbers | None = None,
        strategies: str | Sequence[str] | None = None,
        defendants: str | Sequence[str] | None = None,
        secrets: Words | None = None,
        seed: int | None = None,
        samples: int | None = None,
        effort: str | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> pl.DataFrame:
        """Rows of `matchups`. If a player is at fault, the rest is stored and then it is raised."""
        plan = amend(
            read_batch(Path(batch)) if batch else Batch("python"),
            words=words,
            lengths=lengths,
            lives=lives,
            strategies=strategies,
            defendants=defendants,
            secrets=secrets,
            seed=seed,
            samples=samples,
            effort=effort,
        )
        simulation = Simulation(self._workspace, plan)
        rows = simulation.run(workers, scheduler)
        if simulation.faults:
            raise PlayerError("\n".join(simulation.faults))
        return rows

    def solve(
        self,
        game: str,
        *,
        words: Words = DEFAULT_LIST,
        lengths: Numbers | None = None,
        lives: Numbers = DEFAULT_LIVES,
        defendant: str | None = None,
        effort: str | None = None,
        budget: float | None = None,
        gap: float | None = None,
        seconds: float | None = None,
        workers: int | None = None,
    ) -> pl.DataFrame:
        """Rows of `solutions`, for `demon`, `prior` or `nash`."""
        solve = make_solve(
            game=game, defendant=defendant, effort=effort, budget=budget, gap=gap, seconds=seconds
        )
        workspace = self._workspace
        requests = solving.plan_solves(workspace, solve, self._name(words), lengths, lives)
        solving.solve_further(workspace, requests, workers)
        return solution_rows(workspace.database, list(requests))

    def rank(
        self,
        words: Words = DEFAULT_LIST,
        *,
        answers: Words | None = None,
        lengths: Numbers | None = None,
        lives: int = DEFAULT_LIVES,
        target: float = DEFAULT_TARGET,
        tiers: int = DEFAULT_TIERS,
        seed: int = DEFAULT_SEED,
        samples: int = DEFAULT_SAMPLES,
    ) -> pl.DataFrame:
        """One row for each word, the hardest first."""
        games = amend(
            Batch(), lengths=lengths, lives=single_lives(lives), seed=seed, samples=samples
        )
        names = self._name(words), self._name(answers or words)
        return ranking.rank(self._workspace, *names, games, target, tiers).words

    def verify(self) -> pl.DataFrame:
        """Every stored solution, with whether it passed a fresh check."""
        return verifying.verify(self._workspace, list(stored_solutions(self._workspace.database)))

    def status(self) -> pl.DataFrame:
        """What is stored, stale and unfinished."""
        return status.status(self._workspace.database)

    def _name(self, words: Words) -> str:
        return lists.find_list(self._workspace, words).wordlist
