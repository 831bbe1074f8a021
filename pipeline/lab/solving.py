"""Running the solvers that have work left, and storing each result as it comes."""

import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace

from pipeline.lab.loading import Loader
from pipeline.lab.workspace import Workspace
from pipeline.progress import Task
from pipeline.ranges import Numbers, choose_lengths, format_ranges, parse_lives
from pipeline.solvers.budget import EFFORTS, Budget
from pipeline.solvers.solution import Problem, Solution
from pipeline.store.solutions import Summary, load_checkpoint, solution_parcel, stored_solutions
from pipeline.store.wordlists import stored_lengths
from pipeline.tournament.batch import Solve
from pipeline.tournament.executors import cores, run_jobs
from pipeline.tournament.jobs import Solved, SolveJob, run_solver

Requests = dict[Problem, Solve]


def requests_for(
    solves: Iterable[Solve], name: str, lengths: Sequence[int], lives: Sequence[int]
) -> Requests:
    return {
        Problem.of(name, solve.game, length, count, solve.defendant): solve
        for solve in solves
        for length in lengths
        for count in lives
    }


def plan_solves(
    workspace: Workspace, solve: Solve, name: str, lengths: Numbers | None, lives: Numbers
) -> Requests:
    chosen = choose_lengths(lengths, stored_lengths(workspace.database, name), name)
    return requests_for([solve], name, chosen, parse_lives(lives))


def is_open(solve: Solve, stored: Summary) -> bool:
    return stored.upper - stored.lower > (solve.gap if solve.game == "nash" else 0)


def pending(requests: Requests, stored: Mapping[Problem, Summary], go_on: bool = False) -> Requests:
    """Those that are not closed, and have not yet used up such a budget.

    With `go_on`, nash is given the budget again, since it starts from where it stopped.
    """
    return {
        problem: solve
        for problem, solve in requests.items()
        if (old := stored.get(problem)) is None
        or (is_open(solve, old) and (old.budget < solve.work or (go_on and solve.game == "nash")))
    }


def how_to_narrow(workspace: Workspace, requests: Requests) -> list[str]:
    """For each game whose bounds are still apart, where they are and the command that goes on."""
    stored, wide = stored_solutions(workspace.database), dict[Problem, list[Problem]]()
    for problem, solve in requests.items():
        if problem in stored and is_open(solve, stored[problem]):
            wide.setdefault(problem._replace(length=0), []).append(problem)
    lines = []
    for (name, game, _, lives, defendant), problems in wide.items():
        lengths = format_ranges({problem.length for problem in problems})
        widest = max(stored[problem].upper - stored[problem].lower for problem in problems)
        used = max(stored[problem].budget for problem in problems)
        options = {"words": name, "lengths": lengths, "lives": lives, "defendant": defendant}
        if game != "nash" and used >= EFFORTS["full"][game]:
            options["budget"] = f"{used * 4:.1e}"
        command = " ".join(f"--{k} {shlex.quote(str(v))}" for k, v in options.items() if v)
        lines.append(
            f"Still wide: {game} at length {lengths}, by up to {widest:.2g}. "
            f"To narrow it: hangman solve {game} {command}"
        )
    return lines


def solve_further(
    workspace: Workspace, requests: Requests, workers: int | None, afresh: bool = False
) -> None:
    """What a user who asks for a solver gets: nash goes on even with a budget that it used up."""
    stored = {} if afresh else stored_solutions(workspace.database)
    solve_all(workspace, pending(requests, stored, go_on=True), workers, afresh=afresh)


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
    loader, stored = Loader(workspace), {} if afresh else stored_solutions(workspace.database)
    jobs = [
        SolveJob(
            problem,
            loader.packed(problem.wordlist),
            solve.work,
            solve.gap,
            solve.seconds,
            _to_go_on_from(loader, problem) if problem in stored else None,
        )
        for problem, solve in requests.items()
    ]
    # Short words are the hard ones, so starting with them keeps every core busy to the end.
    jobs.sort(key=lambda job: (job.problem.length > 8, job.problem.game != "nash"))
    with (
        workspace.progress.task("Solving", sum(map(_size, jobs))) as task,
        workspace.outbox.posting() as post,
    ):

        def store(job: SolveJob, solved: Solved) -> None:
            lexicon, old = loader.lexicon(job.problem), stored.get(job.problem)
            post(solution_parcel(job, solved, lexicon, old))
            task.advance(_size(job))

        if scheduler:
            for job, solved in run_jobs(run_solver, jobs, workers or 1, scheduler):
                store(job, solved)
        else:
            _on_threads(jobs, workers or cores(), task, store)


def _to_go_on_from(loader: Loader, problem: Problem) -> Solution:
    checkpoint = load_checkpoint(loader.database, problem) if problem.game == "nash" else {}
    return replace(loader.solution(problem), checkpoint=checkpoint)


def _size(job: SolveJob) -> int:
    """A rough share of the time, for the progress bar."""
    return 20 if job.problem.length <= 8 else 1


def _on_threads(
    jobs: list[SolveJob], workers: int, task: Task, store: Callable[[SolveJob, Solved], None]
) -> None:
    """The kernels release the GIL, and a shared budget is how they hear of Ctrl-C."""
    running: dict[Problem, str] = {}

    def watch(solution: Solution) -> None:
        problem, bounds = solution.problem, f"{solution.lower:.4g}–{solution.upper:.4g}"
        running[problem] = f"{problem.game} {problem.length}: {bounds}"
        task.show(" | ".join(list(running.values())))

    budgets = [Budget(job.budget, watch) for job in jobs]
    with ThreadPoolExecutor(workers) as pool:
        futures = {pool.submit(run_solver, j, b): j for j, b in zip(jobs, budgets, strict=True)}
        try:
            for future in as_completed(list(futures)):
                store(futures[future], future.result())
                running.pop(futures.pop(future).problem, None)
        except BaseException as error:
            started = [future for future in futures if not future.cancel()]
            for budget in budgets:
                budget.halt("interrupt")
            for future in started if isinstance(error, KeyboardInterrupt) else ():
                store(futures[future], future.result())
            raise
