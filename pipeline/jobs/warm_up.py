"""Compiling the kernels side by side. One process can compile only one at a time."""

import numpy as np

from pipeline import jit
from pipeline.game.lexicon import Lexicon, WordList
from pipeline.game.tree import tree_misses
from pipeline.jobs.executors import processes
from pipeline.solvers.budget import Budget
from pipeline.solvers.nash.restricted import RestrictedGame
from pipeline.solvers.policy import frequency_policy
from pipeline.solvers.response import best_within
from pipeline.solvers.search.asking import winning_moves
from pipeline.solvers.search.searcher import Prover


def compile_side_by_side() -> None:
    """The search takes longest, so another process compiles it into the cache."""
    with processes(1) as submit:
        search = submit(_use_search)
        _use_the_rest()
        search.result()


def is_compiled() -> bool:
    return jit.is_cached(winning_moves)


def _use_search() -> None:
    Prover(_toy(), np.ones(2, np.int64), Budget(), 1e4).sure_win(2)


def _use_the_rest() -> None:
    """The other kernels that a first report needs."""
    tree_misses(_toy())
    game = RestrictedGame(_toy(), 1, Budget(), frequency_policy(), np.ones(2), gap=0.0)
    game.learn(sweeps=1, optimism=0.0)
    best_within(game.graph, np.ones(2, np.int64))


def _toy() -> Lexicon:
    return WordList(["a", "b"], np.ones(2)).lexicon(1)
