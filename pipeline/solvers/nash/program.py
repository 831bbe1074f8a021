"""The restricted game as a linear program, solved by HiGHS.

There is a flow along each move, conserved at each position, and a least t that is at least every
word's chance of a hanging. The duals of the words' rows are the defendant's mix.
"""

from typing import Any

import numpy as np

from pipeline.game.arrays import Floats
from pipeline.solvers.budget import Budget
from pipeline.solvers.nash.regret import Game

_OPTIONS = {
    "output_flag": False,
    "threads": 1,
    "solver": "ipm",
    "primal_feasibility_tolerance": 1e-10,
    "dual_feasibility_tolerance": 1e-10,
}
_NOISE = 1e-12


def program_work(game: Game) -> float:
    """About what a solve takes, in the search's units."""
    return 2.5 * len(game.child) * len(game.move) ** 0.5


def solve_program(game: Game, words: int, budget: Budget) -> tuple[Floats, Floats] | None:
    """Each move's flow and each word's share, at a vertex. None if it is stopped."""
    import highspy

    if budget.spent:
        return None
    highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
    for option in _OPTIONS.items():
        highs.setOptionValue(*option)
    for event in (highs.cbIpmInterrupt, highs.cbSimplexInterrupt):
        event.subscribe(lambda call: call.interrupt(budget.spent))

    # Rows are numbered as the game's children are: the words, then the nodes from the root on.
    nodes, moves = len(game.moves_from) - 1, len(game.move)
    upper = np.zeros(words + nodes)
    upper[words] = -1
    lower = np.where(np.arange(len(upper)) < words, -np.inf, upper)
    highs.addRows(len(upper), lower, upper, 0, [], [], [])

    # A move's column takes from its own node, and gives to each child. The last column is t.
    starts = game.children_from.astype(np.int64)
    owner = words + np.repeat(np.arange(nodes), np.diff(game.moves_from))
    rows = np.append(np.insert(game.child, starts[:-1], owner), np.arange(words))
    values = np.append(np.insert(np.ones(len(game.child)), starts[:-1], -1), -np.ones(words))
    cost, floor = np.append(np.zeros(moves), 1), np.zeros(moves + 1)
    highs.addCols(
        moves + 1,
        cost,
        floor,
        floor + np.inf,
        len(rows),
        starts + np.arange(moves + 1),
        rows,
        values,
    )
    highs.run()
    budget.charge(program_work(game))
    if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return None
    answer = highs.getSolution()
    flow, mix = np.array(answer.col_value[:-1]), np.abs(answer.row_dual[:words])
    return flow * (flow > _NOISE), mix * (mix > _NOISE)
