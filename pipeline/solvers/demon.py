"""The misses that a perfect cheat can force."""

import numpy as np

from pipeline.game.families import largest_family
from pipeline.game.lexicon import Lexicon
from pipeline.solvers.forcing import find_proof, thin_proof
from pipeline.solvers.graph import evaluate
from pipeline.solvers.policy import ANY_LIVES, Policy, frequency_policy
from pipeline.solvers.search.searcher import Prover, Scout
from pipeline.solvers.solution import Problem, Solution
from pipeline.solvers.task import Task

_FIRST_WIDTHS = (2, 6)  # Narrow searches find most winning policies.
_SCOUTING_WORK = 2e7
_USUAL_WORK = 2e8  # Most proofs take less, and are quicker with a small table.


def solve_demon(task: Task) -> Solution:
    """`upper` is the most misses of a real policy. `lower` is forced on the `tickets` words."""
    lexicon, budget = task.lexicon, task.budget
    everything, ones = lexicon.everything(), np.ones(len(lexicon), np.int64)
    solution = task.earlier or _first_bounds(task.problem, lexicon)
    budget.report(solution)

    def win_with(search: Scout, lives: int, tighten: bool = False) -> bool:
        if policy := search.sure_win(lives, tighten):
            solution.policy, solution.upper = policy, _worst_misses(lexicon, policy)
            budget.report(solution)
        return policy is not None

    for width in _FIRST_WIDTHS:
        scout = Scout(lexicon, ones, budget, _SCOUTING_WORK, width)
        with budget.at_most(min(budget.left / 8, _SCOUTING_WORK)):
            while solution.lower < solution.upper and win_with(scout, int(solution.upper)):
                pass

    def close_gap(prover: Prover) -> None:
        while solution.lower < solution.upper and not budget.spent:
            if (words := find_proof(prover, int(solution.lower) + 1)) is not None:
                solution.lower += 1
                solution.tickets = np.isin(everything, words).astype(np.int64)
                budget.report(solution)
            else:
                win_with(prover, int(solution.lower) + 1)

    known, prover = solution.lower, Prover(lexicon, ones, budget, _USUAL_WORK / 4)
    with budget.at_most(_USUAL_WORK):
        close_gap(prover)
    if solution.lower < solution.upper and not budget.spent:
        close_gap(prover := Prover(lexicon, ones, budget, budget.left))
    if solution.lower == solution.upper:
        with budget.at_most(budget.left / 2):
            win_with(prover, int(solution.upper) + 1, tighten=True)
    if solution.lower > known:
        words = thin_proof(prover, everything[solution.tickets > 0], int(solution.lower))
        solution.tickets = np.isin(everything, words).astype(np.int64)
    return solution


def _worst_misses(lexicon: Lexicon, policy: Policy) -> int:
    return round(evaluate(lexicon, policy, ANY_LIVES).misses.max())


def _first_bounds(problem: Problem, lexicon: Lexicon) -> Solution:
    """Without search: the largest family forces a miss for each member but one."""
    members, policy = largest_family(lexicon.families), frequency_policy()
    upper = _worst_misses(lexicon, policy)
    return Solution(problem, int(members.sum()) - 1, upper, policy, members.astype(np.int64))
