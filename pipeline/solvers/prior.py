"""The best chance of winning against a defendant whose weights are known."""

from itertools import product

import numpy as np

from pipeline.game.arrays import Indices
from pipeline.game.scoring import RULES, without_zeros
from pipeline.solvers.graph import unfold
from pipeline.solvers.policy import frequency_policy
from pipeline.solvers.response import BestPlay
from pipeline.solvers.search.searcher import Prover, Scout, to_tickets
from pipeline.solvers.solution import Solution
from pipeline.solvers.task import Task

_TABLE_WORK = 4e4  # A proof seldom takes more for each word.
_SCOUTING_WIDTH, _SCOUTING_WORK = 2, 1e7


def solve_prior(task: Task) -> Solution:
    """`lower` is what a real policy wins. `upper` comes from full-width searches alone."""
    problem, lexicon, budget, weights, _, earlier = task
    lives, tickets = problem.policy_lives, to_tickets(weights)
    total = int(tickets.sum())

    # Starting from every scoring rule's tree, no stop can leave a policy worse than theirs.
    play = BestPlay(lexicon, lives, tickets, unfold(lexicon, frequency_policy(), lives).moves)
    if play.loss:
        priors = [np.ones(len(lexicon)), without_zeros(weights)][: 1 + (np.ptp(weights) > 0)]
        trees = [
            unfold(lexicon, frequency_policy(), lives, False, *way)
            for way in product(RULES, priors)
        ]
        trees += [unfold(lexicon, earlier.policy, lives)] if earlier else []
        play = BestPlay(lexicon, lives, tickets, *(tree.moves for tree in trees))
    solution = Solution(problem, 0, 1, play.policy, tickets, earlier.rounds if earlier else [])
    floor = total - round(earlier.upper * total) if earlier else 0  # The proven least loss.

    def report() -> None:
        solution.policy = play.policy
        solution.lower, solution.upper = (total - play.loss) / total, (total - floor) / total
        budget.report(solution)

    report()
    if floor < play.loss and not budget.spent:
        with budget.at_most(work := min(budget.left / 3, _SCOUTING_WORK)):
            play.improve(Scout(lexicon, tickets, budget, work, _SCOUTING_WIDTH))
        report()
    if floor == play.loss:
        return solution

    # Disjoint subsets: the opening's hit classes leave a stop a real bound.
    prover = Prover(lexicon, tickets, budget, min(budget.left, _TABLE_WORK * len(lexicon)))
    everything, opening = lexicon.everything(), lexicon.alphabet[play.graph.letter[0]]
    with budget.at_most(budget.left / 2):
        parts = sorted(
            (p for at, p in lexicon.partition(everything, opening).items() if at), key=len
        )
        floor = max(floor, sum(_floor(prover, part, lives, play.loss) for part in parts))
    report()
    if (loss := prover.least_loss(everything, lives, play.loss)) is not None:
        floor = loss
        if loss < play.loss:
            play.improve(prover, root_only=True)
    report()
    return solution


def _floor(prover: Prover, words: Indices, lives: int, ceiling: int) -> int:
    loss = prover.least_loss(words, lives, ceiling)
    return prover.family_floor(words, lives) if loss is None else loss
