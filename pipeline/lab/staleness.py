"""What is stale. Every result is stored with a fingerprint of all that it was computed from, and
it is current for as long as that fingerprint would still come out the same.

Jobs ask `Fingerprints` what is left to do. `refresh` writes the same answers into the columns
`stale`, for those who read the database with SQL.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from typing import Any

import polars as pl

from pipeline.assets import digest
from pipeline.code_digest import code_digest
from pipeline.errors import InputError
from pipeline.lab.workspace import Workspace
from pipeline.players.own.code import OwnCode, code_at
from pipeline.players.own.data_files import WRITTEN, data_checksum
from pipeline.players.registry import DEFENDANTS, STRATEGIES, Side
from pipeline.players.spec import Spec, parse_spec
from pipeline.solvers.games import mix_of
from pipeline.solvers.solution import Problem
from pipeline.store.database import Database, update_rows
from pipeline.store.game_rows import Pairing
from pipeline.store.solution_rows import Summary, stores_weights

_BUILT_IN = "built in"


class Fingerprints:
    """As they are at one moment. The `given` players count instead of stored ones of their name."""

    def __init__(self, workspace: Workspace, given: Iterable[Spec] = ()) -> None:
        self._workspace = workspace
        self._given = {str(spec): spec for spec in given}
        self.lists = workspace.stored.list_fingerprints
        self.stored_solutions = dict(workspace.stored.solutions)
        self.players = workspace.stored.players
        self.built_in_weights = cache(self._built_in_weights)
        self.code = cache(self._code)
        self.data_files = cache(self._files_of)
        self.player = cache(self._player)
        self._built_in = cache(self._parse)
        self._need = cache(self._solution_for)

    def note(self, solutions: Mapping[Problem, Summary]) -> None:
        """These have taken the place of the solutions that were stored."""
        self.stored_solutions |= solutions
        vars(self).pop("solutions", None)

    @cached_property
    def solutions(self) -> dict[Problem, Summary]:
        """The stored solutions that are current. Only a known defendant's can go stale."""
        return {
            problem: summary
            for problem, summary in self.stored_solutions.items()
            if problem.defendant is None or self._weights_hold(problem, summary)
        }

    def weights(self, problem: Problem) -> str:
        """Of what a known defendant's weights are made from."""
        words = self.lists.get(problem.wordlist)
        if mix := mix_of(problem):
            solved = self.stored_solutions.get(mix)
            return digest(words, solved and solved.fingerprint)
        if stores_weights(problem):
            return digest(words, self.player(str(problem.defendant)))
        return digest(words, code_digest("pipeline.game.word_weights"))

    def _weights_hold(self, problem: Problem, summary: Summary) -> bool:
        """A proof is dear, so one whose fingerprint differs gets a second look."""
        if summary.weights_from == self.weights(problem):
            return True
        return not stores_weights(problem) and summary.weights == self.built_in_weights(problem)

    def _built_in_weights(self, problem: Problem) -> str:
        return digest(self._workspace.prior_tickets(problem).tobytes())

    def games(self, pairing: Pairing) -> str | None:
        """Of a matchup, or of a strategy's results by word. None where a player is gone."""
        players = self.player(pairing.strategy), self.player(pairing.defendant)
        if None in players:
            return None
        solutions = [self.solutions.get(problem) for problem in self.needed_by(pairing)]
        return _cached_digest(
            code_digest("pipeline.jobs.piece"),
            self.lists.get(pairing.wordlist),
            self.lists.get(pairing.secrets),
            players,
            *(solution and solution.fingerprint for solution in solutions),
        )

    def needed_by(self, pairing: Pairing) -> list[Problem]:
        """The solutions that its players are made from."""
        wordlist, secrets, length, lives, strategy, defendant = pairing
        problems = (
            self._need(STRATEGIES, strategy, wordlist, length, lives),
            self._need(DEFENDANTS, defendant, secrets, length, lives),
        )
        return [problem for problem in problems if problem]

    def _solution_for(
        self, side: Side[Any], player: str, words: str, length: int, lives: int
    ) -> Problem | None:
        spec = self._built_in(player)
        if spec and spec.name in side.entries:
            return side.needs(spec, words, length, lives)
        return None

    def _player(self, name: str) -> str | None:
        """Of a user's player: its code, and those of the files that it used which have changed."""
        if self._built_in(name):
            return _BUILT_IN
        inputs = self.data_files(name)
        now = {path: data_checksum(path) for path in sorted(inputs) if inputs[path] != WRITTEN}
        changed = {path: checksum for path, checksum in now.items() if checksum != inputs[path]}
        return self.code(name) and digest(self.code(name), changed)

    def _files_of(self, name: str) -> dict[str, str]:
        """Those that a player's present code has used, each as it was when it was first read."""
        stored = self.players.get(name)
        return dict(stored.inputs.get(self.code(name), {})) if stored else {}

    def _code(self, name: str) -> str | None:
        """Of a user's player's own file, and of its adapter. None if either is gone."""
        codes: list[OwnCode | None] = [None]
        if spec := self._given.get(name):
            codes = [spec.own, *filter(None, [spec.adapter])]
        elif stored := self.players.get(name):
            codes = [code_at(origin) for origin in (stored.path, stored.adapter) if origin]
        return None if None in codes else digest(*(code.checksum for code in codes if code))

    def _parse(self, name: str) -> Spec | None:
        """A stored name as a built-in player. None if it is a user's."""
        if name in self.players or (name in self._given and self._given[name].own):
            return None
        try:
            spec = parse_spec(name)
        except InputError:
            return None
        is_known = spec.name in STRATEGIES.entries or spec.name in DEFENDANTS.entries
        return spec if is_known and not spec.own else None

    def mark(self, pairings: Iterable[Pairing]) -> str:
        return digest(*map(self.games, pairings))

    def mark_is_stale(self, *stamp: Any) -> bool:
        """A student who handed in nothing that could be played has no mark to go stale."""
        *_, player, pairings, checksum = stamp
        games = map(Pairing._make, json.loads(pairings or "[]"))
        return player is not None and checksum != self.mark(games)

    def examples(self, problem: Problem) -> str:
        """Of the reports' examples that are made from one solution."""
        solved = self.solutions[problem]
        code = code_digest("pipeline.jobs.examples")
        return digest(code, self.lists[problem.wordlist], solved.fingerprint, solved.upper)


_cached_digest = cache(digest)


def refresh(workspace: Workspace) -> None:
    """Bring every column `stale` up to date."""
    database = workspace.database
    now = Fingerprints(workspace)
    stored = workspace.stored

    def solution_is_stale(_weights_from: str | None, *key: Any) -> bool:
        return Problem(*key) not in now.solutions

    def games_are_stale(fingerprint: str | None, *key: Any) -> bool:
        pairing = Pairing(*key[: len(Pairing._fields)])
        return fingerprint is None or fingerprint != now.games(pairing)

    tests: dict[str, Callable[..., bool]] = {
        "solutions": solution_is_stale,
        "matchups": games_are_stale,
        "word_results": games_are_stale,
        "grades": now.mark_is_stale,
    }
    marked = dict(stored.stamps)
    for table, is_stale in tests.items():  # The snapshot is right even if nothing can be written.
        marks = pl.Series([is_stale(*row[:-1]) for row in marked[table].rows()], dtype=pl.Boolean)
        stored.stamps[table] = marked[table].with_columns(stale=marks)
    for table, rows in stored.stamps.items():
        update_rows(database, table, rows.filter(rows["stale"] != marked[table]["stale"]))
    restamp(database, now, [problem for problem in now.solutions if problem.defendant])


def restamp(database: Database, now: Fingerprints, problems: Iterable[Problem]) -> None:
    """Proofs whose weights still hold take today's fingerprint, so each is looked at only once."""
    changed = {
        problem: now.stored_solutions[problem]._replace(weights_from=now.weights(problem))
        for problem in problems
        if now.stored_solutions[problem].weights_from != now.weights(problem)
    }
    if changed:
        rows = [(*problem, new.weights, new.weights_from) for problem, new in changed.items()]
        columns = [*Problem._fields, "weights", "weights_from"]
        frame = pl.DataFrame(rows, columns, orient="row", infer_schema_length=None)
        update_rows(database, "solutions", frame)
        now.note(changed)
