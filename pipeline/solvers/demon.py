"""The misses that a perfect cheat can force."""

import numpy as np

from pipeline.game.arrays import Indices, Ints
from pipeline.game.encoding import MISS
from pipeline.game.lexicon import Lexicon
from pipeline.game.partition import split
from pipeline.jit import kernel
from pipeline.solvers.budget import Budget
from pipeline.solvers.families import largest_family
from pipeline.solvers.forcing import Oracle, find_proof, thin_proof
from pipeline.solvers.policy import ANY_LIVES, Policy, evaluate, frequency_policy, position_of
from pipeline.solvers.position import LIMIT, WORK, stopped
from pipeline.solvers.response import pure_policy
from pipeline.solvers.searcher import FULL_WIDTH, Tools, ask, safe_letter
from pipeline.solvers.solution import Problem, Solution
from pipeline.solvers.table import letter_of, loss_of

_FIRST_WIDTHS = (2, 6)  # Narrow searches find most winning policies; they prove no lower bound.
_USUAL_WORK = 2e8  # Most proofs take less, and are quicker with a small table.
_TIGHTENING_WORK = 200_000


@kernel
def _sure_win(tools: Tools, everything: Indices, lives: int, tighten: bool) -> Ints:
    """Positions and letters, in turn, of a tree that wins every word. Empty if none is found.

    With `tighten`, each position is played for the fewest misses that a short search can ensure.
    """
    moves, stack, ceiling = [0][:0], [(everything.copy(), lives)], len(everything[:1])
    meter, limit = tools.search.meter, tools.search.meter[LIMIT]
    while stack:
        words, lives = stack.pop()
        fact = ask(tools, words, lives, ceiling)
        if stopped(tools.search) or loss_of(fact):
            return np.array(moves[:0])
        lives = min(lives, len(words))
        while tighten and lives > 1:
            meter[LIMIT] = min(limit, meter[WORK] + _TIGHTENING_WORK)
            tighter = ask(tools, words, lives - 1, ceiling)
            too_slow, meter[LIMIT] = stopped(tools.search), limit
            if too_slow or loss_of(tighter):
                break
            fact, lives = tighter, lives - 1
        letter = letter_of(fact) if fact else safe_letter(tools, words, lives)
        moves.append(position_of(tools.code, words, ANY_LIVES))
        moves.append(letter)
        begin = 0
        for end in tools.scratch.ends[: split(tools.code, tools.scratch, words, letter)]:
            part, begin = words[begin:end], end
            if len(part) > 1:
                stack.append((part, lives - (tools.code.cell[letter, part[0]] == MISS)))
    return np.array(moves[: 0 if stopped(tools.search) else len(moves)])


def _worst_misses(lexicon: Lexicon, policy: Policy) -> int:
    return round(evaluate(lexicon, policy, ANY_LIVES).misses.max())


def solve_demon(
    problem: Problem, lexicon: Lexicon, budget: Budget, earlier: Solution | None = None
) -> Solution:
    """`upper` is the most misses of a real policy. `lower` is forced on the `tickets` words."""
    oracle, everything = Oracle(lexicon, budget), lexicon.everything()
    searcher, ones = oracle.searcher, np.ones(len(lexicon), np.int64)
    solution = earlier or _first_bounds(problem, lexicon, searcher.tools.search.family)
    budget.report(solution)

    def win_with(lives: int, tighten: bool = False) -> bool:
        moves = _sure_win(searcher.tools, everything, lives, tighten)
        if len(moves):
            solution.policy = pure_policy(moves[0::2], moves[1::2])
            solution.upper = _worst_misses(lexicon, solution.policy)
            budget.report(solution)
        return len(moves) > 0

    for width in _FIRST_WIDTHS:
        searcher.aim(ones, width, 2e7)
        with budget.at_most(min(budget.left / 8, 2e7)):
            while solution.lower < solution.upper and win_with(int(solution.upper)):
                pass

    def close_gap() -> None:
        while solution.lower < solution.upper and not budget.spent:
            if (words := find_proof(lexicon, oracle, int(solution.lower) + 1)) is not None:
                solution.lower += 1
                solution.tickets = np.isin(everything, words).astype(np.int64)
                budget.report(solution)
            else:
                win_with(int(solution.lower) + 1)

    known = solution.lower
    searcher.aim(ones, FULL_WIDTH, _USUAL_WORK / 4)
    with budget.at_most(_USUAL_WORK):
        close_gap()
    if solution.lower < solution.upper and not budget.spent:
        searcher.aim(ones, FULL_WIDTH, budget.left)
        close_gap()
    if solution.lower == solution.upper and len(lexicon) > 1:
        with budget.at_most(budget.left / 2):
            win_with(int(solution.upper) + 1, tighten=True)
    if solution.lower > known:
        words = np.flatnonzero(solution.tickets).astype(np.int32)
        words = thin_proof(lexicon, oracle, words, int(solution.lower))
        solution.tickets = np.isin(everything, words).astype(np.int64)
    return solution


def _first_bounds(problem: Problem, lexicon: Lexicon, family: Indices) -> Solution:
    """Without search: the largest family forces a miss for each member but one."""
    members = largest_family(family)
    policy = frequency_policy()
    upper = _worst_misses(lexicon, policy)
    return Solution(problem, int(members.sum()) - 1, upper, policy, members.astype(np.int64))
