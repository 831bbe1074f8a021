"""Everything that the reports show about one list."""

from contextlib import ExitStack, suppress
from dataclasses import replace

import polars as pl

from pipeline import defaults
from pipeline.errors import HangmanError
from pipeline.game.word_weights import PRIORS
from pipeline.jobs.batch import Batch, Solve
from pipeline.jobs.executors import cores
from pipeline.jobs.warm_up import is_compiled, solvers_compiled
from pipeline.lab.report import render
from pipeline.lab.simulate import Simulation
from pipeline.lab.solve import (
    Requests,
    pending,
    requests_for,
    say_how_to_narrow,
    solve_all,
    solver_seconds,
    still_wide,
)
from pipeline.lab.stored_examples import store_examples
from pipeline.lab.workspace import Workspace
from pipeline.players.registry import DEFENDANTS, STRATEGIES, made_for
from pipeline.players.spec import Spec
from pipeline.ranges import Numbers, format_ranges
from pipeline.reporting.quarto import fetch_quarto_meanwhile
from pipeline.reporting.results import Subject
from pipeline.reporting.site import has_report
from pipeline.solvers.games import DEMON, MISSES, NASH, PRIOR
from pipeline.store.game_rows import Pairing
from pipeline.store.solution_rows import solution_rows, stored_solutions

_LECTURE_LENGTH = 8  # The reports' main length, if the list has it.
_QUICK_SAMPLES = 40
_WORTH_A_FIRST_REPORT = 100  # Seconds of work on one core.
_COMPILING = 15  # Seconds.
_RENDERING = 12
_USUAL_FORCED = 7  # Misses that a cheat forces at the main length, before that is solved.
_FIRST_STRATEGIES = (
    "fixed-order",
    "frequency",
    "entropy",
    "entropy-hit",
    "smallest-class",
    "expected-win",
    "minimax",
    "equilibrium",
)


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
    workspace: Workspace,
    batch: Batch,
    workers: int | None,
    scheduler: str | None,
    subject: Subject | None,
) -> pl.DataFrame:
    """Compute, and render the report on `subject`. A long job has a first report on its way."""
    progress = workspace.progress
    run = _Run(workspace, batch, workers, scheduler)
    seconds = run.seconds_left()
    is_long = seconds > _WORTH_A_FIRST_REPORT
    has_first_report = subject and is_long and not has_report(workspace.database, subject)
    compiles = seconds > 0 and (workers or cores()) > 1 and not is_compiled()
    if compiles:
        seconds += _COMPILING
    if subject:
        seconds += 2 * _RENDERING if has_first_report else _RENDERING
        fetch_quarto_meanwhile(progress)
    with progress.task("Running", seconds=seconds) as whole, ExitStack() as helper:
        if compiles:
            with progress.task("Compiling kernels, once"), whole.waiting(_COMPILING):
                helper.enter_context(solvers_compiled())
        if subject and has_first_report:
            first = replace(subject, pending=run.compute_first())
            # The results come first. If this fails, the last rendering will tell why.
            with suppress(HangmanError), whole.waiting(_RENDERING):
                progress.tell(f"A first report is ready: {render(workspace, first)}")
        rows = run.compute()
        if subject:
            whole.expect(_RENDERING)
            with whole.waiting(_RENDERING):
                progress.remark(f"Open {render(workspace, subject)}")
    return rows


class _Run:
    """Solvers, tournament and examples, each only where it is missing or stale."""

    def __init__(
        self, workspace: Workspace, batch: Batch, workers: int | None, scheduler: str | None
    ) -> None:
        [self._name] = batch.words
        [self._lives] = batch.lives
        self._workspace = workspace
        self._effort = str(batch.effort)
        self._workers = workers
        self._scheduler = scheduler
        self._simulation = simulation = Simulation(workspace, batch)
        self._problems = list(simulation.asked)
        sizes = simulation.counts[self._name]
        self._main = max(simulation.lengths, key=lambda n: (n == _LECTURE_LENGTH, sizes[n]))

    def seconds_left(self) -> float:
        """A rough time on one core."""
        simulation = self._simulation
        solves = simulation.solves_left()
        if solves and self._effort != "quick":
            fewer_lives = self._with_lives(range(1, _USUAL_FORCED))
            solves |= pending(fewer_lives, simulation.fingerprints.solutions)
        solving = sum(solver_seconds(self._workspace, solves).values())
        return solving + simulation.game_seconds(simulation.to_play(solves))

    def compute_first(self) -> str:
        """What a first report needs. Returns what is still to come, in words."""
        simulation = self._simulation
        simulation.record()
        first = simulation.part(filter(self._is_first, simulation.players))
        first.compute(self._workers, self._scheduler)
        self._store_examples([self._main])
        others = " and the other lengths" if len(simulation.lengths) > 1 else ""
        return f"the slower strategies and games at length {self._main}{others}"

    def _is_first(self, pairing: Pairing) -> bool:
        if pairing.length == self._main:
            return pairing.strategy in _FIRST_STRATEGIES
        needs_a_solver = self._simulation.fingerprints.needed_by(pairing)
        return pairing.strategy == "frequency" and not needs_a_solver

    def compute(self) -> pl.DataFrame:
        """Rows of `solutions`."""
        simulation = self._simulation
        simulation.asked |= self._every_life()
        simulation.run(self._workers, self._scheduler)
        self._store_examples(simulation.lengths)
        self._say_what_is_wide(simulation.asked)
        return solution_rows(self._workspace.database, self._problems)

    def _store_examples(self, lengths: list[int]) -> None:
        store_examples(
            self._workspace,
            self._name,
            lengths,
            self._main,
            self._lives,
            self._effort,
            self._workers,
        )

    def _every_life(self) -> Requests:
        """The equilibrium with each number of lives, from one until every word can be won."""
        if self._effort == "quick":
            return {}
        database = self._workspace.database
        demon = DEMON.problem(self._name, self._main, self._lives)
        request = {demon: Solve(DEMON.name, effort=self._effort)}
        solves = pending(request, stored_solutions(database))
        solve_all(self._workspace, solves, self._workers, self._scheduler)
        forced = int(stored_solutions(database)[demon].upper)
        return self._with_lives(range(1, forced + 2))

    def _with_lives(self, lives: range) -> Requests:
        return requests_for(
            [Solve(NASH.name, effort=self._effort)], self._name, [self._main], lives
        )

    def _say_what_is_wide(self, asked: Requests) -> None:
        """The fewest misses get only a small budget here, so their open lengths are no news."""
        asked = {problem: solve for problem, solve in asked.items() if problem.game != MISSES.name}
        if self._effort != "quick":
            say_how_to_narrow(self._workspace, asked)
        elif wide := still_wide(self._workspace, asked):
            lengths = format_ranges({problem.length for problem in wide})
            self._workspace.progress.remark(
                f"Bounds are wide at length {lengths}. To narrow them, run again without --effort."
            )
