"""Finished work as the rows that store it."""

import json
from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from pipeline.assets import digest, product_version
from pipeline.game.packing import unpack
from pipeline.jobs.batch import Batch
from pipeline.jobs.piece import Piece, Played
from pipeline.jobs.solver_run import SolveJob, SolverRun
from pipeline.lab.staleness import Fingerprints
from pipeline.players.own.data_files import WRITTEN
from pipeline.solvers.games import DEMON, GAMES
from pipeline.solvers.solution import Round
from pipeline.store.game_rows import Pairing
from pipeline.store.outbox import Parcel
from pipeline.store.solution_rows import (
    Summary,
    checkpoint_rows,
    problem_key,
    stores_weights,
    words_table,
)


def batch_parcel(batch: Batch, pairings: Sequence[Pairing], lists: dict[str, str]) -> Parcel:
    parcel = Parcel(lists)
    rows = pl.DataFrame(pairings, Pairing._fields, orient="row")
    rows = rows.with_columns(seed=batch.seed, samples=batch.samples)
    for (name,), part in rows.group_by("wordlist"):
        parcel.put("batches", {"batch": batch.name, "wordlist": name}, part)
    return parcel


def piece_parcel(
    piece: Piece, played: Played, batch: str, stamps: Mapping[Pairing, str | None]
) -> Parcel:
    known = piece.known
    secrets = piece.secrets
    dice = piece.dice
    parcel = Parcel({known.name: known.checksum, secrets.name: secrets.checksum})
    words = pl.Series(unpack(secrets).lexicon(dice.length).words)

    def put(
        table: str, pairing: Pairing, method: str, rows: pl.DataFrame, cut_short_at: int | None
    ) -> None:
        """An exact row stands for every seed. A sampled one leaves other seeds' rows alone."""
        key: dict[str, object] = pairing._asdict()
        if table == "word_results":
            del key["defendant"]
        rows = rows.with_columns(fingerprint=pl.lit(stamps[pairing]), stale=False)
        if method == "sampled" and cut_short_at:
            rows = rows.with_columns(seed=dice.seed, samples=cut_short_at)
        elif method == "sampled":
            parcel.replaces.append((table, key | {"seed": None}))
            key |= {"seed": dice.seed, "samples": dice.samples}
        parcel.put(table, key, rows)

    few_words = {lives: len(s.words) for lives, s in played.words.items() if s.words is not None}
    for lives, scores in played.words.items():
        columns = {
            "word": words.gather(scores.played),
            "win_rate": scores.win_rate[lives],
            "mean_misses": scores.mean_misses,
            "method": scores.method,
        }
        pairing = Pairing(known.name, secrets.name, dice.length, lives, str(piece.strategy))
        put("word_results", pairing, scores.method, pl.DataFrame(columns), few_words.get(lives))
    for lives, defendant in piece.matchups:
        if score := played.scores.get((lives, str(defendant))):
            players = str(piece.strategy), str(defendant)
            parameters = {"strategy": piece.strategy.parameters, "defendant": defendant.parameters}
            row = score._asdict() | {
                "batch": batch,
                "parameters": json.dumps(parameters, sort_keys=True, ensure_ascii=False),
                "checksum": known.checksum,
                "version": product_version(),
                "finished_by": "ngram" if played.handed_over else None,
            }
            pairing = Pairing(known.name, secrets.name, dice.length, lives, *players)
            del row["cut_short_at"]
            cut_short_at = few_words.get(lives, score.cut_short_at)
            put("matchups", pairing, score.method, pl.DataFrame([row]), cut_short_at)
    return parcel


def note_data_files(parcel: Parcel, player: str, files: dict[str, str], now: Fingerprints) -> None:
    """Each file is recorded once, as it was when the player first read it."""
    known = now.data_files(player)
    for path, checksum in files.items():
        is_newly_written = checksum == WRITTEN and known.get(path) != WRITTEN
        if path not in known or is_newly_written:
            known[path] = checksum
            key = {"player": player, "code": now.code(player), "path": path}
            parcel.put("player_inputs", key, pl.DataFrame({"checksum": [checksum]}))


def solution_parcel(job: SolveJob, run: SolverRun, now: Fingerprints) -> Parcel:
    problem = job.problem
    solution = run.solution
    game = GAMES[problem.game]
    parcel = Parcel({problem.wordlist: job.words.checksum})

    def put(table: str, rows: pl.DataFrame) -> None:
        parcel.put(table, problem_key(problem, table), rows)

    replaced = now.stored_solutions.get(problem)
    summary = _summary(job, run, replaced if job.earlier else None)
    if game.known_defendant:
        summary |= {
            "weights": digest(solution.tickets.tobytes()),
            "weights_from": now.weights(problem),
        }
    put("solutions", pl.DataFrame([summary]))
    put("policies", run.moves)
    rounds = [(float(lower), float(upper), work) for lower, upper, work in solution.rounds]
    put(
        "solution_rounds",
        pl.DataFrame(rounds, Round._fields, orient="row").with_row_index("round", 1),
    )
    picked = np.flatnonzero(solution.tickets)
    tickets = solution.tickets[picked]
    words = pl.DataFrame({"word": unpack(job.words).lexicon(problem.length).named(picked)})
    if game.mixed:
        words = words.with_columns(tickets=tickets, probability=tickets / tickets.sum())
        steps = pl.DataFrame([step._asdict() for step in run.chase])
        put("checkpoints", checkpoint_rows(solution.checkpoint))
        put("response_chase", steps.with_row_index("step", 1))
    if table := words_table(problem):
        put(table, words.with_columns(tickets=tickets) if stores_weights(problem) else words)
    if game is DEMON and replaced and replaced.fingerprint != summary["fingerprint"]:
        # These games were the old policy's.
        put("example_games", pl.DataFrame())
    return parcel


def _summary(job: SolveJob, run: SolverRun, old: Summary | None) -> dict[str, object]:
    solution = run.solution
    used_up = job.how.work if run.stopped == "budget" else 0
    evidence = [run.moves[column].to_numpy().tobytes() for column in ("position", "probability")]
    return {
        "lower": float(solution.lower),
        "upper": float(solution.upper),
        "method": "exact" if solution.lower == solution.upper else "bounded",
        "stopped": run.stopped,
        "fraction": None if solution.fraction is None else str(solution.fraction),
        "work": run.work + (old.work if old else 0),
        "budget": max(used_up, old.budget if old else 0),
        "checksum": job.words.checksum,
        "version": product_version(),
        "fingerprint": digest(*evidence, "".join(run.moves["letter"]), solution.tickets.tobytes()),
    }
