"""Compiling the kernels side by side. One process can compile only one at a time."""

from functools import partial

import numpy as np

from pipeline import jit
from pipeline.game.lexicon import WordList
from pipeline.game.tree import tree_misses
from pipeline.jobs.executors import Place
from pipeline.jobs.tasks import Plain, Task
from pipeline.players.base import Setting
from pipeline.players.ngram import LetterModel
from pipeline.players.person import Person
from pipeline.solvers.budget import Budget
from pipeline.solvers.nash.restricted import RestrictedGame
from pipeline.solvers.policy import frequency_policy
from pipeline.solvers.response import BestPlay, fewest_within
from pipeline.solvers.search.asking import winning_moves
from pipeline.solvers.search.searcher import Prover

_TOY = WordList(["a", "b"], np.ones(2))
_TICKETS = np.ones(2, np.int64)
_SECONDS = 15  # For each of the three parts.


def compiling_tasks() -> tuple[list[Task], list[Task]]:
    """Those for the solvers, and those for the players. There are none once they are compiled."""
    if jit.is_cached(winning_moves):
        return [], []
    search = Plain(partial(_use_search), Place.PROCESS)
    graphs = Plain(partial(_use_graphs), Place.THREAD)
    players = Plain(partial(_use_players), Place.PROCESS)
    for task in (search, graphs, players):
        task.stage = "Compiling kernels, once"
        task.seconds = _SECONDS
    return [search, graphs], [players]


def _use_search() -> None:
    _prover().sure_win(2)


def _use_graphs() -> None:
    lexicon = _TOY.lexicon(1)
    tree_misses(lexicon)
    game = RestrictedGame(lexicon, 1, Budget(), frequency_policy(), np.ones(2), gap=0.0)
    game.learn(sweeps=1, optimism=0.0)
    fewest_within(lexicon, game.graph, _TICKETS)
    BestPlay(lexicon, 1, _TICKETS, game.graph.moves).improve(_prover())


def _use_players() -> None:
    LetterModel(_TOY).misses(_TOY.lexicon(1))
    Person(Setting(_TOY, _TOY, 1, 1)).games(np.zeros(1, np.int64), np.ones(2, np.bool_))


def _prover() -> Prover:
    """It has been asked once, so its search is compiled, by whichever process came first."""
    lexicon = _TOY.lexicon(1)
    prover = Prover(lexicon, _TICKETS, Budget(), 1e4)
    prover.forces(lexicon.everything(), 1)
    return prover
