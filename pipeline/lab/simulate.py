"""Running a batch: plan it, do what is missing, and store each piece as it finishes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cache
from itertools import product
from typing import NamedTuple

import polars as pl

from pipeline.errors import PlayerError
from pipeline.jobs.batch import Batch, Solve
from pipeline.jobs.durations import playing_seconds
from pipeline.jobs.executors import Jobs, cores, jobs_of
from pipeline.jobs.piece import Piece, Played, play_piece
from pipeline.lab.own_players import register_players
from pipeline.lab.parcels import batch_parcel, piece_parcel
from pipeline.lab.solve import Requests, pending, requests_for, solve_all, solver_seconds
from pipeline.lab.staleness import Fingerprints
from pipeline.lab.workspace import Workspace
from pipeline.players.spec import Spec
from pipeline.ranges import choose_lengths, format_ranges
from pipeline.solvers.games import mix_of
from pipeline.solvers.solution import Problem
from pipeline.store.game_rows import Pairing, StoredGames, asked_matchups, matchup_rows
from pipeline.store.wordlists import require_lists, stored_lengths
from pipeline.tournament.sampling import Dice

_SHOWN_FAULTS = 10
_EASY = 1  # Seconds for a solver.
_WORTH_PROCESSES = 8  # Seconds of games, below which starting workers gains nothing.


class _Group(NamedTuple):
    """The pairings that are played as one piece."""

    wordlist: str
    secrets: str
    length: int
    strategy: Spec


class Simulation:
    """`asked` are the batch's own solver jobs, and `requests` adds those that its players need."""

    def __init__(self, workspace: Workspace, batch: Batch) -> None:
        self.workspace = workspace
        self.batch = batch
        self.fingerprints = Fingerprints(workspace, batch.players)
        names = [*batch.words, batch.secrets] if batch.secrets else batch.words
        self.counts = {name: stored_lengths(workspace.database, name) for name in names}
        picked_from = [batch.secrets] if batch.secrets else batch.words
        present = {length for name in picked_from for length in self.counts[name]}
        self.lengths = choose_lengths(batch.lengths, present, ", ".join(picked_from))
        self.players = dict(self._pairings())
        self.asked: Requests = {}
        for name in batch.words:
            lengths = [length for length in self.lengths if length in self.counts[name]]
            self.asked |= requests_for(batch.solve, name, lengths, batch.lives)

    def look_again(self) -> None:
        """After solutions were stored."""
        self.fingerprints = Fingerprints(self.workspace, self.batch.players)

    def _pairings(self) -> Iterator[tuple[Pairing, tuple[Spec, Spec]]]:
        batch = self.batch
        choices = product(
            batch.words, self.lengths, batch.lives, batch.strategies, batch.defendants
        )
        for name, length, lives, strategy, defendant in choices:
            secrets = batch.secrets or name
            if length in self.counts[secrets]:
                pairing = Pairing(name, secrets, length, lives, str(strategy), str(defendant))
                yield pairing, (strategy, defendant)

    @property
    def requests(self) -> Requests:
        needed = {}
        for pairing, (strategy, _) in self.players.items():
            for problem in self.fingerprints.needed_by(pairing):
                if problem not in needed and problem.length in self.counts[problem.wordlist]:
                    expected = strategy.expects if problem.defendant else None
                    effort = self.batch.effort or "standard"
                    needed[problem] = Solve(problem.game, expected or Spec("uniform"), effort)
        return needed | self.asked

    def solves_left(self) -> Requests:
        stored = self.fingerprints.solutions

        def is_good_enough(problem: Problem, solve: Solve) -> bool:
            if problem not in stored:
                return False
            if problem in self.asked:
                return bool(solve.seconds) and stored[problem].stopped == "seconds"
            return stored[problem].stopped != "interrupt" and not self.batch.effort

        return pending({p: s for p, s in self.requests.items() if not is_good_enough(p, s)}, stored)

    def missing(self) -> list[Pairing]:
        stored = StoredGames(self.workspace.database)
        sampling = self.batch.seed, self.batch.samples
        return [
            pairing
            for pairing in self.players
            if self.fingerprints.games(pairing) not in stored.serving(pairing, sampling)
        ]

    def plan(self) -> pl.DataFrame:
        """One row for each solver and each strategy: its results, and how many are still to do."""
        solves = self.solves_left()
        missing = set(self.to_play(solves))
        steps: dict[tuple[str, str, str], list[tuple[int, int, bool]]] = defaultdict(list)
        for problem in self.asked | solves:
            step = problem.length, problem.lives or 0, problem in solves
            steps["solve", problem.wordlist, problem.title].append(step)
        for key in self.players:
            steps["play", key.wordlist, key.strategy].append(
                (key.length, key.lives, key in missing)
            )
        rows = [
            (
                *key,
                format_ranges({length for length, _, _ in items}),
                format_ranges({lives for _, lives, _ in items if lives}),
                len(items),
                sum(to_do for _, _, to_do in items),
            )
            for key, items in steps.items()
        ]
        columns = ["step", "wordlist", "what", "lengths", "lives", "results", "to_do"]
        return pl.DataFrame(rows, columns, orient="row")

    def run(self, workers: int | None = None, scheduler: str | None = None) -> pl.DataFrame:
        """The batch's rows of `matchups`. A player's fault is raised once the rest is stored."""
        register_players(self.workspace, self.batch.players)
        self.record()
        faults = []
        for _, played in self.compute(workers, scheduler):
            faults += [failure.message for failure in played.failures]
        rows = self.rows()
        is_asked = (pl.col("seed") == self.batch.seed) & (pl.col("samples") == self.batch.samples)
        rows = rows.filter(pl.col("seed").is_null() | is_asked)
        self.say_who_handed_over(rows)
        if faults:
            lines = list(dict.fromkeys(faults))[:_SHOWN_FAULTS]
            lost = f"Players' faults left {len(self.players) - rows.height} matchups out."
            error = PlayerError("\n".join([*lines, f"{lost} The rest are stored."]))
            error.rows = rows
            raise error
        return rows

    def record(self) -> None:
        """Store what is asked for, so that `status` can tell what is unfinished."""
        batch = self.batch
        lists = {name: self.workspace.info(name).checksum for name in self.counts}
        asked = {(pairing, (batch.seed, batch.samples)) for pairing in self.players}
        before = {
            (pairing, sampling)
            for name, pairing, sampling in asked_matchups(self.workspace.database)
            if name == batch.name and pairing.wordlist in batch.words
        }
        if asked != before:
            self.workspace.outbox.send([batch_parcel(batch, list(self.players), lists)])

    def part(self, pairings: Iterable[Pairing]) -> "Simulation":
        """Some of its games, with just the solvers that they need."""
        part = copy(self)
        part.players = {pairing: self.players[pairing] for pairing in pairings}
        part.asked = {}
        return part

    def compute(self, workers: int | None, scheduler: str | None) -> list[tuple[Piece, Played]]:
        """Solve and play what is missing. Games whose solutions are ready do not wait."""
        self.look_again()
        missing = self.to_play(self.solves_left())
        if not missing:
            self.solve(workers, scheduler)
            return []
        with self._games(self.game_seconds(missing), workers, scheduler) as (games, finished):
            self._solve_easy_lengths(workers, scheduler)
            solves = self.solves_left()
            waiting = {self._group(key) for key in missing if self._waits_for(key, solves)}
            ready = [key for key in self.missing() if self._group(key) not in waiting]
            games.waiting.extend(self.pieces(ready))
            self.solve(workers, scheduler, meanwhile=games)
            later = [key for key in self.missing() if self._group(key) in waiting]
            self._finish(games, self.pieces(later))
        return finished

    def _solve_easy_lengths(self, workers: int | None, scheduler: str | None) -> None:
        """So that their games can be played while the hard lengths are solved."""
        solves = self.solves_left()
        seconds = solver_seconds(self.workspace, solves)
        hard = {problem.length for problem in solves if seconds[problem] > _EASY}
        if hard:
            easy = {problem: how for problem, how in solves.items() if problem.length not in hard}
            solve_all(self.workspace, easy, workers, scheduler)
            self.look_again()

    def to_play(self, solves: Requests) -> list[Pairing]:
        """Those that are missing, or that these solves may make stale."""
        missing = set(self.missing())
        return [key for key in self.players if key in missing or self._waits_for(key, solves)]

    def _waits_for(self, pairing: Pairing, solves: Requests) -> bool:
        return any(p in solves or mix_of(p) in solves for p in self.fingerprints.needed_by(pairing))

    def solve(
        self,
        workers: int | None = None,
        scheduler: str | None = None,
        meanwhile: Jobs[Piece, Played] | None = None,
    ) -> None:
        self.look_again()
        while solves := self.solves_left():
            solve_all(self.workspace, solves, workers, scheduler, meanwhile=meanwhile)
            self.look_again()
            if all(problem in self.fingerprints.solutions for problem in self.requests):
                return  # Otherwise a new equilibrium has made an answer to its words stale.
            if self.solves_left().keys() == solves.keys():
                return

    def _group(self, pairing: Pairing) -> _Group:
        strategy, _ = self.players[pairing]
        return _Group(pairing.wordlist, pairing.secrets, pairing.length, strategy)

    def _groups(self, pairings: Iterable[Pairing]) -> dict[_Group, list[Pairing]]:
        groups = defaultdict(list)
        for pairing in pairings:
            groups[self._group(pairing)].append(pairing)
        return groups

    def pieces(self, pairings: Iterable[Pairing]) -> list[Piece]:
        workspace = self.workspace
        batch = self.batch
        solution = cache(workspace.solution)
        pieces = []
        with workspace.database.reading():
            for (name, secrets, length, strategy), keys in self._groups(pairings).items():
                needed = {problem for key in keys for problem in self.fingerprints.needed_by(key)}
                piece = Piece(
                    workspace.packed(name),
                    workspace.packed(secrets),
                    strategy,
                    Dice(batch.seed, batch.samples, strategy.call, length),
                    [(key.lives, self.players[key][1]) for key in keys],
                    {p: solution(p) for p in needed if p in self.fingerprints.solutions},
                    batch.limits,
                )
                pieces.append(piece)
        return sorted(pieces, key=lambda piece: piece.dice.length)

    def game_seconds(self, pairings: Iterable[Pairing]) -> float:
        return sum(
            self._seconds(group, [self.players[key][1] for key in keys])
            for group, keys in self._groups(pairings).items()
        )

    def _seconds(self, group: _Group, defendants: list[Spec]) -> float:
        words = self.counts[group.secrets][group.length]
        are_known = group.wordlist == group.secrets
        return playing_seconds(group.strategy, defendants, words, self.batch.samples, are_known)

    def _piece_seconds(self, piece: Piece) -> float:
        group = _Group(piece.known.name, piece.secrets.name, piece.dice.length, piece.strategy)
        return self._seconds(group, [defendant for _, defendant in piece.matchups])

    def play(self, pieces: list[Piece], workers: int | None) -> list[tuple[Piece, Played]]:
        if not pieces:
            return []
        seconds = sum(map(self._piece_seconds, pieces))
        with self._games(seconds, workers and min(workers, len(pieces)), None) as (games, finished):
            self._finish(games, pieces)
        return finished

    @contextmanager
    def _games(
        self, seconds: float, workers: int | None, scheduler: str | None
    ) -> Iterator[tuple[Jobs[Piece, Played], list[tuple[Piece, Played]]]]:
        """A place to play pieces, and the list of those that have been stored."""
        workspace = self.workspace
        finished: list[tuple[Piece, Played]] = []

        def store(piece: Piece, played: Played) -> None:
            post(piece_parcel(piece, played, self.batch.name, self.fingerprints))
            finished.append((piece, played))
            task.advance(self._piece_seconds(piece))

        solving = sum(solver_seconds(workspace, self.solves_left()).values())
        title = "Solving" if solving else "Playing"
        workers = workers or (cores() if seconds > _WORTH_PROCESSES else 1)
        with (
            workspace.progress.task(title, seconds=solving + seconds) as task,
            workspace.outbox.posting() as post,
            jobs_of(play_piece, store, workers, scheduler) as games,
        ):
            yield games, finished
        require_lists(workspace.database, workspace.lists.values())

    def _finish(self, games: Jobs[Piece, Played], pieces: list[Piece]) -> None:
        games.waiting.extend(pieces)
        with self.workspace.progress.task("Playing"):
            games.complete()

    def rows(self) -> pl.DataFrame:
        """The current rows of the batch's pairings, for every seed and sample size."""
        fingerprints = {pairing: self.fingerprints.games(pairing) for pairing in self.players}
        return matchup_rows(self.workspace.database, fingerprints)

    def say_who_handed_over(self, rows: pl.DataFrame) -> None:
        names = rows.filter(pl.col("finished_by").is_not_null())["strategy"].unique().sort()
        if len(names):
            self.workspace.progress.remark(
                f"Where no known word fitted the board, ngram guessed for {', '.join(names)}."
            )
