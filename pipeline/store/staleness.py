"""What each result depends on. A row is current while its fingerprint is still this one."""

from collections.abc import Callable, Iterator
from functools import cache

import polars as pl

from pipeline.assets import code_digest, digest
from pipeline.players.registry import DEFENDANTS, STRATEGIES
from pipeline.players.spec import Spec, reread
from pipeline.solvers.games import NASH
from pipeline.solvers.solution import Problem
from pipeline.store.database import Database, matching, registered
from pipeline.store.matchups import EXACT, Pairing, Sampling, asked_matchups, stored_matchups
from pipeline.store.solutions import stored_solutions, stores_weights, weights_from
from pipeline.store.wordlists import list_fingerprints

_NOBODY = Spec("uniform")  # Results by word depend on no defendant.


def needed_by(pairing: Pairing, strategy: Spec, defendant: Spec) -> list[Problem]:
    problems = [
        STRATEGIES.needs(strategy, pairing.wordlist, pairing.length, pairing.lives),
        DEFENDANTS.needs(defendant, pairing.secrets, pairing.length, pairing.lives),
    ]
    return [problem for problem in problems if problem]


def mix_of(problem: Problem) -> Problem | None:
    """The equilibrium whose words a prior is solved for, if any."""
    is_mix = problem.defendant == "equilibrium"
    return problem._replace(game=NASH.name, defendant=None) if is_mix else None


class Ledger:
    """The store's fingerprints at one moment."""

    def __init__(self, database: Database) -> None:
        with database.reading():
            self.lists = list_fingerprints(database)
            self.solutions = stored_solutions(database)
            self.matchups = stored_matchups(database)
            self.asked = asked_matchups(database)
            origins = dict(database.rows("SELECT player, path FROM player_files"))
        self.reread = cache(lambda name: reread(name, origins.get(name)))
        self._digest = cache(digest)

    def fingerprint(self, pairing: Pairing, strategy: Spec, defendant: Spec = _NOBODY) -> str:
        solutions = [self.solutions.get(p) for p in needed_by(pairing, strategy, defendant)]
        return self._digest(
            code_digest("pipeline.jobs.playing"),
            self.lists.get(pairing.wordlist),
            self.lists.get(pairing.secrets),
            strategy.checksum,
            defendant.checksum,
            *(solution and solution.fingerprint for solution in solutions),
        )

    def fingerprint_now(self, pairing: Pairing) -> str | None:
        """By the players' files as they are now. None where a file is gone."""
        strategy, defendant = self.reread(pairing.strategy), self.reread(pairing.defendant)
        return self.fingerprint(pairing, strategy, defendant) if strategy and defendant else None

    def source_of(self, problem: Problem) -> str:
        """What the weights of `equilibrium`, or of a user's own defendant, are now made from."""
        mix, spec = self.solutions.get(mix_of(problem) or problem), self.reread(problem.defendant)
        made_by = mix and mix.fingerprint if mix_of(problem) else spec and spec.checksum
        return digest(self.lists.get(problem.wordlist), made_by)

    def has(self, pairing: Pairing, sampling: Sampling, fingerprint: str | None) -> bool:
        rows = self.matchups.get(pairing, {})
        return any(rows[key] == fingerprint for key in (EXACT, sampling) if key in rows)


def mark_solutions(database: Database, weights_of: Callable[[Problem], str]) -> None:
    """Mark the priors whose weights have changed. `weights_of` sums up a built-in prior's."""
    marks, changes = ("weights", "weights_from", "stale"), []
    with database.reading():
        lists, ledger = list_fingerprints(database), cache(lambda: Ledger(database))
        query = (
            f"SELECT {', '.join(Problem._fields + marks)} FROM solutions WHERE defendant NOTNULL"
        )
        for *key, weights, source, stale in database.rows(query):
            problem, now = Problem(*key), (weights, source, stale)
            if stores_weights(problem):
                now = weights, source, ledger().source_of(problem) != source
            elif (made_from := weights_from(lists[problem.wordlist])) != source:
                current = weights_of(problem)  # Format 1 recorded none, and is trusted.
                now = weights or current, made_from, weights not in (None, current)
            if now != (weights, source, stale):
                new = {f"new_{mark}": value for mark, value in zip(marks, now, strict=True)}
                changes.append(problem._asdict() | {"weights_from": source} | new)
    if changes:
        # A row that another command has solved again meanwhile no longer matches.
        same = matching([*Problem._fields, "weights_from"])
        setting = ", ".join(f"{mark} = $new_{mark}" for mark in marks)
        with database.writing() as connection:
            connection.executemany(f"UPDATE solutions SET {setting} WHERE {same}", changes)


def mark_games(database: Database) -> None:
    """Bring the `stale` column of `matchups` and `word_results` up to date."""
    with database.reading():
        changes = list(_wrong_marks(database, Ledger(database)))
    for table, rows in changes:
        same = " AND ".join(f"t.{c} IS NOT DISTINCT FROM incoming.{c}" for c in rows.columns[:-1])
        with database.writing() as connection, registered(connection, rows):
            connection.execute(
                f"UPDATE {table} t SET stale = incoming.stale FROM incoming WHERE {same}"
            )


def _wrong_marks(database: Database, ledger: Ledger) -> Iterator[tuple[str, pl.DataFrame]]:
    for table, key in (("matchups", Pairing._fields), ("word_results", Pairing._fields[:-1])):
        rows = database.frame(f"SELECT DISTINCT {', '.join(key)}, fingerprint, stale FROM {table}")
        stale = [
            not stored or stored != ledger.fingerprint_now(Pairing(*pairing))
            for *pairing, stored, _ in rows.rows()
        ]
        wrong = rows.filter(pl.col("stale") != pl.Series(stale, dtype=pl.Boolean))
        if wrong.height:
            yield table, wrong.with_columns(~pl.col("stale"))
