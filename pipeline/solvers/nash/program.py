"""The restricted game as a linear program, solved by HiGHS.

There is a flow along each move, conserved at each position, and a least t that is at least every
word's chance of a hanging. The duals of the words' rows are the defendant's mix.
"""

from typing import Any

import numpy as np

from pipeline.game.arrays import Floats
from pipeline.solvers.budget import Budget
from pipeline.solvers.nash.regret import FlatGame

_OPTIONS = {
    "output_flag": False,
    "threads": 1,
    "solver": "ipm",
    "primal_feasibility_tolerance": 1e-10,
    "dual_feasibility_tolerance": 1e-10,
}
_NOISE = 1e-12


def program_work(game: FlatGame) -> float:
    """About what a solve takes, in the search's units."""
    return 2.5 * len(game.child) * len(game.move) ** 0.5


def solve_program(game: FlatGame, words: int, budget: Budget) -> tuple[Floats, Floats] | None:
    """Each move's flow and each word's share, at a vertex. None if it is stopped."""
    import highspy

    if budget.spent:
        return None
    highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
    for option in _OPTIONS.items():
        highs.setOptionValue(*option)
    for event in (highs.cbIpmInterrupt, highs.cbSimplexInterrupt):
        event.subscribe(lambda call: call.interrupt(budget.spent))

    _add_rows(highs, game, words)
    _add_columns(highs, game, words)
    highs.run()
    budget.charge(program_work(game))
    if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return None
    answer = highs.getSolution()
    flow = np.array(answer.col_value[:-1])
    mix = np.abs(answer.row_dual[:words])
    return np.where(flow > _NOISE, flow, 0), np.where(mix > _NOISE, mix, 0)


def _add_rows(highs: Any, game: FlatGame, words: int) -> None:
    """Rows are numbered as the game's children are: the words, then the nodes from the root on."""
    nodes = len(game.moves_from) - 1
    upper = np.zeros(words + nodes)
    upper[words] = -1  # A flow of 1 leaves the root.
    lower = upper.copy()
    lower[:words] = -np.inf
    highs.addRows(len(upper), lower, upper, 0, [], [], [])


def _add_columns(highs: Any, game: FlatGame, words: int) -> None:
    """A move's column takes from its own node, and gives to each child. The last column is t."""
    nodes = len(game.moves_from) - 1
    columns = len(game.move) + 1
    first_child = game.children_from.astype(np.int64)
    own_row = words + np.repeat(np.arange(nodes), np.diff(game.moves_from))
    move_rows = np.insert(game.child, first_child[:-1], own_row)
    move_values = np.insert(np.ones(len(game.child)), first_child[:-1], -1)
    rows = np.append(move_rows, np.arange(words))
    values = np.append(move_values, -np.ones(words))
    starts = first_child + np.arange(columns)
    cost = np.zeros(columns)
    cost[-1] = 1
    lower = np.zeros(columns)
    upper = np.full(columns, np.inf)
    highs.addCols(columns, cost, lower, upper, len(rows), starts, rows, values)
