"""What a workspace holds, in brief: all that a command plans with, read at one moment."""

from dataclasses import dataclass

import polars as pl

from pipeline.solvers.solution import Problem
from pipeline.store.database import Database
from pipeline.store.game_rows import Pairing
from pipeline.store.player_rows import StoredPlayer, stored_players
from pipeline.store.solution_rows import Summary, stored_solutions
from pipeline.store.wordlists import (
    ListInfo,
    list_fingerprints,
    stored_lengths,
    stored_lists,
    stored_steps,
)

# For each table with a column `stale`, the columns that say what a row was computed from.
STAMPS = {
    "solutions": ["weights_from", *Problem._fields],
    "matchups": ["fingerprint", *Pairing._fields, "seed", "samples"],
    "word_results": ["fingerprint", *Pairing._fields[:-1]],
    "grades": ["wordlist", "batch", "student", "rules", "strategy", "pairings", "checksum"],
}


@dataclass(frozen=True)
class Snapshot:
    changes: int  # The database's count of them, at that moment.
    lists: dict[str, ListInfo]
    lengths: dict[str, dict[int, int]]
    list_fingerprints: dict[str, str]
    steps: dict[tuple[str, str], str]
    solutions: dict[Problem, Summary]
    players: dict[str, StoredPlayer]
    stamps: dict[str, pl.DataFrame]  # The distinct `STAMPS` of each table, with their `stale`.
    batches: pl.DataFrame


def read_snapshot(database: Database) -> Snapshot:
    with database.reading():
        stamps = {
            table: database.frame(f"SELECT DISTINCT {', '.join(columns)}, stale FROM {table}")
            for table, columns in STAMPS.items()
        }
        return Snapshot(
            database.changes,
            stored_lists(database),
            stored_lengths(database),
            list_fingerprints(database),
            stored_steps(database),
            stored_solutions(database),
            stored_players(database),
            stamps,
            database.frame(
                f"SELECT batch, {', '.join(Pairing._fields)}, seed, samples FROM batches"
            ),
        )
