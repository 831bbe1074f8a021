"""A batch as steps: the solvers that it needs, and the games that are missing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import product

import polars as pl

from pipeline.errors import PlayerError
from pipeline.jobs.batch import Again, Batch, Solve
from pipeline.jobs.durations import playing_seconds
from pipeline.jobs.executors import Call, Machines, Place
from pipeline.jobs.luggage import unless_files_were_missed, with_files
from pipeline.jobs.piece import Piece, Played, play_piece
from pipeline.lab.carrying_out import Step, carry_out
from pipeline.lab.own_players import register_players, under_stored_name
from pipeline.lab.parcels import batch_parcel, note_data_files, piece_parcel
from pipeline.lab.solve import say_how_to_narrow
from pipeline.lab.solver_steps import Requests, SolverStep, requests_for, solver_steps
from pipeline.lab.staleness import Fingerprints
from pipeline.lab.workspace import Workspace
from pipeline.players.spec import Spec
from pipeline.ranges import choose_lengths, format_ranges
from pipeline.solvers.solution import Problem
from pipeline.store.game_rows import Pairing, matchup_rows
from pipeline.tournament.sampling import Dice

_SHOWN_FAULTS = 10


class GamesStep(Step):
    """Some matchups of one strategy at one length, which are played as one piece."""

    stage = "Playing"
    place = Place.PROCESS

    def __init__(self, simulation: "Simulation", pairings: list[Pairing]) -> None:
        super().__init__(simulation.workspace, simulation.fingerprints)
        self.pairings = pairings
        self.limits = simulation.batch.limits
        self.by_word = True
        self.played = Played()
        self._simulation = simulation
        known, secrets, length, *_ = pairings[0]
        strategy, _ = simulation.players[pairings[0]]
        defendants = [simulation.players[key][1] for key in pairings]
        words = simulation.counts[secrets][length]
        samples = simulation.batch.samples
        self.seconds = playing_seconds(strategy, defendants, words, samples, known == secrets)
        self.is_guesswork = any(spec.own for spec in (strategy, *defendants))
        self.lists = [known, secrets]
        self.reads = list(dict.fromkeys(p for key in pairings for p in self.now.needed_by(key)))
        self.needs = [simulation.solvers[p] for p in self.reads if p in simulation.solvers]

    def start(self) -> Call | None:
        missing = list(filter(self._simulation.is_missing, self.pairings))
        if not missing:
            return None
        by_word = [key._replace(defendant="uniform") for key in missing]
        self._stamps = {key: self.now.games(key) for key in missing + by_word}
        piece = self._simulation.piece(missing)
        self._piece = piece._replace(limits=self.limits, by_word=self.by_word)
        is_remote = self.place is Place.CLUSTER
        return partial(play_piece, with_files(self._piece) if is_remote else self._piece)

    def finish(self, played: Played) -> None:
        if self.place is Place.CLUSTER:
            played = unless_files_were_missed(played)
        parcel = piece_parcel(self._piece, played, self._simulation.batch.name, self._stamps)
        for player, files in played.data_files.items():
            note_data_files(parcel, player, files, self.now)
        self.workspace.outbox.post(parcel)
        self.played = replace(played, words={})


class Simulation:
    """`asked` are the batch's own solver jobs, and `requests` adds those that its players need."""

    def __init__(self, workspace: Workspace, batch: Batch) -> None:
        named = partial(under_stored_name, workspace)
        self.batch = batch = replace(
            batch,
            strategies=list(map(named, batch.strategies)),
            defendants=list(map(named, batch.defendants)),
            solve=[replace(how, defendant=named(how.defendant)) for how in batch.solve],
        )
        self.workspace = workspace
        self._stored = set(workspace.stored.stamps["matchups"].drop("stale").rows())
        self._sampling = batch.seed, batch.samples
        names = [*batch.words, batch.secrets] if batch.secrets else batch.words
        self.counts = {name: workspace.stored.lengths[name] for name in names}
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

    @cached_property
    def fingerprints(self) -> Fingerprints:
        return Fingerprints(self.workspace, self.batch.players)

    @cached_property
    def requests(self) -> Requests:
        batch = self.batch
        again = Again.WITH_MORE if batch.effort else Again.IF_INTERRUPTED
        usual = Solve("", effort=batch.effort or "standard", again=again, limits=batch.limits)
        needed = {}
        for pairing, (strategy, _) in self.players.items():
            for problem in self.fingerprints.needed_by(pairing):
                if problem not in needed and problem.length in self.counts[problem.wordlist]:
                    expected = (problem.defendant and strategy.expects) or usual.defendant
                    needed[problem] = replace(usual, game=problem.game, defendant=expected)
        return needed | self.asked

    @cached_property
    def solvers(self) -> dict[Problem, SolverStep]:
        return solver_steps(self.workspace, self.fingerprints, self.requests)

    def is_missing(self, pairing: Pairing) -> bool:
        """An exact row answers for every seed."""
        stamp = self.fingerprints.games(pairing), *pairing
        return self._stored.isdisjoint([(*stamp, None, None), (*stamp, *self._sampling)])

    def waits_for_a_solver(self, pairing: Pairing) -> bool:
        return any(problem in self.solvers for problem in self.fingerprints.needed_by(pairing))

    def games(self, pairings: Iterable[Pairing]) -> list[GamesStep]:
        """For those that are missing, or that a solver may make stale. Short words come first."""
        groups = defaultdict(list)
        for key in sorted(pairings, key=lambda key: key.length):
            if self.is_missing(key) or self.waits_for_a_solver(key):
                groups[key.wordlist, key.length, key.strategy].append(key)
        return [GamesStep(self, keys) for keys in groups.values()]

    def piece(self, pairings: list[Pairing]) -> Piece:
        """Of one strategy on one list at one length."""
        workspace = self.workspace
        batch = self.batch
        now = self.fingerprints
        known, secrets, length, *_ = pairings[0]
        strategy, _ = self.players[pairings[0]]
        needed = {problem for key in pairings for problem in now.needed_by(key)}
        return Piece(
            workspace.packed(known),
            workspace.packed(secrets),
            strategy,
            Dice(batch.seed, batch.samples, strategy.call, length),
            [(key.lives, self.players[key][1]) for key in pairings],
            {problem: workspace.solution(problem) for problem in needed & now.solutions.keys()},
            batch.limits,
        )

    def plan(self) -> pl.DataFrame:
        """One row for each solver and each strategy: its results, and how many are still to do."""
        missing = {key for step in self.games(self.players) for key in step.pairings}
        items = [
            ("solve", key.wordlist, key.title, key.length, key.lives, key in self.solvers)
            for key in self.asked | self.solvers
        ]
        for key in self.players:
            items.append(
                ("play", key.wordlist, key.strategy, key.length, key.lives, key in missing)
            )
        columns = ["step", "wordlist", "what", "lengths", "lives", "to_do"]
        rows = pl.DataFrame(items, columns, orient="row", infer_schema_length=None)
        ranges = (
            pl.col("lengths", "lives").drop_nulls().implode().map_elements(format_ranges, pl.String)
        )
        counts = {"results": pl.len().cast(pl.Int64), "to_do": pl.sum("to_do").cast(pl.Int64)}
        return rows.group_by(columns[:3], maintain_order=True).agg(ranges, **counts)

    def run(self, machines: Machines) -> pl.DataFrame:
        """The batch's rows of `matchups`. A player's fault is raised once the rest is stored."""
        register_players(self.workspace, self.batch.players)
        games = self.games(self.players)
        self.record()
        carry_out(self.workspace, [*self.solvers.values(), *games], machines)
        faults = [str(failure) for step in games for failure in step.played.failures]
        rows = self.rows()
        is_asked = (pl.col("seed") == self.batch.seed) & (pl.col("samples") == self.batch.samples)
        rows = rows.filter(pl.col("seed").is_null() | is_asked)
        self.say_who_handed_over(rows)
        if not self.batch.secrets and any(spec.is_unlisted for spec in self.batch.strategies):
            self.workspace.progress.remark(
                "ngram:unlisted=true rules out the list's words, and they were the secrets. "
                "Give it other words as --secrets."
            )
        if rows["forfeited"].any():
            self.workspace.progress.remark(
                "Where forfeited is true, a player of yours went wrong after a hanging. "
                "That counts against it in mean_misses only."
            )
        if faults:
            lines = list(dict.fromkeys(faults))[:_SHOWN_FAULTS]
            lost = f"Players' faults left {len(self.players) - rows.height} matchups out."
            error = PlayerError("\n".join([*lines, f"{lost} The rest are stored."]))
            error.rows = rows
            raise error
        say_how_to_narrow(self.workspace, self.requests)
        return rows

    def record(self) -> None:
        """Store what is asked for, so that `status` can tell what is unfinished."""
        batch = self.batch
        lists = {name: self.workspace.info(name).checksum for name in self.counts}
        stored = self.workspace.stored.batches
        before = stored.filter(pl.col("wordlist").is_in(batch.words), batch=batch.name).rows()
        if set(before) != {(batch.name, *pairing, *self._sampling) for pairing in self.players}:
            self.workspace.outbox.post(batch_parcel(batch, list(self.players), lists))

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
