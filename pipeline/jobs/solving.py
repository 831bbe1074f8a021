"""Running one solver, and putting its answer into rows."""

import threading
from typing import NamedTuple

import polars as pl

from pipeline.game.arrays import Floats
from pipeline.game.lexicon import Lexicon
from pipeline.game.openings import OPENING
from pipeline.jobs.batch import Solve
from pipeline.jobs.packing import PackedList, unpack
from pipeline.players.priors import PRIORS
from pipeline.solvers.budget import Budget
from pipeline.solvers.games import GAMES
from pipeline.solvers.graph import boards_of, play_out, unfold
from pipeline.solvers.solution import Problem, Solution
from pipeline.solvers.studies.chase import Step, chase
from pipeline.solvers.task import Task


class SolveJob(NamedTuple):
    problem: Problem
    words: PackedList
    how: Solve
    earlier: Solution | None = None
    weights: Floats | None = None  # Of a defendant that is no built-in prior.


class SolverRun(NamedTuple):
    solution: Solution
    stopped: str
    work: int
    moves: pl.DataFrame  # Rows of `policies`.
    chase: list[Step]


def run_solver(job: SolveJob, budget: Budget | None = None) -> SolverRun:
    problem, game, budget = job.problem, GAMES[job.problem.game], budget or Budget(job.how.work)
    lexicon = unpack(job.words).lexicon(problem.length)
    weights = (
        PRIORS[problem.defendant or "uniform"](lexicon) if job.weights is None else job.weights
    )
    known, spent = (len(job.earlier.rounds), job.earlier.rounds[-1].work) if job.earlier else (0, 0)
    timer = threading.Timer(job.how.seconds or threading.TIMEOUT_MAX, budget.halt, ["seconds"])
    timer.daemon = True
    timer.start()
    try:
        solution = game.solve(Task(problem, lexicon, budget, weights, job.how.gap, job.earlier))
    finally:
        timer.cancel()
    solution.rounds[known:] = [r._replace(work=r.work + spent) for r in solution.rounds[known:]]
    width = solution.upper - solution.lower
    stopped = (
        "solved" if width == 0 else "gap" if game.mixed and width <= job.how.gap else budget.cause
    )
    steps = chase(lexicon, problem.policy_lives) if game.mixed else []
    return SolverRun(solution, stopped, budget.work, _policy_rows(solution, lexicon), steps)


def _policy_rows(solution: Solution, lexicon: Lexicon) -> pl.DataFrame:
    """Every move at every position that the policy reaches and that can still be lost."""
    problem = solution.problem
    graph = unfold(lexicon, solution.policy, problem.policy_lives, problem.lives is None)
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
    ).filter(pl.col("letter") != OPENING)
