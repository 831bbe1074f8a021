"""Everything that the reports show about one list, as one graph of tasks."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import polars as pl

from pipeline import defaults
from pipeline.errors import HangmanError
from pipeline.game.word_weights import PRIORS
from pipeline.jobs.batch import Batch, Solve
from pipeline.jobs.executors import Machines
from pipeline.jobs.tasks import Task, showing
from pipeline.lab.carrying_out import carry_out
from pipeline.lab.simulate import Simulation
from pipeline.lab.solve import say_how_to_narrow, still_wide
from pipeline.lab.solver_steps import Requests, SolverStep, requests_for
from pipeline.lab.staleness import refresh
from pipeline.lab.stored_examples import example_steps
from pipeline.lab.workspace import Workspace
from pipeline.players.registry import DEFENDANTS, STRATEGIES, made_for
from pipeline.players.spec import Spec
from pipeline.ranges import Numbers, format_ranges
from pipeline.reporting.quarto import fetch_quarto_meanwhile
from pipeline.reporting.results import Subject
from pipeline.reporting.site import has_report, render_reports
from pipeline.solvers.games import DEMON, MISSES, NASH, PRIOR
from pipeline.store.game_rows import Pairing
from pipeline.store.solution_rows import solution_rows

_LECTURE_LENGTH = 8  # The reports' main length, if the list has it.
_QUICK_SAMPLES = 40
_WORTH_A_FIRST_REPORT = 100  # Seconds of work on one core.
_CHEAP = 5  # The highest `cost` of a strategy in the first report.
_RENDERING = 20  # Seconds.


def batch_of_run(name: str, lengths: Numbers | None, lives: int, effort: str, seed: int) -> Batch:
    """Every player and every game, with `expected-win` made for each prior."""
    strategies = list(map(Spec, STRATEGIES.entries))
    strategies += [made_for("expected-win", Spec(prior)) for prior in PRIORS if prior != "uniform"]
    solves = [Solve(game.name, effort=effort) for game in (DEMON, MISSES, NASH)]
    solves += [Solve(PRIOR.name, Spec(prior), effort) for prior in PRIORS]
    return Batch(
        "run",
        [name],
        strategies,
        list(map(Spec, DEFENDANTS.entries)),
        lengths=lengths,
        lives=[lives],
        seed=seed,
        samples=_QUICK_SAMPLES if effort == "quick" else defaults.SAMPLES,
        effort=effort,
        solve=solves,
    )


def run_all(
    workspace: Workspace, batch: Batch, machines: Machines, subject: Subject | None
) -> pl.DataFrame:
    """Compute what is missing or stale, and render the report. Gives rows of `solutions`."""
    run = _Run(workspace, batch)
    tasks = run.tasks(subject)
    if subject:
        fetch_quarto_meanwhile(workspace.progress)
    run.simulation.record()
    with showing(workspace.progress, tasks, _RENDERING if subject else 0) as meter:
        carry_out(workspace, tasks, machines)
        run.say_what_is_wide()
        if subject:
            meter.begin(subject, _RENDERING)
            workspace.progress.remark(f"Open {_render(workspace, subject)}")
    return solution_rows(workspace.database, list(run.simulation.asked))


def _render(workspace: Workspace, subject: Subject) -> Path:
    refresh(workspace)
    return render_reports(workspace.database, subject, workspace.progress, {})


class _OtherLives(SolverStep):
    """An equilibrium with other lives. It is wanted up to the lives that win every word."""

    def has_work(self) -> bool:
        name, _, length, lives, _ = self.problem
        forced = self.now.solutions[DEMON.problem(name, length, 0)].upper
        return int(lives or 0) <= forced + 1 and super().has_work()


class _Run:
    def __init__(self, workspace: Workspace, batch: Batch) -> None:
        [self._name] = batch.words
        self._workspace = workspace
        self._effort = str(batch.effort)
        self.simulation = simulation = Simulation(workspace, batch)
        sizes = simulation.counts[self._name]
        self._main = max(simulation.lengths, key=lambda n: (n == _LECTURE_LENGTH, sizes[n]))
        self._demon = DEMON.problem(self._name, self._main, 0)

    def tasks(self, subject: Subject | None) -> list[Task]:
        """A long job has a first report on its way."""
        simulation = self.simulation
        solvers = [*simulation.solvers.values(), *self._other_lives()]
        solvers.sort(key=lambda step: -step.seconds)
        examples = example_steps(simulation, self._main)
        tasks: list[Task] = [*solvers, *simulation.games(simulation.players), *examples]
        is_long = sum(task.seconds for task in tasks) > _WORTH_A_FIRST_REPORT
        if not subject or not is_long or has_report(self._workspace.database, subject):
            return tasks
        first = simulation.games(filter(self._is_first, simulation.players))
        rest = simulation.games(key for key in simulation.players if not self._is_first(key))
        begun = {(step.pairings[0].length, step.pairings[0].strategy) for step in first}
        for step in rest:
            step.by_word = (step.pairings[0].length, step.pairings[0].strategy) not in begun
        report = Task(partial(self._render_first, subject), seconds=_RENDERING / 2, priority=1)
        report.needs = [*first, *(step for step in examples if step.problem.length == self._main)]
        report.stays_here = True
        return [*solvers, *first, *rest, *examples, report]

    def _is_first(self, pairing: Pairing) -> bool:
        if pairing.length == self._main:
            spec, _ = self.simulation.players[pairing]
            kind = STRATEGIES.traits(spec)
            is_slow = kind.sampled or kind.cost > _CHEAP or kind.game is MISSES
            return not (is_slow or spec.parameters)
        needs_a_solver = self.simulation.fingerprints.needed_by(pairing)
        return pairing.strategy == "frequency" and not needs_a_solver

    def _render_first(self, subject: Subject) -> None:
        workspace = self._workspace
        others = " and the other lengths" if len(self.simulation.lengths) > 1 else ""
        pending = f"the slower strategies and games at length {self._main}{others}"
        workspace.outbox.send_posted()
        # The results come first. If this fails, the last rendering will tell why.
        with suppress(HangmanError):
            page = _render(workspace, replace(subject, pending=pending))
            workspace.progress.tell(f"A first report is ready: {page}")

    def _other_lives(self) -> list[SolverStep]:
        """Until the demon is solved, any number of lives up to the alphabet's may be wanted."""
        demon = self.simulation.solvers.get(self._demon)
        steps: list[SolverStep] = []
        for problem, how in self._with_lives(
            len(self._workspace.info(self._name).alphabet)
        ).items():
            step = _OtherLives(self._workspace, self.simulation.fingerprints, problem, how)
            step.needs = [demon] if demon else []
            if problem not in self.simulation.requests and (demon or step.has_work()):
                steps.append(step)
        return steps

    def _with_lives(self, most: int) -> Requests:
        lives = [] if self._effort == "quick" else range(1, most + 1)
        nash = Solve(NASH.name, effort=self._effort)
        return requests_for([nash], self._name, [self._main], lives)

    def say_what_is_wide(self) -> None:
        """The fewest misses get only a small budget here, so their open lengths are no news."""
        forced = int(self.simulation.fingerprints.solutions[self._demon].upper)
        asked = self.simulation.asked | self._with_lives(forced + 1)
        asked = {problem: solve for problem, solve in asked.items() if problem.game != MISSES.name}
        if self._effort != "quick":
            say_how_to_narrow(self._workspace, asked)
        elif wide := still_wide(self._workspace, asked):
            lengths = format_ranges({problem.length for problem in wide})
            self._workspace.progress.remark(
                f"Bounds are wide at length {lengths}. To narrow them, run again without --effort."
            )
