"""Compiling the kernels side by side. One process can compile only one at a time."""

import numpy as np

from pipeline import jit
from pipeline.game.lexicon import Lexicon, WordList
from pipeline.game.tree import tree_misses
from pipeline.jobs.executors import processes
from pipeline.solvers.budget import Budget
from pipeline.solvers.graph import evaluate
from pipeline.solvers.policy import frequency_policy
from pipeline.solvers.search.asking import winning_moves
from pipeline.solvers.search.searcher import Prover


def compile_side_by_side() -> None:
    """The search takes longest, so another process compiles it into the cache."""
    with processes(1) as submit:
        search = submit(_use_search)
        evaluate(_toy(), frequency_policy(), 1)
        tree_misses(_toy())
        search.result()


def is_compiled() -> bool:
    return jit.is_cached(winning_moves)


def _use_search() -> None:
    Prover(_toy(), np.ones(2, np.int64), Budget(), 1e4).sure_win(2)


def _toy() -> Lexicon:
    return WordList(["a", "b"], np.ones(2)).lexicon(1)
