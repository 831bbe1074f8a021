"""What a matchup depends on. A stored row is current while its fingerprint is still this one."""

from collections.abc import Mapping
from pathlib import Path

from pipeline.assets import code_digest, digest
from pipeline.errors import InputError
from pipeline.players.registry import DEFENDANTS, STRATEGIES
from pipeline.players.spec import Spec, parse_spec
from pipeline.solvers.solution import Problem
from pipeline.store.database import Database
from pipeline.store.matchups import EXACT, Pairing, Sampling, asked_matchups, stored_matchups
from pipeline.store.solutions import stored_solutions
from pipeline.store.wordlists import stored_lists


def needed_by(pairing: Pairing, strategy: Spec, defendant: Spec) -> list[Problem]:
    problems = [
        STRATEGIES.needs(strategy, pairing.wordlist, pairing.length, pairing.lives),
        DEFENDANTS.needs(defendant, pairing.secrets, pairing.length, pairing.lives),
    ]
    return [problem for problem in problems if problem]


class Ledger:
    """The store's fingerprints at one moment."""

    def __init__(self, database: Database) -> None:
        with database.reading():
            self.lists = stored_lists(database)
            self.solutions = stored_solutions(database)
            self.matchups = stored_matchups(database)
            self.asked = asked_matchups(database)
            self._paths = {name: Path(path) for name, path in database.rows("FROM player_files")}

    def fingerprint(self, pairing: Pairing, strategy: Spec, defendant: Spec) -> str:
        solutions = [self.solutions.get(p) for p in needed_by(pairing, strategy, defendant)]
        return digest(
            code_digest("pipeline.jobs.playing"),
            self.lists[pairing.wordlist].checksum,
            self.lists[pairing.secrets].checksum,
            strategy.source,
            defendant.source,
            [solution and solution.fingerprint for solution in solutions],
        )

    def has(self, pairing: Pairing, sampling: Sampling, fingerprint: str | None) -> bool:
        rows = self.matchups.get(pairing, {})
        return any(rows[key] == fingerprint for key in (EXACT, sampling) if key in rows)

    def fingerprints_now(self, pairings: set[Pairing]) -> dict[Pairing, str | None]:
        """By the players' files as they are now. None where a file is gone."""
        names = {name for pairing in pairings for name in (pairing.strategy, pairing.defendant)}
        specs = {name: _reread(name, self._paths) for name in names}
        return {
            pairing: self.fingerprint(pairing, strategy, defendant)
            if (strategy := specs[pairing.strategy]) and (defendant := specs[pairing.defendant])
            else None
            for pairing in pairings
        }


def _reread(name: str, paths: Mapping[str, Path]) -> Spec | None:
    try:
        return parse_spec(name, paths.get(name))
    except InputError:
        return None
