"""Compiling the search beside the other kernels. One process can compile only one at a time."""

from functools import partial

import numpy as np

from pipeline import jit
from pipeline.game.lexicon import WordList
from pipeline.jobs.executors import Place
from pipeline.jobs.tasks import Task
from pipeline.solvers.budget import Budget
from pipeline.solvers.search.asking import winning_moves
from pipeline.solvers.search.searcher import Prover


def compiling_tasks() -> list[Task]:
    task = Task(partial(_use_search), "Compiling kernels, once", Place.PROCESS, 15, priority=2)
    return [] if jit.is_cached(winning_moves) else [task]


def _use_search() -> None:
    lexicon = WordList.of(["a", "b"]).lexicon(1)
    prover = Prover(lexicon, np.ones(2, np.int64), Budget(), 1e4)
    prover.forces(lexicon.everything(), 1)  # By itself, since solvers wait for just this kernel.
    prover.sure_win(2)
