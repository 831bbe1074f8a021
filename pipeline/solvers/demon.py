"""The misses that a perfect cheat can force."""

import numpy as np

from pipeline.game.arrays import Bools, Indices, Ints
from pipeline.game.encoding import MISS
from pipeline.game.lexicon import Lexicon
from pipeline.game.partition import split
from pipeline.jit import kernel
from pipeline.solvers.budget import NO_LIMIT, Budget
from pipeline.solvers.families import largest_family
from pipeline.solvers.policy import ANY_LIVES, Policy, evaluate, frequency_policy, position_of
from pipeline.solvers.position import LIMIT, stopped
from pipeline.solvers.response import pure_policy
from pipeline.solvers.searcher import FULL_WIDTH, Searcher, Tools, ask, safe_letter
from pipeline.solvers.solution import Problem, Solution
from pipeline.solvers.table import letter_of, loss_of

_FIRST_WIDTHS = (2, 6)  # Narrow searches find most winning policies; they prove no lower bound.


class Oracle:
    """Answers whether a cheat can force so many misses with some words, at full width."""

    def __init__(self, lexicon: Lexicon, budget: Budget | None = None, work: float = 5e7) -> None:
        self.budget = budget or Budget()
        self.searcher = Searcher(lexicon, self.budget)
        self.searcher.aim(np.ones(len(lexicon), np.int64), FULL_WIDTH, work)

    def allow(self, work: int | None) -> None:
        """Limit the questions from now on to so much work together."""
        self.budget.meter[LIMIT] = NO_LIMIT if work is None else self.budget.work + work

    def forces(self, words: Indices, misses: int) -> bool:
        """True only if proven."""
        if misses <= 0 or len(words) <= misses:
            return misses <= 0
        return bool(self.searcher.loss(words, misses, 1))


@kernel
def _sure_win(tools: Tools, everything: Indices, lives: int, tighten: bool) -> Ints:
    """Positions and letters, in turn, of a tree that wins every word. Empty if none is found.

    With `tighten`, each position is played for the fewest misses that it allows by itself.
    """
    moves, stack, ceiling = [0][:0], [(everything.copy(), lives)], len(everything[:1])
    while stack:
        words, lives = stack.pop()
        fact = ask(tools, words, lives, ceiling)
        if stopped(tools.search) or loss_of(fact):
            return np.array(moves[:0])
        lives = min(lives, len(words))
        while tighten and lives > 1:
            tighter = ask(tools, words, lives - 1, ceiling)
            if loss_of(tighter):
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
    oracle = Oracle(lexicon, budget, min(budget.left, 1e9))
    searcher, everything, ones = (
        oracle.searcher,
        lexicon.everything(),
        np.ones(len(lexicon), np.int64),
    )
    solution = earlier or _first_bounds(problem, lexicon)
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

    searcher.aim(ones, FULL_WIDTH, min(budget.left, 1e9))
    known = solution.lower
    while solution.lower < solution.upper and not budget.spent:
        if oracle.forces(everything, int(solution.lower) + 1):
            solution.lower, solution.tickets = solution.lower + 1, ones
            budget.report(solution)
        else:
            win_with(int(solution.lower) + 1)
    if solution.lower == solution.upper and len(lexicon) > 1:
        with budget.at_most(budget.left / 2):
            win_with(int(solution.upper) + 1, tighten=True)
    if solution.lower > known or solution.tickets.all():
        solution.tickets = _small_proof(lexicon, oracle, int(solution.lower)).astype(np.int64)
    return solution


def _first_bounds(problem: Problem, lexicon: Lexicon) -> Solution:
    """Without search: the largest family forces a miss for each member but one."""
    members = largest_family(lexicon)
    policy = frequency_policy()
    upper = _worst_misses(lexicon, policy)
    return Solution(problem, int(members.sum()) - 1, upper, policy, members.astype(np.int64))


def _small_proof(lexicon: Lexicon, oracle: Oracle, misses: int) -> Bools:
    """Words that force `misses`, which all of them do, thinned while the budget lasts.

    A set is kept only once it is proven to suffice, and a test that is slow counts as a no.
    """
    budget, words = oracle.budget, lexicon.everything()

    def suffices(subset: Indices) -> bool:
        with budget.at_most(patience):
            return not budget.spent and oracle.forces(subset, misses)

    patience = 3e6
    with budget.at_most(6e7):
        shrunk = True
        while shrunk:
            parts = [
                part
                for letter in lexicon.alphabet
                for places, part in lexicon.partition(words, letter).items()
                if places and misses < len(part) < len(words)
            ]
            part = next(filter(suffices, sorted(parts, key=len)), None)
            words, shrunk = words if part is None else part, part is not None
        step = len(words) // 2
        while step and not budget.spent:
            for start in reversed(range(0, len(words), step)):
                if suffices(rest := np.delete(words, slice(start, start + step))):
                    words = rest
            step //= 2
    return np.isin(lexicon.everything(), words)
