"""Checking stored solutions again: the policy by plain code, the other bound by a fresh search."""

from concurrent.futures import ThreadPoolExecutor
from math import ceil

import numpy as np
import polars as pl

from pipeline.errors import HangmanError
from pipeline.game.lexicon import Lexicon
from pipeline.lab.loading import Loader
from pipeline.lab.workspace import Workspace
from pipeline.ranges import Numbers, parse_lives, parse_ranges
from pipeline.solvers import replay
from pipeline.solvers.budget import Budget
from pipeline.solvers.policy import evaluate
from pipeline.solvers.searcher import FULL_WIDTH, Searcher
from pipeline.solvers.solution import ROUNDING, Problem, Solution
from pipeline.store.solutions import Summary, rows_of, stored_solutions
from pipeline.tournament.executors import cores

_TOLERANCE = 1e-9
_COLUMNS = {
    "wordlist": pl.String,
    "game": pl.String,
    "length": pl.Int32,
    "lives": pl.Int32,
    "defendant": pl.String,
    "lower": pl.Float64,
    "upper": pl.Float64,
    "verified": pl.Boolean,
    "fault": pl.String,
}


def stored_problems(
    workspace: Workspace, name: str | None, lengths: Numbers | None, lives: Numbers | None
) -> list[Problem]:
    """Those that match. None matches all."""
    spans = [] if lengths is None else parse_ranges(lengths, "lengths")
    counts = [] if lives is None else [None, *parse_lives(lives)]
    return [
        problem
        for problem in stored_solutions(workspace.database)
        if name in (None, problem.wordlist)
        and (not spans or any(problem.length in span for span in spans))
        and (not counts or problem.lives in counts)
    ]


def verify(
    workspace: Workspace, problems: list[Problem], workers: int | None = None
) -> pl.DataFrame:
    loader, stored = Loader(workspace), stored_solutions(workspace.database)
    budgets = {problem: Budget() for problem in problems}
    with workspace.progress.task("Verifying", len(problems)) as task:

        def check(problem: Problem) -> tuple[object, ...]:
            try:
                solution, lexicon = loader.solution(problem), loader.lexicon(problem)
                fault = _policy_fault(workspace, solution, lexicon) or _words_fault(
                    workspace, solution, lexicon, budgets[problem], stored[problem]
                )
            except (replay.BrokenPolicyError, HangmanError) as error:
                fault = str(error)
            task.advance()
            return *problem, stored[problem].lower, stored[problem].upper, fault is None, fault

        with ThreadPoolExecutor(workers or cores()) as pool:
            try:
                return pl.DataFrame(list(pool.map(check, problems)), _COLUMNS, orient="row")
            finally:
                for budget in budgets.values():
                    budget.halt("interrupt")


def _policy_fault(workspace: Workspace, solution: Solution, lexicon: Lexicon) -> str | None:
    """The prosecution's bound, from the rows' boards. Then from their hashes, which players use."""
    problem, words, lives = solution.problem, lexicon.words, solution.problem.policy_lives
    rows = rows_of(workspace.database, "policies", problem, "pattern, missed, letter, probability")
    moves = replay.read_moves(words, lives, rows.rows())
    if problem.game == "demon":
        most = replay.most_misses(words, moves)
        if most > solution.upper:
            return f"the policy makes {most} misses on some word"
    else:
        wins = np.array(list(replay.win_rates(words, lives, moves).values()))
        won = wins.min() if problem.game == "nash" else np.average(wins, weights=solution.tickets)
        if won < solution.lower - _TOLERANCE:
            return f"the policy wins only {won:.6f}"
    played = evaluate(lexicon, solution.policy, lives)
    same = (
        played.misses.max() == most
        if problem.game == "demon"
        else np.allclose(played.win_rate, wins, rtol=0, atol=_TOLERANCE)
    )
    return None if same else "the policy's position column does not match its boards"


def _words_fault(
    workspace: Workspace, solution: Solution, lexicon: Lexicon, budget: Budget, stored: Summary
) -> str | None:
    """The defendant's bound: no policy does better against the stored words."""
    problem, tickets = solution.problem, solution.tickets
    if tickets.min() < 0 or not tickets.any():
        return "the defendant's words are missing"
    if problem.game == "nash":
        mix = rows_of(workspace.database, "word_mixes", problem, "tickets, probability")
        if not np.allclose(mix["tickets"] / tickets.sum(), mix["probability"], rtol=1e-9, atol=0):
            return "the mix's probabilities do not match its tickets"
    lives, loss = problem.policy_lives, ceil((1 - solution.upper - ROUNDING) * int(tickets.sum()))
    if problem.game == "demon":
        lives, loss = int(solution.lower), 1
    if loss <= 0 or lives == 0:
        return None
    searcher = Searcher(lexicon, budget)
    searcher.aim(tickets, FULL_WIDTH, max(stored.work, 10**5))
    found = searcher.loss(lexicon.everything(), lives, loss)
    return None if found and found >= loss else "some policy beats the bound on the stored words"
