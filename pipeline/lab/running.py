"""Everything that the reports show about one list."""

from dataclasses import replace

import polars as pl

from pipeline.jobs.batch import Batch, Solve, amend
from pipeline.jobs.executors import threads
from pipeline.lab.options import ListOptions
from pipeline.lab.simulating import Simulation
from pipeline.lab.solving import Requests, pending, requests_for, solve_all
from pipeline.lab.studies import run_studies, value_openings
from pipeline.lab.workspace import Workspace
from pipeline.players.priors import PRIORS
from pipeline.players.registry import STRATEGIES
from pipeline.players.spec import Spec
from pipeline.ranges import Numbers, single_lives
from pipeline.solvers.games import DEMON, NASH
from pipeline.solvers.solution import Problem
from pipeline.store.solutions import solution_rows, stored_solutions
from pipeline.store.wordlists import ListInfo

_LECTURE_LENGTH = 8  # The reports' main length, if the list has it.
_QUICK_SAMPLES = 40


def run_batch(lengths: Numbers | None, lives: Numbers, effort: str, seed: int) -> Batch:
    """Every player and every game, with `expected-win` made for each prior."""
    strategies = [*STRATEGIES.entries, *(f"expected-win:prior={prior}" for prior in PRIORS)]
    solves = [Solve(game, effort=effort) for game in ("demon", "nash")]
    solves += [Solve("prior", Spec(prior), effort) for prior in PRIORS]
    return amend(
        Batch("run", solve=solves),
        lengths=lengths,
        lives=single_lives(lives),
        effort=effort,
        seed=seed,
        samples=_QUICK_SAMPLES if effort == "quick" else None,
        strategies=strategies,
    )


def compute_all(
    workspace: Workspace, info: ListInfo, batch: Batch, workers: int | None
) -> pl.DataFrame:
    """Solvers, tournament and studies, each only where it is missing or stale."""
    workspace.options = ListOptions()  # `info` is the list under them already.
    simulation = Simulation(workspace, replace(batch, words=[info.wordlist]))
    problems, lengths = list(simulation.asked), sorted({p.length for p in simulation.asked})
    sizes = simulation.counts[info.wordlist]
    main = max(lengths, key=lambda length: (length == _LECTURE_LENGTH, sizes[length]))
    if batch.effort != "quick":
        simulation.ask(
            _every_life(workspace, DEMON.problem(info.wordlist, main, 0), str(batch.effort))
        )
    simulation.run(workers)
    with threads(1) as submit:
        submit(value_openings, workspace, info, main, batch.lives[0], str(batch.effort)).result()
    run_studies(workspace, info, lengths, batch.lives[0], workers)
    return solution_rows(workspace.database, problems)


def _every_life(workspace: Workspace, demon: Problem, effort: str) -> Requests:
    """The equilibrium with each number of lives, from one until every word can be won."""
    solve_all(
        workspace,
        pending({demon: Solve(DEMON.name, effort=effort)}, stored_solutions(workspace.database)),
    )
    lives = range(1, int(stored_solutions(workspace.database)[demon].upper) + 2)
    return requests_for([Solve(NASH.name, effort=effort)], demon.wordlist, [demon.length], lives)
