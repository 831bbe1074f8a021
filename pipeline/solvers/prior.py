"""The best chance of winning against a defendant whose weights are known."""

import numpy as np

from pipeline.game.scoring import RULES, without_zeros
from pipeline.solvers.graph import unfold
from pipeline.solvers.policy import frequency_policy
from pipeline.solvers.response import BestPlay
from pipeline.solvers.search.searcher import Prover, Scout, to_tickets
from pipeline.solvers.solution import Solution
from pipeline.solvers.task import Task

_FIRST_PROOF = 2e6  # Enough work for a small game.
_SCOUTING = {2: 1.6e7, 4: 6.4e7, 8: 2.56e8}  # The most work at each width.


def solve_prior(task: Task) -> Solution:
    """`lower` is what a real policy wins. `upper` comes from full-width searches alone."""
    problem, lexicon, budget, weights, _, earlier = task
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
    play = BestPlay(lexicon, lives, tickets, *(tree.moves for tree in trees))
    solution = Solution(problem, 0, 1, play.policy, tickets, earlier.rounds if earlier else [])
    floor = total - round(earlier.upper * total) if earlier else 0  # The proven least loss.

    def report() -> None:
        solution.policy = play.policy
        solution.lower, solution.upper = (total - play.loss) / total, (total - floor) / total
        budget.report(solution)

    def raise_floor(work: float) -> None:
        nonlocal floor
        prover = Prover(lexicon, tickets, budget, work)
        with budget.at_most(work):
            while floor < play.loss and not budget.spent:
                ceiling = _next_ceiling(floor, play.loss)
                loss = prover.least_loss(lexicon.everything(), lives, ceiling)
                if loss is not None:
                    floor = loss
                    if loss < ceiling:
                        play.improve(prover)
                    report()

    report()
    raise_floor(min(budget.left / 20, _FIRST_PROOF))
    for width, most in _SCOUTING.items():
        if floor < play.loss and not budget.spent:
            work = min(budget.left * 0.6, most)
            with budget.at_most(work):
                play.improve(Scout(lexicon, tickets, budget, work, width))
            report()
    raise_floor(budget.left)
    return solution


def _next_ceiling(floor: int, loss: int) -> int:
    """The next bound to prove: the families' at first, then in steps to the best known loss."""
    if floor == 0:
        return 1
    return loss if (loss - floor) * 8 <= loss else floor + min((loss - floor) // 2, loss // 4) + 1
