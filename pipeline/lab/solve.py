"""Running the solvers that have work left, and storing each result as it comes."""

import shlex
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Future, wait
from dataclasses import replace
from typing import Any

import polars as pl

from pipeline import jit
from pipeline.errors import Interrupted
from pipeline.jobs.batch import Solve
from pipeline.jobs.durations import WORK_A_SECOND, solving_seconds
from pipeline.jobs.executors import Jobs, cores, run_jobs, threads
from pipeline.jobs.solver_run import SolveJob, SolverRun, run_solver
from pipeline.lab.defendant_weights import weights_of
from pipeline.lab.own_players import register_players
from pipeline.lab.parcels import note_data_files, solution_parcel
from pipeline.lab.staleness import Fingerprints
from pipeline.lab.workspace import Workspace
from pipeline.ranges import Numbers, choose_lengths, format_ranges, parse_lives
from pipeline.solvers.budget import Budget
from pipeline.solvers.games import GAMES, NASH, mix_of
from pipeline.solvers.solution import Problem, Solution
from pipeline.store.solution_rows import (
    Summary,
    load_checkpoint,
    solution_rows,
    stored_solutions,
    stores_weights,
)
from pipeline.store.wordlists import require_lists, stored_lengths

Requests = dict[Problem, Solve]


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
    scheduler: str | None,
    afresh: bool,
) -> pl.DataFrame:
    """What a user who asks for a solver gets: nash goes on even with a budget that it used up."""
    database = workspace.database
    chosen = choose_lengths(lengths, stored_lengths(database, name), name)
    requests = requests_for([how], name, chosen, parse_lives(lives))
    register_players(workspace, [how.defendant])
    stored = {} if afresh else Fingerprints(workspace, [how.defendant]).solutions
    try:
        solve_all(workspace, pending(requests, stored, go_on=True), workers, scheduler, afresh)
    except KeyboardInterrupt:
        raise Interrupted(solution_rows(database, list(requests))) from None
    say_how_to_narrow(workspace, requests)
    return solution_rows(database, list(requests))


def pending(requests: Requests, stored: Mapping[Problem, Summary], go_on: bool = False) -> Requests:
    """Those that are not closed, and have not yet used up such a budget.

    With `go_on`, nash is given the budget again, since it starts from where it stopped.
    """

    def has_work(old: Summary | None, solve: Solve) -> bool:
        if old is None:
            return True
        can_go_on = old.budget < solve.work or (go_on and GAMES[solve.game].mixed)
        return can_go_on and not solve.is_met_by(old.width)

    return {key: solve for key, solve in requests.items() if has_work(stored.get(key), solve)}


def still_wide(workspace: Workspace, requests: Requests) -> dict[Problem, Summary]:
    return {
        problem: summary
        for problem, summary in stored_solutions(workspace.database).items()
        if problem in requests and not requests[problem].is_met_by(summary.width)
    }


def say_how_to_narrow(workspace: Workspace, requests: Requests) -> None:
    """For each game whose bounds are still apart, where they are and the command that goes on."""
    stored = still_wide(workspace, requests)
    wide: dict[Problem, list[Problem]] = defaultdict(list)
    for problem in stored:
        wide[problem._replace(length=0)].append(problem)
    for (name, game, _, lives, defendant), problems in wide.items():
        lengths = format_ranges({problem.length for problem in problems})
        widest = max(stored[problem].width for problem in problems)
        used = max(stored[problem].budget for problem in problems)
        options = {"words": name, "lengths": lengths, "lives": lives, "defendant": defendant}
        if mix := mix_of(problems[0]):
            options |= {"lives": mix.lives, "defendant": "equilibrium"}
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
    meanwhile: Jobs[Any, Any] | None = None,
) -> None:
    """On Ctrl-C, the running solvers stop and store their bounds before the interrupt goes on.

    `meanwhile` are other jobs, which share the cores for as long as the solvers work.
    """
    if not requests:
        return
    mixes = _mixes_needed_by(workspace, requests)
    solve_all(workspace, mixes, workers, scheduler)
    requests = {problem: solve for problem, solve in requests.items() if problem not in mixes}
    now = Fingerprints(workspace, [solve.defendant for solve in requests.values()])
    earlier = {} if afresh else now.solutions
    weights = {
        problem: weights_of(workspace, problem, solve.defendant)
        for problem, solve in requests.items()
        if stores_weights(problem)
    }
    jobs = [
        SolveJob(
            problem,
            workspace.packed(problem.wordlist),
            solve,
            _to_go_on_from(workspace, problem) if problem in earlier else None,
            weights[problem].by_word if problem in weights else None,
        )
        for problem, solve in requests.items()
    ]
    seconds = solver_seconds(workspace, requests)
    jobs.sort(key=lambda job: -seconds[job.problem])  # So that every core is busy to the end.
    with (
        workspace.progress.task("Solving", seconds=sum(seconds.values())) as task,
        workspace.outbox.posting() as post,
    ):
        running: dict[Problem, str] = {}

        def watch(solution: Solution) -> None:
            """A solver's thread calls this after each round."""
            problem = solution.problem
            bounds = f"{solution.lower:.4g}–{solution.upper:.4g}"
            running[problem] = f"{problem.game} {problem.length}: {bounds}"
            task.show(" | ".join(list(running.values())))
            step = min(_last_round_work(solution) / WORK_A_SECOND, seconds[problem] / 2)
            seconds[problem] -= step
            task.advance(step)

        def store(job: SolveJob, run: SolverRun) -> None:
            problem = job.problem
            running.pop(problem, None)
            task.advance(seconds.pop(problem, 0))
            if afresh and not _may_replace(run, job.how, now.solutions.get(problem)):
                workspace.progress.warn(
                    f"The new search of {problem} did not finish, so the stored one is kept."
                )
                return
            parcel = solution_parcel(job, run, now)
            if problem in weights:
                note_data_files(parcel, str(problem.defendant), weights[problem].data_files, now)
            post(parcel)

        if scheduler:
            run_jobs(run_solver, jobs, store, workers or 1, scheduler)
        else:
            _on_threads(jobs, workers or cores(), watch, store, meanwhile)
    require_lists(workspace.database, workspace.lists.values())


def _last_round_work(solution: Solution) -> int:
    rounds = solution.rounds
    return max(rounds[-1].work - rounds[-2].work, 0) if len(rounds) > 1 else 0


def _mixes_needed_by(workspace: Workspace, requests: Requests) -> Requests:
    """The equilibria whose words these are solved for, and which must therefore come first."""
    mixes = {mix for problem in requests if (mix := mix_of(problem))}
    stored = stored_solutions(workspace.database) if mixes else {}
    usual = Solve(NASH.name, effort="standard")
    return {mix: requests.get(mix, usual) for mix in mixes if mix in requests or mix not in stored}


def _may_replace(run: SolverRun, how: Solve, old: Summary | None) -> bool:
    """A stored proof gives way only to one that is finished, or that used its budget no worse."""
    width = run.solution.upper - run.solution.lower
    if old is None or how.is_met_by(width):
        return True
    return run.stopped == "budget" and width <= old.width


def _to_go_on_from(workspace: Workspace, problem: Problem) -> Solution:
    checkpoint = load_checkpoint(workspace.database, problem) if GAMES[problem.game].mixed else {}
    return replace(workspace.solution(problem), checkpoint=checkpoint)


def solver_seconds(workspace: Workspace, requests: Requests) -> dict[Problem, float]:
    names = {problem.wordlist for problem in requests}
    counts = {name: stored_lengths(workspace.database, name) for name in names}
    return {
        problem: solving_seconds(problem, solve, counts[problem.wordlist].get(problem.length, 0))
        for problem, solve in requests.items()
    }


def _on_threads(
    jobs: list[SolveJob],
    workers: int,
    watch: Callable[[Solution], None],
    store: Callable[[SolveJob, SolverRun], None],
    meanwhile: Jobs[Any, Any] | None,
) -> None:
    """The kernels release the GIL, and a shared budget is how they hear of Ctrl-C."""
    budgets = {job.problem: Budget(job.how.work, watch) for job in jobs}
    with threads(workers) as submit:
        solvers = Jobs(lambda job: submit(run_solver, job, budgets[job.problem]), store, workers)
        solvers.waiting.extend(jobs)
        try:
            solvers.complete(meanwhile)
        except BaseException as error:
            for budget in budgets.values():
                budget.halt("interrupt")
            if isinstance(error, KeyboardInterrupt):
                for future in filter(_ends_soon, solvers.running):
                    store(solvers.running[future], future.result())
            raise


def _ends_soon(future: Future[SolverRun]) -> bool:
    """Wait for a halted solver, unless it is compiling, which nothing can interrupt."""
    while not wait([future], 0.5).done:
        if jit.compiling():
            return False
    return True
