"""Everything that the reports show about one list."""

from dataclasses import replace

import polars as pl

from pipeline.jobs.batch import Batch, Solve, amend
from pipeline.lab.simulating import Simulation
from pipeline.lab.studies import run_studies
from pipeline.lab.workspace import Workspace
from pipeline.players.priors import PRIORS
from pipeline.players.registry import STRATEGIES
from pipeline.ranges import Numbers, single_lives
from pipeline.store.solutions import solution_rows
from pipeline.store.wordlists import ListInfo


def run_batch(lengths: Numbers | None, lives: Numbers, effort: str, seed: int) -> Batch:
    """Every player and every game, with `expected-win` made for each prior."""
    strategies = [*STRATEGIES.entries, *(f"expected-win:prior={prior}" for prior in PRIORS)]
    solves = [Solve(game, effort=effort) for game in ("demon", "nash")]
    solves += [Solve("prior", prior, effort) for prior in PRIORS]
    return amend(
        Batch("run", solve=solves),
        lengths=lengths,
        lives=single_lives(lives),
        effort=effort,
        seed=seed,
        strategies=strategies,
    )


def compute_all(
    workspace: Workspace, info: ListInfo, batch: Batch, workers: int | None
) -> pl.DataFrame:
    """Solvers, tournament and studies, each only where it is missing or stale."""
    simulation = Simulation(workspace, replace(batch, words=[info.wordlist]))
    simulation.run(workers)
    lengths = sorted({problem.length for problem in simulation.asked})
    run_studies(workspace, info, lengths, batch.lives[0], workers)
    return solution_rows(workspace.database, list(simulation.asked))
