"""Grading a class: a batch in which each file is played apart, and costs only its own row."""

import os
import shlex
import threading
from collections.abc import Iterator
from concurrent.futures import as_completed
from dataclasses import replace
from pathlib import Path

import polars as pl

from pipeline.assets import digest
from pipeline.errors import InputError
from pipeline.jobs.batch import Batch
from pipeline.jobs.contained import Outcome, play_contained
from pipeline.jobs.executors import cores, threads
from pipeline.lab.simulating import Simulation
from pipeline.lab.workspace import Workspace
from pipeline.players.finding import handed_in, strategy_in
from pipeline.players.spec import Spec, parse_spec
from pipeline.ranges import format_ranges
from pipeline.store.matchups import Pairing, piece_parcel, remove_class
from pipeline.store.outbox import Parcel

_YARDSTICKS = [Spec("fixed-order"), Spec("frequency")]
_SHOWN = ["rank", "file", "status", "win_rate", "mean_misses", "reason", "method"]
# A missing module or data file may have been supplied since.
_FAILURES = "SELECT fingerprint, status, reason FROM grades WHERE reason NOT LIKE '%NotFoundError%'"


class Grading(Simulation):
    def __init__(
        self, workspace: Workspace, batch: Batch, folder: Path, function: str | None, seconds: float
    ) -> None:
        if not 0 < seconds < 1e6:
            raise InputError(f"Cannot use {seconds} for --seconds. Give a positive number.")
        self.folder, self.seconds = folder if folder.is_dir() else folder.parent, seconds
        self.files, others = handed_in(folder)
        self.students: dict[Path, Spec] = {}
        self.failures: dict[Path, Outcome] = {}
        for path in self.files:
            try:
                self.students[path] = parse_spec(f"{path}:{strategy_in(path, function)}")
            except InputError as error:
                self.failures[path] = Outcome("failed", str(error))
        # By its path from beside the workspace, so that two folders called `class` stay apart.
        home = workspace.database.workspace.resolve()
        way = os.path.relpath(folder.resolve(), home.parent)
        name = folder.resolve().name if way == "." else Path(way).as_posix()
        self.logs = workspace.database.workspace / "logs" / name.replace("..", "_")
        self.others = [path for path in others if path.resolve() != home]
        strategies = [*_YARDSTICKS, *self.students.values()]
        super().__init__(workspace, replace(batch, name=f"graded {name}", strategies=strategies))

    def _name(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def _attempt(self, spec: Spec | None) -> str:
        """While this stays the same, a file that failed would fail again."""
        mine = [(key, pair) for key, pair in self.players.items() if pair[0] is spec]
        return digest(
            self.seconds, [(key, self.ledger.fingerprint(key, *pair)) for key, pair in mine]
        )

    def _play(self, missing: list[Pairing], workers: int | None, scheduler: str | None) -> None:
        workspace, stop = self.workspace, threading.Event()
        # The yardsticks go first, so that no student's time is spent on compiling.
        if built_in := [key for key in missing if not self.players[key][0].file]:
            super()._play(built_in, workers, None)
        failed = {row[0]: Outcome(*row[1:]) for row in workspace.database.rows(_FAILURES)}
        pieces, jobs = self._pieces(missing), {}
        for path, spec in self.students.items():
            if (attempt := self._attempt(spec)) in failed:
                self.failures[path] = failed[attempt]
            elif mine := [piece for piece in pieces if piece.strategy is spec]:
                jobs[path] = mine
        logs = {path: (self.logs / self._name(path)).with_suffix(".log") for path in jobs}
        with (
            workspace.progress.task("Grading", len(jobs)) as task,
            workspace.outbox.posting() as post,
            threads(workers or cores()) as submit,
        ):
            futures = {
                submit(play_contained, mine, self.seconds, logs[p], stop): p
                for p, mine in jobs.items()
            }
            try:
                for future in as_completed(futures):
                    path, outcome = futures[future], future.result()
                    for piece, played in zip(jobs[path], outcome.played, strict=False):
                        post(piece_parcel(piece, played, self.batch.name, self.ledger.fingerprint))
                    if outcome.status != "ok":
                        self.failures[path] = outcome
                    task.advance()
                    task.show(", ".join(self._name(p) for f, p in futures.items() if f.running()))
            finally:
                stop.set()

    def grade(self, workers: int | None) -> pl.DataFrame:
        """Each length counts by its number of words, and each defendant equally."""
        batch, workspace, name = self.batch, self.workspace, self.batch.words[0]
        size = pl.col("length").replace_strict(self.counts[name], return_dtype=pl.Float64)
        means = (pl.col("win_rate", "mean_misses") * size).sum() / size.sum()
        played = self._compute(workers, None)
        failed = {str(self.students[path]) for path in self.failures.keys() & self.students.keys()}
        self._record([key for key in self.players if key.strategy not in failed])
        scores = played.group_by("strategy").agg(means.round(12), pl.max("method"))
        good = scores.filter(~pl.col("strategy").is_in(list(failed)))
        rows = list(self._rows())
        columns = dict.fromkeys(["file", "strategy", "status", "reason", "fingerprint"], pl.String)
        order = pl.struct(-pl.col("win_rate"), "mean_misses").rank("min")
        grades = (
            pl.DataFrame(rows, columns, orient="row")
            .join(good, on="strategy", how="left")
            .with_columns(rank=pl.when(status="ok").then(order.over("status")))
            .sort("rank", "file", nulls_last=True)
        )
        lengths = format_ranges({key.length for key in self.players})
        against = ", ".join(map(str, batch.defendants))
        rules = f"lengths {lengths}, {batch.lives[0]} lives, against {against}"
        parcel = Parcel({name: workspace.info(name).checksum})
        parcel.put(
            "grades",
            {"wordlist": name, "batch": batch.name},
            grades.with_columns(rules=pl.lit(rules)),
        )
        workspace.outbox.send([parcel])
        self._explain(played, scores, rules)
        return grades.select(_SHOWN)

    def _rows(self) -> Iterator[tuple[str | None, ...]]:
        """Each file's name, strategy, status, reason and attempt."""
        users = {p.parent / file: p for p, spec in self.students.items() for file in spec.beside}
        for path in self.files:
            spec = self.students.get(path)
            status, reason, _ = self.failures.get(path, Outcome("ok"))
            if reason and path in users:
                reason = f"{reason} (It may be just a module of {self._name(users[path])}.)"
            reason = reason and reason.replace(f"{path}:", "")
            yield self._name(path), str(spec) if spec else None, status, reason, self._attempt(spec)

    def _explain(self, played: pl.DataFrame, scores: pl.DataFrame, rules: str) -> None:
        say, sampled = self.workspace.progress.remark, played.filter(method="sampled")
        for spec in _YARDSTICKS:
            _, wins, misses, _ = scores.filter(strategy=str(spec)).row(0)
            say(f"Yardstick: {spec} wins {wins:.2%} with {misses:.2f} misses.")
        say(f"Played at {rules}. What the files printed is in '{self.logs}'.")
        if sampled.height:
            doubt = sampled.select((pl.col("ci_high") - pl.col("ci_low")).max() * 50).item()
            hopeful = " The exploiter finds a bad word for them, but maybe not the worst."
            say(
                f"Sampled marks depend on luck, by up to {doubt:.1f} points either way at a length."
                + hopeful * ("exploiter" in sampled["defendant"])
            )
        if any(outcome.status == "timeout" for outcome in self.failures.values()):
            say("A timeout stands until the file or --seconds changes.")
        if self.others:
            say(
                "Not graded, being no .py file and holding none at the top: "
                f"{', '.join(map(self._name, self.others))}."
            )
        forget = shlex.join(["hangman", "remove", self.batch.name])
        say(f"Reports will show these names and marks. To leave them out: {forget}")


def graded_classes(workspace: Workspace) -> list[str]:
    return [name for (name,) in workspace.database.rows("SELECT DISTINCT batch FROM grades")]


def forget_class(workspace: Workspace, name: str) -> None:
    remove_class(workspace.database, name)
    workspace.progress.tell(f"Removed {name}. `hangman report` takes it off the pages.")
