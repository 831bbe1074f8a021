"""Checking stored solutions again: the policy by plain code, the other bound by a fresh search."""

from math import ceil

import numpy as np
import polars as pl

from pipeline.errors import HangmanError, InputError
from pipeline.game.lexicon import Lexicon
from pipeline.jobs.executors import cores, threads
from pipeline.lab.workspace import Workspace
from pipeline.ranges import Numbers, parse_lives, parse_ranges
from pipeline.solvers import replay
from pipeline.solvers.budget import Budget
from pipeline.solvers.check import least_loss
from pipeline.solvers.games import GAMES
from pipeline.solvers.graph import evaluate
from pipeline.solvers.search.searcher import Prover
from pipeline.solvers.solution import ROUNDING, Problem, Solution
from pipeline.store.solutions import Summary, rows_of, solution_rows, stored_solutions

_VERDICT = {"verified": pl.Boolean, "fault": pl.String, "independent": pl.Boolean}
_TOLERANCE = 1e-9
_PLAIN_WORK = 300_000  # About a second. A longer proof is left to the solver's own search.


def chosen_solutions(
    workspace: Workspace, name: str | None, lengths: Numbers | None, lives: Numbers | None
) -> dict[Problem, Summary]:
    """The stored solutions that match. None matches all."""
    spans = [] if lengths is None else parse_ranges(lengths, "lengths")
    counts = [] if lives is None else [None, *parse_lives(lives)]
    workspace.mark_stale(games=False)

    def matching(stale: bool) -> dict[Problem, Summary]:
        return {
            problem: summary
            for problem, summary in stored_solutions(workspace.database, stale).items()
            if name in (None, problem.wordlist)
            and (not spans or any(problem.length in span for span in spans))
            and (not counts or problem.lives in counts)
        }

    chosen = matching(stale=False)
    if stale := matching(stale=True):
        said = f"Left out as stale: {'; '.join(map(str, stale))}. Solve again for the new weights."
        if not chosen:
            raise InputError(said)
        workspace.progress.remark(said)
    return chosen


def verify(
    workspace: Workspace, stored: dict[Problem, Summary], workers: int | None
) -> pl.DataFrame:
    problems = list(stored)
    if not problems:
        workspace.progress.remark("No such solution is stored. Compute one with `hangman solve`.")
    budgets = {problem: Budget() for problem in problems}
    with workspace.progress.task("Verifying", len(problems)) as task:

        def check(problem: Problem) -> tuple[bool, str | None, bool]:
            try:
                solution, lexicon = workspace.solution(problem), workspace.lexicon(problem)
                _check_policy(workspace, solution, lexicon)
                plain = _check_words(
                    workspace, solution, lexicon, budgets[problem], stored[problem]
                )
                return True, None, plain
            except (replay.BrokenPolicyError, HangmanError) as fault:
                return False, str(fault), False
            finally:
                task.advance()

        with threads(workers or cores()) as submit:
            try:
                checks = [submit(check, problem) for problem in problems]
                verdicts = pl.DataFrame([done.result() for done in checks], _VERDICT, orient="row")
            finally:
                for budget in budgets.values():
                    budget.halt("interrupt")
    rows = solution_rows(workspace.database, problems).drop("method", "stopped", "fraction")
    return rows.hstack(verdicts)


def _check_policy(workspace: Workspace, solution: Solution, lexicon: Lexicon) -> None:
    """The prosecution's bound, from the rows' boards. Then from their hashes, which players use."""
    problem, lives = solution.problem, solution.problem.policy_lives
    starts = lexicon.starts()
    rows = rows_of(workspace.database, "policies", problem, "pattern, missed, letter, probability")
    game = GAMES[problem.game]
    moves = replay.read_moves(starts, lives, rows.rows())
    if game.counts_misses:
        most = replay.most_misses(starts, moves)
        if most > solution.upper:
            raise HangmanError(f"the policy makes {most} misses on some word")
        if most < solution.lower:
            raise HangmanError(f"the bounds cross: the policy never makes more than {most} misses")
    else:
        wins = np.array(list(map(replay.win_rates(starts, lives, moves).get, lexicon.words)), float)
        won = wins.min() if game.mixed else np.average(wins, weights=solution.tickets)
        if won < solution.lower - _TOLERANCE:
            raise HangmanError(f"the policy wins only {won:.6f}")
        if (value := solution.fraction) and (
            value != min(replay.win_rates(starts, lives, moves, exactly=True).values())
            or float(value) != solution.upper
        ):
            raise HangmanError(f"the value is not exactly {value}")
        if won > solution.upper + _TOLERANCE:
            raise HangmanError(f"the bounds cross: the policy wins {won:.6f}")
    played = evaluate(lexicon, solution.policy, lives)
    same = (
        played.misses.max() == most
        if game.counts_misses
        else np.allclose(played.win_rate, wins, rtol=0, atol=_TOLERANCE)
    )
    if not same:
        raise HangmanError("the policy's position column does not match its boards")


def _check_words(
    workspace: Workspace, solution: Solution, lexicon: Lexicon, budget: Budget, stored: Summary
) -> bool:
    """No policy beats the defendant's bound on the stored words. True if plain code showed it."""
    problem, tickets, game = solution.problem, solution.tickets, GAMES[solution.problem.game]
    if tickets.min() < 0 or not tickets.any():
        raise HangmanError("the defendant's words are missing")
    if game.mixed:
        mix = rows_of(workspace.database, "word_mixes", problem, "tickets, probability")
        if not np.allclose(mix["tickets"] / tickets.sum(), mix["probability"], rtol=1e-9, atol=0):
            raise HangmanError("the mix's probabilities do not match its tickets")
    lives, loss = problem.policy_lives, ceil((1 - solution.upper - ROUNDING) * int(tickets.sum()))
    if solution.fraction:
        loss = ceil((1 - solution.fraction) * int(tickets.sum()))
    if game.counts_misses:
        lives, loss = int(solution.lower), 1
    if loss <= 0 or lives == 0:
        return True
    weights, plain = dict(zip(lexicon.words, tickets.tolist(), strict=True)), True
    try:
        found: int | None = least_loss(lexicon.starts(), weights, lives, loss, _PLAIN_WORK.__lt__)
    except TimeoutError:
        prover, plain = Prover(lexicon, tickets, budget, max(stored.work, 10**5)), False
        found = prover.least_loss(lexicon.everything(), lives, loss)
    if not found or found < loss:
        raise HangmanError("some policy beats the bound on the stored words")
    return plain
