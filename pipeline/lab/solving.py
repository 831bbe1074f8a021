"""Running the solvers that have work left, and storing each result as it comes."""

import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import as_completed, wait
from dataclasses import replace

import polars as pl

from pipeline import jit
from pipeline.errors import Interrupted
from pipeline.jobs.batch import Solve
from pipeline.jobs.executors import cores, run_jobs, threads
from pipeline.jobs.solving import SolveJob, SolverRun, run_solver
from pipeline.lab.priors import given_weights
from pipeline.lab.workspace import Workspace
from pipeline.progress import Task
from pipeline.ranges import Numbers, choose_lengths, format_ranges, parse_lives
from pipeline.solvers.budget import Budget
from pipeline.solvers.games import GAMES, NASH
from pipeline.solvers.solution import Problem, Solution
from pipeline.store.solutions import (
    Summary,
    load_checkpoint,
    solution_parcel,
    solution_rows,
    stored_solutions,
    stores_weights,
)
from pipeline.store.staleness import Ledger, mix_of
from pipeline.store.wordlists import stored_lengths

Requests = dict[Problem, Solve]
_HARDEST_LENGTH = 6


def requests_for(
    solves: Iterable[Solve], name: str, lengths: Sequence[int], lives: Sequence[int]
) -> Requests:
    return {
        GAMES[solve.game].problem(name, length, count, str(solve.defendant)): solve
        for solve in solves
        for length in lengths
        for count in lives
    }


def solve(
    workspace: Workspace,
    how: Solve,
    name: str,
    lengths: Numbers | None,
    lives: Numbers,
    workers: int | None,
    afresh: bool,
) -> pl.DataFrame:
    """What a user who asks for a solver gets: nash goes on even with a budget that it used up."""
    database = workspace.database
    workspace.meet([how.defendant])
    chosen = choose_lengths(lengths, stored_lengths(database, name), name)
    requests = requests_for([how], name, chosen, parse_lives(lives))
    try:
        with workspace.computing():
            stored = {} if afresh else stored_solutions(database)
            solve_all(workspace, pending(requests, stored, go_on=True), workers, afresh=afresh)
    except KeyboardInterrupt:
        raise Interrupted(solution_rows(database, list(requests))) from None
    say_how_to_narrow(workspace, requests)
    return solution_rows(database, list(requests))


def pending(requests: Requests, stored: Mapping[Problem, Summary], go_on: bool = False) -> Requests:
    """Those that are not closed, and have not yet used up such a budget.

    With `go_on`, nash is given the budget again, since it starts from where it stopped.
    """
    return {
        problem: solve
        for problem, solve in requests.items()
        if (old := stored.get(problem)) is None
        or (old.is_open(solve) and (old.budget < solve.work or (go_on and GAMES[solve.game].mixed)))
    }


def say_how_to_narrow(workspace: Workspace, requests: Requests) -> None:
    """For each game whose bounds are still apart, where they are and the command that goes on."""
    stored, wide = stored_solutions(workspace.database), dict[Problem, list[Problem]]()
    for problem, solve in requests.items():
        if problem in stored and stored[problem].is_open(solve):
            wide.setdefault(problem._replace(length=0), []).append(problem)
    for (name, game, _, lives, defendant), problems in wide.items():
        lengths = format_ranges({problem.length for problem in problems})
        widest = max(stored[problem].upper - stored[problem].lower for problem in problems)
        used = max(stored[problem].budget for problem in problems)
        options = {"words": name, "lengths": lengths, "lives": lives, "defendant": defendant}
        if not GAMES[game].mixed and used >= GAMES[game].budget("full"):
            options["budget"] = f"{used * 4:.1e}"
        command = " ".join(f"--{k} {shlex.quote(str(v))}" for k, v in options.items() if v)
        workspace.progress.remark(
            f"Still wide: {game} at length {lengths}, by up to {widest:.2g}. "
            f"To narrow it: hangman solve {game} {command}"
        )


def solve_all(
    workspace: Workspace,
    requests: Requests,
    workers: int | None = None,
    scheduler: str | None = None,
    afresh: bool = False,
) -> None:
    """On Ctrl-C, the running solvers stop and store their bounds before the interrupt goes on."""
    if not requests:
        return
    if mixes := {mix for problem in requests if (mix := mix_of(problem))}:  # These come first.
        known, usual = stored_solutions(workspace.database), Solve(NASH.name, effort="standard")
        first = {
            mix: requests.get(mix, usual) for mix in mixes if mix in requests or mix not in known
        }
        solve_all(workspace, first, workers, scheduler)
        workspace.mark_stale(games=False)
        requests = {problem: solve for problem, solve in requests.items() if problem not in first}
    stored = {} if afresh else stored_solutions(workspace.database)
    earlier = {p: _to_go_on_from(workspace, p) for p in requests if p in stored}
    given = given_weights(workspace, list(filter(stores_weights, requests)))
    jobs = [
        SolveJob(p, workspace.packed(p.wordlist), requests[p], earlier.get(p), given.get(p))
        for p in requests
    ]
    ledger = Ledger(workspace.database) if given else None
    jobs.sort(key=_size, reverse=True)  # So that every core is busy to the end.
    with (
        workspace.progress.task("Solving", sum(map(_size, jobs))) as task,
        workspace.outbox.posting() as post,
    ):

        def store(job: SolveJob, run: SolverRun) -> None:
            source = ledger.source_of(job.problem) if ledger and job.problem in given else None
            post(solution_parcel(job, run, stored.get(job.problem), source))
            task.advance(_size(job))

        if scheduler:
            for job, run in run_jobs(run_solver, jobs, workers or 1, scheduler):
                store(job, run)
        else:
            _on_threads(jobs, workers or cores(), task, store)


def _to_go_on_from(workspace: Workspace, problem: Problem) -> Solution:
    checkpoint = load_checkpoint(workspace.database, problem) if GAMES[problem.game].mixed else {}
    return replace(workspace.solution(problem), checkpoint=checkpoint)


def _size(job: SolveJob) -> int:
    """A rough share of the time, by which words of about six letters take most."""
    distance = abs(job.problem.length - _HARDEST_LENGTH) + 2 * GAMES[job.problem.game].counts_misses
    return max(32 >> distance, 1)


def _on_threads(
    jobs: list[SolveJob], workers: int, task: Task, store: Callable[[SolveJob, SolverRun], None]
) -> None:
    """The kernels release the GIL, and a shared budget is how they hear of Ctrl-C."""
    running: dict[Problem, str] = {}

    def watch(solution: Solution) -> None:
        problem, bounds = solution.problem, f"{solution.lower:.4g}–{solution.upper:.4g}"
        running[problem] = f"{problem.game} {problem.length}: {bounds}"
        task.show(" | ".join(list(running.values())))

    budgets = [Budget(job.how.work, watch) for job in jobs]
    with threads(workers) as submit:
        futures = {submit(run_solver, j, b): j for j, b in zip(jobs, budgets, strict=True)}
        try:
            for future in as_completed(list(futures)):
                store(futures[future], future.result())
                running.pop(futures.pop(future).problem, None)
        except BaseException as error:
            started = [future for future in futures if not future.cancel()]
            for budget in budgets:
                budget.halt("interrupt")
            for future in started if isinstance(error, KeyboardInterrupt) else ():
                while not (wait([future], 0.5).done or jit.compiling()):
                    pass
                if future.done():
                    store(futures[future], future.result())
            raise
