"""Tournament results as rows, and the batches that asked for them."""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import polars as pl

from pipeline.assets import product_version
from pipeline.jobs.batch import Batch
from pipeline.jobs.packing import unpack
from pipeline.jobs.playing import Piece, Played
from pipeline.players.spec import Spec
from pipeline.store.database import Database, delete
from pipeline.store.outbox import Parcel


class Pairing(NamedTuple):
    """The key of a matchup, but for the seed and sample size of a sampled one."""

    wordlist: str
    secrets: str
    length: int
    lives: int
    strategy: str
    defendant: str = "uniform"  # Results by word are the same for any.


Sampling = tuple[int | None, int | None]  # The seed and the sample size.
EXACT: Sampling = (None, None)
_KEY = ", ".join(Pairing._fields)


def stored_matchups(database: Database) -> dict[Pairing, dict[Sampling, str]]:
    """The fingerprint of every row."""
    found: dict[Pairing, dict[Sampling, str]] = defaultdict(dict)
    for *key, seed, samples, fingerprint in database.rows(
        f"SELECT {_KEY}, seed, samples, fingerprint FROM matchups"
    ):
        found[Pairing(*key)][seed, samples] = fingerprint
    return dict(found)


def asked_matchups(database: Database) -> list[tuple[str, Pairing, Sampling]]:
    rows = database.rows(f"SELECT batch, {_KEY}, seed, samples FROM batches")
    return [(row[0], Pairing(*row[1:7]), row[7:]) for row in rows]


def matchup_rows(
    database: Database, fingerprints: Mapping[Pairing, str], batch: Batch
) -> pl.DataFrame:
    """The current rows of these pairings, in their order."""
    query = "FROM matchups WHERE seed IS NULL OR (seed = $seed AND samples = $samples)"
    rows = database.frame(query, seed=batch.seed, samples=batch.samples)
    schema = rows.select(*Pairing._fields, "fingerprint").schema
    wanted = pl.DataFrame([(*key, f) for key, f in fingerprints.items()], schema, orient="row")
    return rows.join(wanted, on=wanted.columns, maintain_order="right").drop("fingerprint", "stale")


def batch_parcel(batch: Batch, pairings: Sequence[Pairing], lists: dict[str, str]) -> Parcel:
    parcel = Parcel(lists)
    rows = pl.DataFrame(pairings, Pairing._fields, orient="row")
    rows = rows.with_columns(seed=batch.seed, samples=batch.samples)
    for (name,), part in rows.group_by("wordlist"):
        parcel.put("batches", {"batch": batch.name, "wordlist": name}, part)
    return parcel


def players_parcel(specs: Sequence[Spec]) -> Parcel:
    parcel = Parcel({})
    for spec in specs:
        parcel.put("player_files", {"player": str(spec)}, pl.DataFrame({"path": [spec.origin]}))
    return parcel


def piece_parcel(
    piece: Piece, played: Played, batch: str, fingerprint: Callable[..., str]
) -> Parcel:
    known, secrets, dice, strategy = piece.known, piece.secrets, piece.dice, str(piece.strategy)
    parcel = Parcel({known.name: known.checksum, secrets.name: secrets.checksum})
    words = pl.Series(unpack(secrets).lexicon(dice.length).words)

    def put(table: str, key: dict[str, object], sampled: bool, rows: pl.DataFrame) -> None:
        """An exact row stands for every seed. A sampled one leaves other seeds' rows alone."""
        if sampled:
            parcel.replaces.append((table, key | {"seed": None}))
            key = key | {"seed": dice.seed, "samples": dice.samples}
        parcel.put(table, key, rows.with_columns(stale=False))

    key = {"wordlist": known.name, "secrets": secrets.name, "length": dice.length}
    for lives, (win_rate, misses, sampled) in played.words.items():
        rows = pl.DataFrame({"word": words, "win_rate": win_rate, "mean_misses": misses})
        pairing = Pairing(known.name, secrets.name, dice.length, lives, strategy)
        rows = rows.with_columns(
            method=pl.lit("sampled" if sampled else "exact"),
            fingerprint=pl.lit(fingerprint(pairing, piece.strategy)),
        )
        put("word_results", key | {"lives": lives, "strategy": strategy}, sampled, rows)
    for lives, defendant in piece.matchups:
        if score := played.scores.get((lives, str(defendant))):
            pairing = Pairing(
                known.name, secrets.name, dice.length, lives, strategy, str(defendant)
            )
            parameters = {"strategy": piece.strategy.parameters, "defendant": defendant.parameters}
            row = score._asdict() | {
                "batch": batch,
                "parameters": json.dumps(parameters, sort_keys=True, ensure_ascii=False),
                "checksum": known.checksum,
                "version": product_version(),
                "fingerprint": fingerprint(pairing, piece.strategy, defendant),
            }
            put("matchups", pairing._asdict(), score.method == "sampled", pl.DataFrame([row]))
    return parcel


def remove_class(database: Database, batch: str) -> None:
    """Delete a graded class, and all that names its files."""
    students = """SELECT strategy FROM grades WHERE batch = $batch
        UNION SELECT strategy FROM matchups WHERE batch = $batch AND strategy ILIKE '%.py:%'
        EXCEPT SELECT strategy FROM grades WHERE batch <> $batch"""
    with database.writing() as connection:
        for table in ("player_files", "word_results", "matchups"):
            column = "player" if table == "player_files" else "strategy"
            connection.execute(
                f"DELETE FROM {table} WHERE {column} IN ({students})", {"batch": batch}
            )
        for table in ("batches", "grades"):
            delete(connection, table, {"batch": batch})
