"""The best chance of winning against a defendant whose weights are known."""

import numpy as np

from pipeline.game.arrays import Floats
from pipeline.game.lexicon import Lexicon
from pipeline.game.partition import RULES, without_zeros
from pipeline.solvers.budget import Budget
from pipeline.solvers.policy import frequency_policy, unfold
from pipeline.solvers.response import BestPlay, moves_of
from pipeline.solvers.searcher import FULL_WIDTH, Searcher, to_tickets
from pipeline.solvers.solution import Problem, Solution

_WIDTHS = (2, 4, 8)


def solve_prior(
    problem: Problem,
    lexicon: Lexicon,
    weights: Floats,
    budget: Budget,
    earlier: Solution | None = None,
) -> Solution:
    """`lower` is what a real policy wins. `upper` comes from full-width searches alone."""
    lives, tickets = problem.policy_lives, to_tickets(weights)
    total = int(tickets.sum())

    # Starting from every scoring rule's tree, no stop can leave a policy worse than theirs.
    trees = [
        unfold(lexicon, frequency_policy(), lives, rule=rule, prior=prior)
        for rule in RULES
        for prior in (np.ones(len(lexicon)), without_zeros(weights))
    ]
    if earlier:
        trees.append(unfold(lexicon, earlier.policy, lives))
    play = BestPlay(lexicon, lives, tickets, *map(moves_of, trees))
    solution = Solution(problem, 0, 1, play.policy, tickets, earlier.rounds if earlier else [])
    floor = total - round(earlier.upper * total) if earlier else 0  # The proven least loss.

    def report() -> None:
        solution.policy = play.policy
        solution.lower, solution.upper = (total - play.loss) / total, (total - floor) / total
        budget.report(solution)

    def raise_floor(work: float) -> None:
        nonlocal floor
        searcher.aim(tickets, FULL_WIDTH, work)
        with budget.at_most(work):
            while floor < play.loss and not budget.spent:
                ceiling = _next_ceiling(floor, play.loss)
                loss = searcher.loss(lexicon.everything(), lives, ceiling)
                if loss is not None:
                    floor = loss
                    if loss < ceiling:
                        play.improve(searcher)
                    report()

    report()
    searcher = Searcher(lexicon, budget)
    raise_floor(min(budget.left / 20, 2e6))
    for width in _WIDTHS:
        if floor < play.loss and not budget.spent:
            work = min(budget.left * 0.6, 4e6 * width**2)
            searcher.aim(tickets, width, work)
            with budget.at_most(work):
                play.improve(searcher)
            report()
    raise_floor(budget.left)
    return solution


def _next_ceiling(floor: int, loss: int) -> int:
    """The next bound to prove: the families' at first, then in steps to the best known loss."""
    if floor == 0:
        return 1
    return loss if (loss - floor) * 8 <= loss else floor + min((loss - floor) // 2, loss // 4) + 1
