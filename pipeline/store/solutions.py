"""Solutions as rows, and back."""

from io import BytesIO
from typing import NamedTuple

import numpy as np
import polars as pl

from pipeline.assets import digest, product_version
from pipeline.errors import HangmanError
from pipeline.game.lexicon import Lexicon
from pipeline.players.priors import PRIORS
from pipeline.solvers.policy import boards_of, make_policy, play_out, unfold
from pipeline.solvers.searcher import to_tickets
from pipeline.solvers.solution import Checkpoint, Problem, Round, Solution
from pipeline.store.database import Database, matching
from pipeline.store.outbox import Parcel
from pipeline.tournament.jobs import Solved, SolveJob

SHOWN = [*Problem._fields, "lower", "upper", "method", "stopped"]


class Summary(NamedTuple):
    """What a row of `solutions` says, besides its problem."""

    lower: float
    upper: float
    stopped: str
    work: int
    budget: int
    fingerprint: str


def stored_solutions(database: Database) -> dict[Problem, Summary]:
    columns = ", ".join(Problem._fields + Summary._fields)
    rows = database.rows(f"SELECT {columns} FROM solutions ORDER BY ALL")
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


def load_solution(database: Database, problem: Problem, lexicon: Lexicon) -> Solution:
    try:
        [(lower, upper)] = rows_of(database, "solutions", problem, "lower, upper").rows()
        moves = rows_of(database, "policies", problem, "position, letter, probability")
        letter = np.array([lexicon.alphabet.index(letter) for letter in moves["letter"]], np.int32)
        policy = make_policy(moves["position"].to_numpy(), letter, moves["probability"].to_numpy())
        tickets = np.zeros(len(lexicon), np.int64)
        if problem.game == "prior":
            tickets = to_tickets(PRIORS[str(problem.defendant)](lexicon))
        else:
            source = ("word_mixes", "tickets") if problem.game == "nash" else ("demon_words", "1")
            number = {word: index for index, word in enumerate(lexicon.words)}
            for count, word in rows_of(database, source[0], problem, f"{source[1]}, word").rows():
                tickets[number[word]] = count
    except (KeyError, ValueError) as error:
        raise HangmanError(
            f"The stored solution of {problem} does not fit the list {problem.wordlist!r}. "
            "Compute it again with `hangman solve --afresh`."
        ) from error
    rounds = rows_of(database, "solution_rounds", problem, "round, lower, upper, work")
    return Solution(problem, lower, upper, policy, tickets, [Round(*r[1:]) for r in rounds.rows()])


def load_checkpoint(database: Database, problem: Problem) -> Checkpoint:
    stored = rows_of(database, "checkpoints", problem, "arrays")["arrays"]
    return dict(np.load(BytesIO(stored[0]))) if len(stored) else {}


def _checkpoint_rows(checkpoint: Checkpoint) -> pl.DataFrame:
    if not checkpoint:
        return pl.DataFrame()
    np.savez_compressed(packed := BytesIO(), allow_pickle=False, **checkpoint)
    return pl.DataFrame({"arrays": [packed.getvalue()]})


def solution_parcel(job: SolveJob, solved: Solved, lexicon: Lexicon, old: Summary | None) -> Parcel:
    solution, problem = solved.solution, job.problem
    parcel = Parcel({problem.wordlist: job.words.checksum})

    def put(table: str, rows: pl.DataFrame) -> None:
        parcel.put(table, _key(problem, table), rows)

    moves = _policy_rows(solution, lexicon)
    used_up = job.budget if solved.stopped == "budget" else 0
    evidence = (moves[column].to_numpy().tobytes() for column in ("position", "probability"))
    summary = {
        "lower": float(solution.lower),
        "upper": float(solution.upper),
        "method": "exact" if solution.lower == solution.upper else "bounded",
        "stopped": solved.stopped,
        "work": solved.work + (old.work if old else 0),
        "budget": max(used_up, old.budget if old else 0),
        "checksum": job.words.checksum,
        "version": product_version(),
        "fingerprint": digest(*evidence, "".join(moves["letter"]), solution.tickets.tobytes()),
    }
    put("solutions", pl.DataFrame([summary]))
    put("policies", moves)
    rounds = pl.DataFrame(
        [(float(a), float(b), w) for a, b, w in solution.rounds], Round._fields, orient="row"
    )
    put("solution_rounds", rounds.with_row_index("round", 1))
    picked = np.flatnonzero(solution.tickets)
    words = pl.DataFrame({"word": lexicon.named(picked)})
    if problem.game == "demon":
        put("demon_words", words)
    elif problem.game == "nash":
        tickets = solution.tickets[picked]
        put("word_mixes", words.with_columns(tickets=tickets, probability=tickets / tickets.sum()))
        steps = pl.DataFrame([step._asdict() for step in solved.chase])
        put("checkpoints", _checkpoint_rows(solution.checkpoint))
        put("response_chase", steps.with_row_index("step", 1))
    return parcel


def _key(problem: Problem, table: str) -> dict[str, object]:
    """The columns that name a problem in a table. A table for one game has no need of all."""
    key = problem._asdict()
    names = {"demon_words": "wordlist length", "word_mixes": "wordlist length lives"}
    names["response_chase"] = names["checkpoints"] = names["word_mixes"]
    return {name: key[name] for name in names[table].split()} if table in names else key


def _policy_rows(solution: Solution, lexicon: Lexicon) -> pl.DataFrame:
    """Every move at every position that the policy reaches and that can still be lost."""
    problem = solution.problem
    graph = unfold(lexicon, solution.policy, problem.policy_lives, problem.game == "demon")
    chance, owner = graph.per_move(solution.policy.probability, 1.0), graph.owner
    boards = boards_of(lexicon, graph)
    return pl.DataFrame(
        {
            "pattern": pl.Series([board.pattern for board in boards]).gather(owner),
            "missed": pl.Series([board.missed for board in boards]).gather(owner),
            "candidates": graph.sizes[owner],
            "letter": pl.Series(list(lexicon.alphabet)).gather(graph.letter),
            "probability": chance,
            "reach": play_out(lexicon, graph, chance).reach[owner],
            "position": graph.position[owner],
        }
    )
