"""Running a batch: plan it, do what is missing, and store each piece as it finishes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product

import polars as pl

from pipeline.errors import PlayerError
from pipeline.jobs.batch import Batch, Solve
from pipeline.jobs.executors import cores, run_jobs
from pipeline.jobs.piece import Piece, Played, play_piece
from pipeline.lab.own_players import register_players
from pipeline.lab.parcels import batch_parcel, piece_parcel
from pipeline.lab.solve import Requests, pending, requests_for, say_how_to_narrow, solve_all
from pipeline.lab.staleness import Fingerprints
from pipeline.lab.workspace import Workspace
from pipeline.players.registry import DEFENDANTS, STRATEGIES
from pipeline.players.spec import Spec
from pipeline.ranges import choose_lengths, format_ranges
from pipeline.solvers.solution import Problem
from pipeline.store.game_rows import Pairing, StoredGames, asked_matchups, matchup_rows
from pipeline.store.wordlists import require_lists, stored_lengths
from pipeline.tournament.sampling import Dice

_SHOWN_FAULTS = 10
_WORTH_PROCESSES = 1_500_000  # Below this size, starting workers takes longer than the work.
_BY_BOARDS = 1000  # The cost of any strategy that has to be played board by board.
_MATCHUP = 1000  # The cost of a matchup, whatever its words.


class Simulation:
    """`asked` are the batch's own solver jobs, and `requests` adds those that its players need."""

    def __init__(self, workspace: Workspace, batch: Batch) -> None:
        self.workspace = workspace
        self.batch = batch
        self.now = Fingerprints(workspace, batch.players)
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
            for problem in self.now.needed_by(pairing):
                if problem not in needed and problem.length in self.counts[problem.wordlist]:
                    expected = strategy.expects if problem.defendant else None
                    effort = self.batch.effort or "standard"
                    needed[problem] = Solve(problem.game, expected or Spec("uniform"), effort)
        return needed | self.asked

    def solves_left(self) -> Requests:
        stored = self.now.solutions

        def will_do(problem: Problem, solve: Solve) -> bool:
            if problem not in stored:
                return False
            if problem in self.asked:
                return bool(solve.seconds) and stored[problem].stopped == "seconds"
            return stored[problem].stopped != "interrupt" and not self.batch.effort

        return pending({p: s for p, s in self.requests.items() if not will_do(p, s)}, stored)

    def missing(self) -> list[Pairing]:
        stored = StoredGames(self.workspace.database)
        sampling = self.batch.seed, self.batch.samples
        return [
            pairing
            for pairing in self.players
            if self.now.games(pairing) not in stored.serving(pairing, sampling)
        ]

    def plan(self) -> pl.DataFrame:
        """One row for each solver and each strategy: its results, and how many are still to do."""
        solves = self.solves_left()
        missing = set(self.missing())
        steps: dict[tuple[str, str, str], list[tuple[int, int, bool]]] = defaultdict(list)
        for problem in self.asked | solves:
            step = problem.length, problem.lives or 0, problem in solves
            steps["solve", problem.wordlist, problem.title].append(step)
        for key in self.players:
            to_do = key in missing or any(p in solves for p in self.now.needed_by(key))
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
        """The batch's rows of `matchups`. A player's fault is raised once the rest is stored."""
        register_players(self.workspace, self.batch.players)
        self.record()
        self.solve(workers, scheduler)
        faults = []
        for _, played in self.play(self.pieces(self.missing()), workers, scheduler):
            faults += [failure.message for failure in played.failures]
        rows = self.rows()
        is_asked = (pl.col("seed") == self.batch.seed) & (pl.col("samples") == self.batch.samples)
        rows = rows.filter(pl.col("seed").is_null() | is_asked)
        say_how_to_narrow(self.workspace, self.requests)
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

    def solve(self, workers: int | None = None, scheduler: str | None = None) -> None:
        self.now = Fingerprints(self.workspace, self.batch.players)
        while solves := self.solves_left():
            solve_all(self.workspace, solves, workers, scheduler)
            self.now = Fingerprints(self.workspace, self.batch.players)
            if all(problem in self.now.solutions for problem in self.requests):
                return  # Otherwise a new equilibrium has made an answer to its words stale.
            if self.solves_left().keys() == solves.keys():
                return

    def pieces(self, pairings: Iterable[Pairing]) -> list[Piece]:
        workspace = self.workspace
        batch = self.batch
        solution = cache(workspace.solution)
        groups: dict[tuple[str, str, int, Spec], list[Pairing]] = defaultdict(list)
        for key in pairings:
            strategy, _ = self.players[key]
            groups[key.wordlist, key.secrets, key.length, strategy].append(key)
        pieces = []
        with workspace.database.reading():
            for (name, secrets, length, strategy), keys in groups.items():
                needed = {problem for key in keys for problem in self.now.needed_by(key)}
                piece = Piece(
                    workspace.packed(name),
                    workspace.packed(secrets),
                    strategy,
                    Dice(batch.seed, batch.samples, strategy.call, length),
                    [(key.lives, self.players[key][1]) for key in keys],
                    {p: solution(p) for p in needed if p in self.now.solutions},
                    batch.limits,
                )
                pieces.append(piece)
        return sorted(pieces, key=lambda piece: piece.dice.length)

    def size(self, piece: Piece) -> int:
        """A rough measure of a piece's time."""
        cost = (
            STRATEGIES.traits(piece.strategy).cost if piece.known == piece.secrets else _BY_BOARDS
        )
        cost += sum(DEFENDANTS.traits(defendant).cost for _, defendant in piece.matchups)
        words = self.counts[piece.secrets.name][piece.dice.length]
        return words * cost + _MATCHUP * len(piece.matchups)

    def play(
        self, pieces: list[Piece], workers: int | None, scheduler: str | None = None
    ) -> list[tuple[Piece, Played]]:
        if not pieces:
            return []
        workspace = self.workspace
        total = sum(map(self.size, pieces))
        workers = workers or (cores() if total > _WORTH_PROCESSES else 1)
        finished = []
        with workspace.progress.task("Playing", total) as task, workspace.outbox.posting() as post:
            for piece, played in run_jobs(play_piece, pieces, workers, scheduler):
                post(piece_parcel(piece, played, self.batch.name, self.now))
                finished.append((piece, played))
                task.advance(self.size(piece))
                task.show(f"{piece.strategy}, length {piece.dice.length}")
        require_lists(workspace.database, workspace.lists.values())
        return finished

    def rows(self) -> pl.DataFrame:
        """The current rows of the batch's pairings, for every seed and sample size."""
        fingerprints = {pairing: self.now.games(pairing) for pairing in self.players}
        return matchup_rows(self.workspace.database, fingerprints)

    def say_who_handed_over(self, rows: pl.DataFrame) -> None:
        names = rows.filter(pl.col("finished_by").is_not_null())["strategy"].unique().sort()
        if len(names):
            self.workspace.progress.remark(
                f"Where no known word fitted the board, ngram guessed for {', '.join(names)}."
            )
