"""The one door to the laboratory: each method is a command."""

import os
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import fields
from functools import wraps
from inspect import signature
from pathlib import Path
from typing import Any, TypeVar

import polars as pl

from pipeline import defaults
from pipeline.jobs.batch import Batch, amend, make_solve, read_batch
from pipeline.lab import (
    advising,
    exporting,
    held,
    lists,
    querying,
    ranking,
    running,
    solving,
    status,
    verifying,
)
from pipeline.lab.grading import Grading, forget_class, graded_classes
from pipeline.lab.options import ListOptions
from pipeline.lab.simulating import Simulation
from pipeline.lab.workspace import Workspace
from pipeline.players.spec import Player
from pipeline.progress import Progress
from pipeline.ranges import Numbers, single_lives
from pipeline.reporting.site import render_reports
from pipeline.store.database import Database
from pipeline.store.lingering import lingering

Words = Any  # See `Lab`. Those held in memory reach a method as a path.
T = TypeVar("T")


def _with_list_options(method: Callable[..., T]) -> Callable[..., T]:
    """Let a method take the keywords of `ListOptions` too, and lists that are held in memory."""

    @wraps(method)
    def taking(self: "Lab", *arguments: Any, **keywords: Any) -> T:
        names = keywords.keys() & {field.name for field in fields(ListOptions)}
        lab = copy(self)
        options = {name: keywords.pop(name) for name in names}
        call = signature(method).bind(lab, *arguments, **keywords)
        with lingering(), held.as_files(call.arguments, options, Database(self.path)):
            lab._options = ListOptions(**options)
            return method(*call.args, **call.kwargs)

    return taking


class Lab:
    """A workspace. Wherever `words` is taken, it is a stored list's name, a file's path,
    a list of words, a dict of words to weights, or a frame. A player is a name or a function.

    Bad input raises `InputError`, and any other failure `HangmanError`.
    """

    def __init__(self, workspace: str | Path | None = None, quiet: bool = True) -> None:
        path = workspace or os.environ.get(defaults.WORKSPACE_VARIABLE) or defaults.WORKSPACE
        self.path, self.progress = Path(path).expanduser().absolute(), Progress(silent=quiet)
        self._options = ListOptions()
        if not Database(self.path).path.exists():
            self._open()

    @_with_list_options
    def run(
        self,
        words: Words = defaults.LIST,
        *,
        lengths: Numbers | None = None,
        lives: Numbers = defaults.LIVES,
        effort: str = "standard",
        seed: int = defaults.SEED,
        workers: int | None = None,
        replace: bool = False,
        report: bool = True,
    ) -> pl.DataFrame:
        """The whole job, where it is missing or stale. Gives rows of `solutions`."""
        batch, workspace = running.run_batch(lengths, lives, effort, seed), self._open()
        info = lists.find_list(workspace, words, replace=replace)
        rows = running.compute_all(workspace, info, batch, workers)
        if report:
            self.progress.remark(f"Open {self.report(info.wordlist, lives=lives, seed=seed)}")
        return rows

    @_with_list_options
    def report(
        self,
        words: Words = defaults.LIST,
        *,
        lives: Numbers = defaults.LIVES,
        seed: int = defaults.SEED,
    ) -> Path:
        """Render the reports from what is stored, and return the page to open."""
        count, (workspace, name) = single_lives(lives), self._with(words)
        workspace.mark_stale()
        return render_reports(workspace.database, name, count, seed, self.progress)

    @_with_list_options
    def ingest(self, file: Words, name: str | None = None, *, replace: bool = False) -> str:
        """Add a word list, and return its name."""
        path = Path(file).expanduser()
        return lists.ingest(self._open(), path, name, self._options, replace).wordlist

    @_with_list_options
    def find(self, words: Words) -> str:
        """The name of a stored list, or of a file, which is ingested if it is new."""
        return self._with(words)[1]

    @_with_list_options
    def mask(self, words: Words = defaults.LIST) -> Callable[[str], str]:
        """A function that stars out the offensive words of the list's language."""
        workspace, name = self._with(words)
        return workspace.mask(name)

    @_with_list_options
    def words(self, words: Words = defaults.LIST) -> pl.DataFrame:
        """A list's rows of `words`."""
        query = "FROM words WHERE wordlist = $wordlist ORDER BY word"
        return self.sql(query, wordlist=self._with(words)[1])

    @lingering()
    def sql(
        self, query: str, values: Mapping[str, object] = {}, **parameters: object
    ) -> pl.DataFrame:
        """A read-only query: text, a file of it, or a saved query's name."""
        return querying.sql(self._open(), query, {**values, **parameters})

    @_with_list_options
    def advise(
        self,
        pattern: str,
        missed: str = "",
        *,
        words: Words = defaults.LIST,
        lives: Numbers | None = None,
        strategy: Player | None = None,
        defendant: Player | None = None,
        effort: str = "quick",
    ) -> pl.DataFrame:
        """Score a board: one row for each open letter, the best first."""
        count = None if lives is None else single_lives(lives)
        return advising.advise(
            *self._with(words), pattern, missed, count, strategy, defendant, effort
        )

    @_with_list_options
    def simulate(
        self,
        batch: str | Path | None = None,
        *,
        workers: int | None = None,
        scheduler: str | None = None,
        dry_run: bool = False,
        **keys: object,
    ) -> pl.DataFrame:
        """Rows of `matchups`. If a player is at fault, the rest is stored and then it is raised."""
        plan = amend(read_batch(Path(batch).expanduser()) if batch else Batch(), **keys)
        simulation = Simulation(self._open(), plan)
        return simulation.plan() if dry_run else simulation.run(workers, scheduler)

    @_with_list_options
    def solve(
        self,
        game: str,
        *,
        words: Words = defaults.LIST,
        lengths: Numbers | None = None,
        lives: Numbers = defaults.LIVES,
        afresh: bool = False,
        workers: int | None = None,
        **keys: object,
    ) -> pl.DataFrame:
        """Rows of `solutions`. The other keywords are those of a batch's `[[solve]]`."""
        how, (workspace, name) = make_solve(game=game, **keys), self._with(words)
        return solving.solve(workspace, how, name, lengths, lives, workers, afresh)

    @_with_list_options
    def rank(
        self,
        words: Words | None = None,
        *,
        answers: Words | None = None,
        lengths: Numbers | None = None,
        lives: Numbers = defaults.LIVES,
        target: float = defaults.TARGET,
        tiers: int = defaults.TIERS,
        top: int | None = None,
        strategy: Player = "person",
        workers: int | None = None,
        **sampling: int,
    ) -> pl.DataFrame:
        """One row for each word, the hardest first. The other keywords are `seed` and `samples`."""
        games = amend(
            Batch(), lengths=lengths, lives=single_lives(lives), strategies=strategy, **sampling
        )
        return ranking.rank(self._open(), words, answers, games, target, tiers, workers)[:top]

    @_with_list_options
    def verify(
        self,
        words: Words | None = None,
        *,
        lengths: Numbers | None = None,
        lives: Numbers | None = None,
        workers: int | None = None,
    ) -> pl.DataFrame:
        """Each stored solution that matches, with whether it passed a fresh check."""
        name = self._with(words)[1] if words else None
        stored = verifying.chosen_solutions(workspace := self._open(), name, lengths, lives)
        return verifying.verify(workspace, stored, workers)

    @_with_list_options
    def export(
        self,
        folder: str | Path,
        *,
        words: Words = defaults.LIST,
        lengths: Numbers | None = None,
        lives: Numbers = defaults.LIVES,
        strategies: object = None,
    ) -> pl.DataFrame:
        """Write stored solutions, or built-in strategies, as plain files with `check.py`."""
        workspace, name = self._with(words)
        keys = {"words": name, "lengths": lengths, "lives": lives, "defendants": "uniform"}
        batch = amend(Batch(), strategies=strategies or [], **keys)
        return exporting.export(workspace, Path(folder).expanduser(), name, lives, batch)

    @_with_list_options
    def grade(
        self,
        folder: str | Path,
        *,
        words: Words = defaults.LIST,
        lengths: Numbers | None = None,
        lives: Numbers = defaults.LIVES,
        defendants: object = None,
        function: str | None = None,
        seconds: float = defaults.GRADING_SECONDS,
        workers: int | None = None,
    ) -> pl.DataFrame:
        """One row for each Python file of the folder, the best first."""
        workspace, name = self._with(words)
        keys = {"words": name, "lengths": lengths, "lives": single_lives(lives)}
        batch = amend(Batch(), defendants=defendants or "uniform", **keys)
        grading = Grading(workspace, batch, Path(folder).expanduser(), function, seconds)
        return grading.grade(workers)

    @_with_list_options
    def chart(
        self,
        name: str,
        words: Words = defaults.LIST,
        *,
        lives: Numbers = defaults.LIVES,
        seed: int = defaults.SEED,
        **choice: str | int,
    ) -> Any:
        """One of the report's charts, as an Altair object. `length=5` sets its menu."""
        from pipeline.reporting.pages import altair_chart
        from pipeline.reporting.results import Subject

        workspace, wordlist = self._with(words)
        workspace.mark_stale()
        subject = Subject(wordlist, single_lives(lives), seed)
        return altair_chart(workspace.database, subject, name, choice)

    @_with_list_options
    def status(self, words: Words | None = None) -> pl.DataFrame:
        """What is stored, stale and unfinished."""
        name, rows = words and self._with(words)[1], status.status(self._open())
        if rows.is_empty():
            self.progress.tell(f"Nothing is stored in '{self.path}' yet. Start with `hangman run`.")
        return rows.filter(wordlist=name) if name else rows

    def list(self, kind: str | None = None) -> pl.DataFrame:
        """The names of the `strategies`, `defendants`, `lists` and saved `queries`."""
        return status.catalogue(self._open().database, kind)

    def remove(self, name: str) -> None:
        """Drop a list, with its results and its reports; or a graded class."""
        if name in (classes := graded_classes(workspace := self._open())):
            forget_class(workspace, name)
        else:
            lists.remove(workspace, name, classes)

    def _open(self) -> Workspace:
        return Workspace(self.path, self.progress, self._options)

    def _with(self, words: Words) -> tuple[Workspace, str]:
        workspace = self._open()
        return workspace, lists.find_list(workspace, words).wordlist
