"""Everything that the reports show about one list."""

import polars as pl

from pipeline import defaults
from pipeline.game.word_weights import PRIORS
from pipeline.jobs.batch import Batch, Solve
from pipeline.lab.report_examples import store_examples
from pipeline.lab.simulate import Simulation
from pipeline.lab.solve import Requests, pending, requests_for, solve_all
from pipeline.lab.workspace import Workspace
from pipeline.players.registry import DEFENDANTS, STRATEGIES, made_for
from pipeline.players.spec import Spec
from pipeline.ranges import Numbers
from pipeline.solvers.games import DEMON, MISSES, NASH, PRIOR
from pipeline.solvers.solution import Problem
from pipeline.store.solution_rows import solution_rows, stored_solutions

_LECTURE_LENGTH = 8  # The reports' main length, if the list has it.
_QUICK_SAMPLES = 40


def run_batch(name: str, lengths: Numbers | None, lives: int, effort: str, seed: int) -> Batch:
    """Every player and every game, with `expected-win` made for each prior."""
    strategies = list(map(Spec, STRATEGIES.entries))
    strategies += [made_for("expected-win", Spec(prior)) for prior in PRIORS if prior != "uniform"]
    solves = [Solve(game.name, effort=effort) for game in (DEMON, MISSES, NASH)]
    solves += [Solve(PRIOR.name, Spec(prior), effort) for prior in PRIORS]
    solves.append(Solve(MISSES.name, effort=effort))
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


def compute_all(
    workspace: Workspace, batch: Batch, workers: int | None, scheduler: str | None
) -> pl.DataFrame:
    """Solvers, tournament and examples, each only where it is missing or stale."""
    [name] = batch.words
    [lives] = batch.lives
    effort = str(batch.effort)
    simulation = Simulation(workspace, batch)
    problems = list(simulation.asked)
    sizes = simulation.counts[name]
    main = max(simulation.lengths, key=lambda length: (length == _LECTURE_LENGTH, sizes[length]))
    if effort != "quick":
        simulation.asked |= _every_life(workspace, DEMON.problem(name, main, lives), effort)
    simulation.run(workers, scheduler)
    store_examples(workspace, name, simulation.lengths, main, lives, effort, workers)
    return solution_rows(workspace.database, problems)


def _every_life(workspace: Workspace, demon: Problem, effort: str) -> Requests:
    """The equilibrium with each number of lives, from one until every word can be won."""
    request = {demon: Solve(DEMON.name, effort=effort)}
    solve_all(workspace, pending(request, stored_solutions(workspace.database)))
    forced = int(stored_solutions(workspace.database)[demon].upper)
    solve = Solve(NASH.name, effort=effort)
    return requests_for([solve], demon.wordlist, [demon.length], range(1, forced + 2))
