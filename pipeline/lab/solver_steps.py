"""The solvers that have work left, as steps of a command."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from math import ceil, floor

import numpy as np

from pipeline.game.arrays import Floats
from pipeline.jobs.batch import Again, Solve
from pipeline.jobs.durations import solving_seconds
from pipeline.jobs.executors import Call, Place
from pipeline.jobs.solver_run import SolveJob, SolverRun, run_solver
from pipeline.lab.carrying_out import Step
from pipeline.lab.defendant_weights import weights_of
from pipeline.lab.parcels import note_data_files, solution_parcel
from pipeline.lab.staleness import Fingerprints, restamp
from pipeline.lab.workspace import Workspace
from pipeline.solvers.budget import Budget
from pipeline.solvers.games import GAMES, NASH, mix_of
from pipeline.solvers.solution import Problem, Solution
from pipeline.store.solution_rows import Summary, load_checkpoint, solution_of, stores_weights

Requests = dict[Problem, Solve]

_SAME_WEIGHT = 1e-10  # Shares that differ by less are rounded differently, and no more.


def requests_for(
    solves: Iterable[Solve], name: str, lengths: Sequence[int], lives: Sequence[int]
) -> Requests:
    return {
        GAMES[solve.game].problem(name, length, count, str(solve.defendant)): solve
        for solve in solves
        for length in lengths
        for count in lives
    }


class SolverStep(Step):
    """On Ctrl-C it stops, and its bounds so far are stored."""

    stage = "Solving"

    def __init__(
        self, workspace: Workspace, now: Fingerprints, problem: Problem, how: Solve
    ) -> None:
        super().__init__(workspace, now)
        self.problem = problem
        self.how = how
        self.lists = [problem.wordlist]
        goes_on_from = None if how.again is Again.AFRESH else problem
        self.reads = list(filter(None, [goes_on_from, mix_of(problem)]))
        words = workspace.stored.lengths[problem.wordlist][problem.length]
        self.seconds = solving_seconds(problem, how, words)
        self._budget = Budget(how.work, self._show_bounds)
        self._data_files: dict[str, str] = {}

    def has_work(self) -> bool:
        how = self.how
        old = self.now.solutions.get(self.problem)
        if old is None or how.again is Again.AFRESH:
            return True
        if how.is_met_by(old.width):
            return False
        if how.again is Again.IF_INTERRUPTED and old.stopped != "interrupt":
            return False
        if how.again is Again.GO_ON:  # nash starts from where it stopped, so any budget helps.
            return old.budget < how.work or GAMES[self.problem.game].mixed
        return old.budget < how.work and not (how.seconds and old.stopped == "seconds")

    def start(self) -> Call | None:
        problem = self.problem
        weights = None
        if self.has_work() and stores_weights(problem):
            found = weights_of(self.workspace, problem, self.how.defendant, self.how.limits)
            weights, self._data_files = found
            if self._answers_already(weights):
                restamp(self.workspace.database, self.now, [problem])
        if not self.has_work():
            return None
        words = self.workspace.packed(problem.wordlist)
        self._job = SolveJob(problem, words, self.how, self._earlier(), weights)
        return partial(run_solver, self._job, None if self.place is Place.CLUSTER else self._budget)

    def finish(self, run: SolverRun) -> None:
        problem = self.problem
        workspace = self.workspace
        workspace.progress.details.pop(problem, None)
        old = self.now.solutions.get(problem)
        if self.how.again is Again.AFRESH and not _may_replace(run, self.how, old):
            workspace.progress.warn(
                f"The new search of {problem} did not finish, so the stored one is kept."
            )
            return
        parcel = solution_parcel(self._job, run, self.now)
        note_data_files(parcel, str(problem.defendant), self._data_files, self.now)
        workspace.outbox.post(parcel)
        # Later steps get just what they would read from the database.
        rows = {"policies": run.moves} | dict(parcel.rows)
        workspace.keep(solution_of(rows, problem, workspace.lexicon(problem)))
        stored = rows["solutions"].row(0, named=True)
        self.now.note({problem: Summary(*map(stored.get, Summary._fields))})  # type: ignore[arg-type]

    def halt(self) -> bool:
        self._budget.halt("interrupt")
        return self.place is not Place.CLUSTER

    def _answers_already(self, weights: Floats) -> bool:
        """Whether the stored proof is for these very weights, whatever made them."""
        if self.problem not in self.now.stored_solutions or self.how.again is Again.AFRESH:
            return False
        old = self.workspace.solution(self.problem).tickets
        new = GAMES[self.problem.game].tickets(weights)
        return np.allclose(old / old.sum(), new / new.sum(), rtol=_SAME_WEIGHT, atol=0)

    def _earlier(self) -> Solution | None:
        """The solution to go on from."""
        problem = self.problem
        if self.how.again is Again.AFRESH or problem not in self.now.solutions:
            return None
        earlier = self.workspace.solution(problem)
        if GAMES[problem.game].mixed:
            return replace(earlier, checkpoint=load_checkpoint(self.workspace.database, problem))
        return replace(earlier)

    def _show_bounds(self, solution: Solution) -> None:
        bounds = f"{floor(solution.lower * 1e4) / 1e4:g}–{ceil(solution.upper * 1e4) / 1e4:g}"
        problem = self.problem
        self.workspace.progress.details[problem] = f"{problem.game} {problem.length}: {bounds}"


def solver_steps(
    workspace: Workspace, now: Fingerprints, requests: Requests
) -> dict[Problem, SolverStep]:
    """Those that have work, or may have once an equilibrium changes. The longest come first."""
    mixes = {mix for problem in requests if (mix := mix_of(problem))}
    unknown = dict.fromkeys(
        sorted(mixes - now.solutions.keys()), Solve(NASH.name, effort="standard")
    )
    steps: dict[Problem, SolverStep] = {}
    for problem, how in sorted((unknown | requests).items(), key=lambda item: item[0] not in mixes):
        step = SolverStep(workspace, now, problem, how)
        step.needs = [steps[mix] for mix in [mix_of(problem)] if mix in steps]
        if step.needs or step.has_work():
            steps[problem] = step
    return dict(sorted(steps.items(), key=lambda item: -item[1].seconds))


def _may_replace(run: SolverRun, how: Solve, old: Summary | None) -> bool:
    """A stored proof gives way only to one that is finished, or that used its budget no worse."""
    width = run.solution.upper - run.solution.lower
    if old is None or how.is_met_by(width):
        return True
    return run.stopped == "budget" and width <= old.width
