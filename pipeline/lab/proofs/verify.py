"""Checking stored solutions again, with the checker that `export` hands out."""

import numpy as np
import polars as pl

from pipeline.errors import HangmanError
from pipeline.game.lexicon import Lexicon
from pipeline.jobs.executors import cores, threads
from pipeline.jobs.solver_run import policy_rows
from pipeline.lab.proofs.claims import solution_claim
from pipeline.lab.workspace import Workspace
from pipeline.solvers import check
from pipeline.solvers.budget import Budget
from pipeline.solvers.games import GAMES
from pipeline.solvers.search.searcher import Prover
from pipeline.solvers.solution import Problem, Solution
from pipeline.store.solution_rows import Summary, rows_of, solution_rows

_VERDICT = {"verified": pl.Boolean, "fault": pl.String, "independent": pl.Boolean}
_TOLERANCE = 1e-9
_PLAIN_WORK = 300_000  # About a second. A longer proof is left to the solver's own search.
_SAME = ["position", "letter", "pattern", "missed", "candidates"]


def verify(
    workspace: Workspace, stored: dict[Problem, Summary], workers: int | None
) -> pl.DataFrame:
    problems = list(stored)
    if not problems:
        workspace.progress.remark("No such solution is stored. Compute one with `hangman solve`.")
    budgets = {problem: Budget() for problem in problems}
    with workspace.progress.task("Verifying", len(problems)) as task:

        def verdict(problem: Problem) -> tuple[bool, str | None, bool]:
            try:
                return True, None, _prove(workspace, problem, stored[problem], budgets[problem])
            except (HangmanError, *check.FAULTS) as fault:
                return False, str(fault), False
            finally:
                task.advance()

        with threads(workers or cores()) as submit:
            try:
                checks = [submit(verdict, problem) for problem in problems]
                verdicts = pl.DataFrame([done.result() for done in checks], _VERDICT, orient="row")
            finally:
                for budget in budgets.values():
                    budget.halt("interrupt")
    rows = solution_rows(workspace.database, problems).drop("method", "stopped", "fraction")
    return rows.hstack(verdicts)


def _prove(workspace: Workspace, problem: Problem, stored: Summary, budget: Budget) -> bool:
    """True if the checker alone proved both bounds."""
    solution = workspace.solution(problem)
    lexicon = workspace.lexicon(problem)
    _check_rows(workspace, solution, lexicon)
    claim = solution_claim(solution, workspace.words(problem.wordlist))
    lives, loss = check.check_policy(claim, lexicon.starts())
    if loss <= 0 or lives == 0:
        return True
    try:
        found = check.least_loss(
            lexicon.starts(), claim["weights"], lives, loss, _PLAIN_WORK.__lt__
        )
        is_independent = True
    except TimeoutError:
        prover = Prover(lexicon, solution.tickets, budget, max(stored.work, 10**5))
        found = prover.least_loss(lexicon.everything(), lives, loss) or 0
        is_independent = False
    if found < loss:
        raise HangmanError("some policy beats the bound on the stored words")
    return is_independent


def _check_rows(workspace: Workspace, solution: Solution, lexicon: Lexicon) -> None:
    """What people read in the tables is the very solution that the checker is given."""
    problem = solution.problem
    tickets = solution.tickets
    rows = rows_of(workspace.database, "policies", problem, ", ".join([*_SAME, "probability"]))
    if rows.select(_SAME).rows() != sorted(policy_rows(solution, lexicon).select(_SAME).rows()):
        raise HangmanError("the policy's rows are not those of the positions that it reaches")
    totals = rows.group_by("position").agg(pl.sum("probability"))["probability"]
    if ((totals - 1).abs() > _TOLERANCE).any() or (rows["probability"] < 0).any():
        raise HangmanError("the chances at some position do not sum to 1")
    if tickets.min() < 0 or not tickets.any():
        raise HangmanError("the defendant's words are missing")
    if solution.fraction and {solution.lower, solution.upper} != {float(solution.fraction)}:
        raise HangmanError(f"the bounds are not the fraction {solution.fraction}")
    if GAMES[problem.game].mixed:
        mix = rows_of(workspace.database, "word_mixes", problem, "tickets, probability")
        if not np.allclose(mix["tickets"] / tickets.sum(), mix["probability"], _TOLERANCE, 0):
            raise HangmanError("the mix's probabilities do not match its tickets")
