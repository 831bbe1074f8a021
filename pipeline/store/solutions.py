"""Solutions as rows, and back."""

from fractions import Fraction
from io import BytesIO
from typing import NamedTuple

import numpy as np
import polars as pl

from pipeline.assets import code_digest, digest, product_version
from pipeline.errors import HangmanError
from pipeline.game.lexicon import Lexicon
from pipeline.jobs.batch import Solve
from pipeline.jobs.packing import unpack
from pipeline.jobs.solving import SolveJob, SolverRun
from pipeline.players.priors import PRIORS
from pipeline.solvers.games import GAMES
from pipeline.solvers.policy import make_policy
from pipeline.solvers.solution import Checkpoint, Problem, Round, Solution
from pipeline.store.database import Database, matching
from pipeline.store.formats import FORMAT_VERSION
from pipeline.store.outbox import Parcel

SHOWN = [*Problem._fields, "lower", "upper", "method", "stopped", "fraction"]


class Summary(NamedTuple):
    """What a row of `solutions` says, besides its problem."""

    lower: float
    upper: float
    stopped: str
    work: int
    budget: int
    fingerprint: str

    def is_open(self, solve: Solve) -> bool:
        return self.upper - self.lower > (solve.gap if GAMES[solve.game].mixed else 0)


def stored_solutions(database: Database, stale: bool = False) -> dict[Problem, Summary]:
    """The current ones, or the stale ones."""
    columns = ", ".join(Problem._fields + Summary._fields)
    rows = database.rows(f"SELECT {columns} FROM solutions WHERE stale = $s ORDER BY ALL", s=stale)
    return {Problem(*row[:5]): Summary(*row[5:]) for row in rows}


def solution_rows(database: Database, problems: list[Problem]) -> pl.DataFrame:
    rows = database.frame(f"SELECT {', '.join(SHOWN)} FROM solutions ORDER BY ALL")
    wanted = set(problems)
    return rows.filter(pl.Series([row[:5] in wanted for row in rows.rows()], dtype=pl.Boolean))


def rows_of(database: Database, table: str, problem: Problem, columns: str) -> pl.DataFrame:
    key = _key(problem, table)
    return database.frame(
        f"SELECT {columns} FROM {table} WHERE {matching(key)} ORDER BY ALL", **key
    )


def stores_weights(problem: Problem) -> bool:
    """Whether it answers a defendant that is no built-in prior."""
    return problem.defendant not in (None, *PRIORS)


def _words_table(problem: Problem) -> str | None:
    return "prior_weights" if stores_weights(problem) else GAMES[problem.game].words_table


def load_solution(database: Database, problem: Problem, lexicon: Lexicon) -> Solution:
    """A built-in prior's weights are not stored: its `tickets` are zero."""
    table, tickets = _words_table(problem), np.zeros(len(lexicon), np.int64)
    with database.reading():
        bounds = rows_of(database, "solutions", problem, "lower, upper, fraction")
        moves = rows_of(database, "policies", problem, "position, letter, probability")
        rounds = rows_of(database, "solution_rounds", problem, "round, lower, upper, work")
        words = rows_of(database, table, problem, "*").to_dicts() if table else []
    try:
        [(lower, upper, fraction)] = bounds.rows()
        value = Fraction(fraction) if fraction else None
        letter = np.array([lexicon.alphabet.index(letter) for letter in moves["letter"]], np.int32)
        number = {word: index for index, word in enumerate(lexicon.words)}
        for row in words:
            tickets[number[row["word"]]] = row.get("tickets", 1)
    except (KeyError, ValueError) as error:
        raise HangmanError(
            f"The stored solution of {problem} does not fit the list {problem.wordlist!r}. "
            "Compute it again with `hangman solve --afresh`."
        ) from error
    policy = make_policy(moves["position"].to_numpy(), letter, moves["probability"].to_numpy())
    return Solution(
        problem, lower, upper, policy, tickets, [Round(*r[1:]) for r in rounds.rows()], value
    )


def load_checkpoint(database: Database, problem: Problem) -> Checkpoint:
    """Empty if there is none that this version can read. Formats 1 and 2 hold the same arrays."""
    stored = rows_of(database, "checkpoints", problem, "format, arrays").rows()
    return dict(np.load(BytesIO(stored[0][1]))) if stored and stored[0][0] <= FORMAT_VERSION else {}


def _checkpoint_rows(checkpoint: Checkpoint) -> pl.DataFrame:
    if not checkpoint:
        return pl.DataFrame()
    np.savez_compressed(packed := BytesIO(), allow_pickle=False, **checkpoint)
    return pl.DataFrame({"arrays": [packed.getvalue()], "format": FORMAT_VERSION})


def weights_from(list_fingerprint: str) -> str:
    """While this stays the same, so do the weights of the list's priors."""
    return digest(code_digest("pipeline.players.priors"), list_fingerprint)


def solution_parcel(
    job: SolveJob, run: SolverRun, old: Summary | None, source: str | None
) -> Parcel:
    """`source` is what the weights were made from, unless they are a built-in prior's."""
    solution, moves, problem, game = run.solution, run.moves, job.problem, GAMES[job.problem.game]
    parcel = Parcel({problem.wordlist: job.words.checksum})

    def put(table: str, rows: pl.DataFrame) -> None:
        parcel.put(table, _key(problem, table), rows)

    used_up = job.how.work if run.stopped == "budget" else 0
    evidence = (moves[column].to_numpy().tobytes() for column in ("position", "probability"))
    summary = {
        "lower": float(solution.lower),
        "upper": float(solution.upper),
        "method": "exact" if solution.lower == solution.upper else "bounded",
        "stopped": run.stopped,
        "fraction": solution.fraction and str(solution.fraction),
        "work": run.work + (old.work if old else 0),
        "budget": max(used_up, old.budget if old else 0),
        "checksum": job.words.checksum,
        "version": product_version(),
        "fingerprint": digest(*evidence, "".join(moves["letter"]), solution.tickets.tobytes()),
    }
    if game.known_defendant:
        summary |= {
            "weights": digest(solution.tickets.tobytes()),
            "weights_from": source or weights_from(job.words.fingerprint),
        }
    if game.counts_misses and (not old or old.fingerprint != summary["fingerprint"]):
        parcel.replaces.append(("example_games", _key(problem, "demon_words")))  # They used it.
    put("solutions", pl.DataFrame([summary]))
    put("policies", moves)
    rounds = pl.DataFrame(
        [(float(a), float(b), w) for a, b, w in solution.rounds], Round._fields, orient="row"
    )
    put("solution_rounds", rounds.with_row_index("round", 1))
    picked = np.flatnonzero(solution.tickets)
    words = pl.DataFrame({"word": unpack(job.words).lexicon(problem.length).named(picked)})
    if game.mixed:
        tickets = solution.tickets[picked]
        words = words.with_columns(tickets=tickets, probability=tickets / tickets.sum())
        steps = pl.DataFrame([step._asdict() for step in run.chase])
        put("checkpoints", _checkpoint_rows(solution.checkpoint))
        put("response_chase", steps.with_row_index("step", 1))
    if table := _words_table(problem):
        put(table, words.with_columns(tickets=solution.tickets[picked]) if source else words)
    return parcel


def _key(problem: Problem, table: str) -> dict[str, object]:
    """The columns that name a problem in a table. A table for one game has no need of all."""
    key = problem._asdict()
    names = {"demon_words": "wordlist length", "word_mixes": "wordlist length lives"}
    names["prior_weights"] = "wordlist length lives defendant"
    names["response_chase"] = names["checkpoints"] = names["word_mixes"]
    return {name: key[name] for name in names[table].split()} if table in names else key
