"""Running a batch: plan it, do what is missing, and store each piece as it finishes."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from itertools import product

import polars as pl

from pipeline.errors import InputError
from pipeline.jobs.batch import Batch, Solve
from pipeline.jobs.executors import cores, run_jobs
from pipeline.jobs.playing import Piece, play_piece
from pipeline.lab.lists import find_list, find_vocabulary
from pipeline.lab.solving import Requests, pending, requests_for, say_how_to_narrow, solve_all
from pipeline.lab.workspace import Workspace
from pipeline.players.base import PlayerError
from pipeline.players.spec import Spec
from pipeline.ranges import choose_lengths, format_ranges
from pipeline.solvers.solution import Problem
from pipeline.store.matchups import Pairing, batch_parcel, matchup_rows, piece_parcel
from pipeline.store.solutions import stored_solutions
from pipeline.store.staleness import Ledger, needed_by
from pipeline.store.wordlists import stored_lengths
from pipeline.tournament.sampling import Dice

_SHOWN_FAULTS = 10
_WORTH_PROCESSES = 1_500_000  # Below this size, starting workers takes longer than the work.
# How many times slower than `frequency` a strategy is.
_SLOWNESS = {"proportional": 150, "ngram": 250, "equilibrium": 20, "person": 150}


class Simulation:
    """`asked` are the batch's own solver jobs, and `requests` adds those that its players need."""

    def __init__(self, workspace: Workspace, batch: Batch) -> None:
        self.workspace, self.batch = workspace, batch
        self.faults: list[str] = []
        self.players: dict[Pairing, tuple[Spec, Spec]] = {}
        self.asked: Requests = {}
        database = workspace.database
        find = find_vocabulary if batch.secrets else find_list
        names = dict.fromkeys(find(workspace, words).wordlist for words in batch.words)
        other = batch.secrets and find_list(workspace, batch.secrets, secrets=True).wordlist
        if other and {workspace.info(name).reveal for name in names} != {
            workspace.info(other).reveal
        }:
            raise InputError(
                "The words and the secrets reveal different letters. Give --reveal for both."
            )
        workspace.meet(batch.players)
        workspace.mark_stale(games=False)
        with database.reading():
            self.counts = {name: stored_lengths(database, name) for name in {*names, other} if name}
            self.ledger = Ledger(database)
        picked_from = [other] if other else list(names)
        present = {length for name in picked_from for length in self.counts[name]}
        lengths = choose_lengths(batch.lengths, present, ", ".join(picked_from))
        for name in names:
            secrets = other or name
            for length, lives, strategy, defendant in product(
                lengths, batch.lives, batch.strategies, batch.defendants
            ):
                if length in self.counts[secrets]:
                    pairing = Pairing(name, secrets, length, lives, str(strategy), str(defendant))
                    self.players[pairing] = strategy, defendant
            own = [length for length in lengths if length in self.counts[name]]
            self.asked |= requests_for(batch.solve, name, own, batch.lives)
        self.requests: Requests = {
            problem: Solve(problem.game, effort=batch.effort or "standard")
            for pairing, players in self.players.items()
            for problem in needed_by(pairing, *players)
            if problem.length in self.counts[problem.wordlist]
        } | self.asked

    def ask(self, more: Requests) -> None:
        self.asked |= more
        self.requests |= more
        self.ledger.solutions = stored_solutions(self.workspace.database)

    def _solves(self) -> Requests:
        """The solvers that have work left."""
        stored = self.ledger.solutions

        def will_do(problem: Problem, solve: Solve) -> bool:
            stopped = stored[problem].stopped if problem in stored else "interrupt"
            if problem in self.asked:
                return bool(solve.seconds) and stopped == "seconds"
            return stopped != "interrupt" and not self.batch.effort

        return pending({p: s for p, s in self.requests.items() if not will_do(p, s)}, stored)

    def _fingerprints(self) -> dict[Pairing, str]:
        return {key: self.ledger.fingerprint(key, *pair) for key, pair in self.players.items()}

    def _missing(self, fingerprints: dict[Pairing, str]) -> list[Pairing]:
        sampling = self.batch.seed, self.batch.samples
        return [key for key, f in fingerprints.items() if not self.ledger.has(key, sampling, f)]

    def plan(self) -> pl.DataFrame:
        """One row for each solver and each strategy: its results, and how many are still to do."""
        solves, missing = self._solves(), set(self._missing(self._fingerprints()))
        steps: dict[tuple[str, str, str], list[tuple[int, int, bool]]] = defaultdict(list)
        for problem in self.asked | solves:
            step = problem.length, problem.lives or 0, problem in solves
            steps["solve", problem.wordlist, problem.title].append(step)
        for key, players in self.players.items():
            to_do = key in missing or any(p in solves for p in needed_by(key, *players))
            steps["play", key.wordlist, key.strategy].append((key.length, key.lives, to_do))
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
        self._record(self.players)
        return self._compute(workers, scheduler)

    def solve(self, workers: int | None = None, scheduler: str | None = None) -> None:
        if solves := self._solves():
            solve_all(self.workspace, solves, workers, scheduler)
            self.ledger = Ledger(self.workspace.database)

    def _compute(self, workers: int | None, scheduler: str | None) -> pl.DataFrame:
        """The batch's rows of `matchups`. A player's fault is raised once the rest is stored."""
        workspace = self.workspace
        with workspace.computing():
            self.solve(workers, scheduler)
            fingerprints = self._fingerprints()
            if missing := self._missing(fingerprints):
                self._play(missing, workers, scheduler)
        rows = matchup_rows(workspace.database, fingerprints, self.batch)
        say_how_to_narrow(workspace, self.requests)
        if self.faults:
            lines = list(dict.fromkeys(self.faults))[:_SHOWN_FAULTS]
            lost = f"Players' faults left {len(self.players) - rows.height} matchups out."
            raise PlayerError("\n".join([*lines, f"{lost} The rest are stored."]), rows)
        return rows

    def _record(self, pairings: Collection[Pairing]) -> None:
        """Store what is asked for, so that `status` can tell what is unfinished."""
        batch = self.batch
        lists = {name: self.workspace.info(name).checksum for name in self.counts}
        asked = {(batch.name, key, (batch.seed, batch.samples)) for key in pairings}
        before = {r for r in self.ledger.asked if r[0] == batch.name and r[1].wordlist in lists}
        if asked != before:
            self.workspace.outbox.send([batch_parcel(batch, list(pairings), lists)])

    def _pieces(self, missing: list[Pairing]) -> list[Piece]:
        workspace, batch, solution = self.workspace, self.batch, cache(self.workspace.solution)
        groups: dict[tuple[str, str, int, Spec], list[Pairing]] = defaultdict(list)
        for key in missing:
            groups[key.wordlist, key.secrets, key.length, self.players[key][0]].append(key)
        return [
            Piece(
                workspace.packed(name),
                workspace.packed(secrets),
                strategy,
                Dice(batch.seed, batch.samples, strategy.call, length),
                [(key.lives, self.players[key][1]) for key in keys],
                {
                    problem: solution(problem)
                    for key in keys
                    for problem in needed_by(key, *self.players[key])
                    if problem in self.ledger.solutions
                },
            )
            for (name, secrets, length, strategy), keys in groups.items()
        ]

    def _size(self, piece: Piece) -> int:
        """A rough measure of a piece's time."""
        by_boards = piece.strategy.file or piece.known != piece.secrets
        slowness = 1000 if by_boards else _SLOWNESS.get(piece.strategy.name, 1)
        perfect_cheats = sum(defendant.name == "demon" for _, defendant in piece.matchups)
        words = self.counts[piece.secrets.name][piece.dice.length]
        return words * (slowness + 50 * perfect_cheats) + 1000 * len(piece.matchups)

    def _play(self, missing: list[Pairing], workers: int | None, scheduler: str | None) -> None:
        with self.workspace.database.reading():
            pieces = sorted(self._pieces(missing), key=lambda piece: piece.dice.length)
        size = sum(map(self._size, pieces))
        workers = workers or (cores() if size > _WORTH_PROCESSES else 1)
        workspace = self.workspace
        apart = any(spec.file for key in missing for spec in self.players[key])
        with workspace.progress.task("Playing", size) as task, workspace.outbox.posting() as post:
            for piece, played in run_jobs(play_piece, pieces, workers, scheduler, apart):
                post(piece_parcel(piece, played, self.batch.name, self.ledger.fingerprint))
                self.faults += played.faults
                task.advance(self._size(piece))
                task.show(f"{piece.strategy}, length {piece.dice.length}")
