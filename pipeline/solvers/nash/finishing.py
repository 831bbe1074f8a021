"""From a close equilibrium to an exact one.

Solve the linear program over the moves that the policy mostly uses, answer its mix at full width,
add the answer's moves, and drop none.
"""

from fractions import Fraction

import numpy as np

from pipeline.solvers.graph import Graph, play_out, unfold
from pipeline.solvers.nash.fractions import whole_tickets, worst_chance
from pipeline.solvers.nash.program import program_work, solve_program
from pipeline.solvers.nash.regret import restrict
from pipeline.solvers.policy import pure_policy
from pipeline.solvers.response import best_within, often_reached
from pipeline.solvers.search.searcher import Prover, to_tickets
from pipeline.solvers.solution import ROUNDING, Checkpoint, Solution
from pipeline.solvers.task import Task

_USED = 1e-3  # Moves with less flow are left out at first.
_CHEAP, _EXTRA = 3e7, 2e8  # Once the gap is met: the most work for a first program, and for all.
_ANSWER_WORK = 5e7
_FEW_TICKETS = 2**44  # With fewer, a float still tells just how many of them a bound stands for.


def finish(task: Task, solution: Solution) -> Checkpoint:
    """The moves that were tried, to go on from. Empty if no program was worth solving."""
    lexicon, budget, lives = task.lexicon, task.budget, task.problem.policy_lives
    is_extra = solution.upper - solution.lower <= task.gap
    if solution.lower == 1 or solution.fraction or budget.spent:
        return {}
    graph, everyone = _used_moves(task, solution), np.ones(len(lexicon), np.bool_)
    if program_work(restrict(graph, everyone)) > min(_CHEAP if is_extra else np.inf, budget.left):
        return {}
    with budget.at_most(_EXTRA if is_extra else budget.left):
        while answer := solve_program(game := restrict(graph, everyone), len(lexicon), budget):
            flow, mix = np.zeros(len(graph.letter) + 1), answer[1]
            flow[game.move] = answer[0]
            chance = graph.shares(flow[:-1], graph.likeliest(flow[:-1]).astype(float))
            wins, _, reach = play_out(lexicon, graph, chance)
            if wins.min() > solution.lower - ROUNDING:  # Of equals, a vertex is the simpler.
                solution.raise_lower(
                    max(float(wins.min()), solution.lower), graph.policy(chance, reach)
                )
            found = np.empty((2, 0), np.int64)
            if solution.lower < solution.upper:
                tickets = whole_tickets(mix)
                tickets = to_tickets(mix) if tickets is None else tickets
                losses = best_within(graph, tickets)[0]
                prover = Prover(lexicon, tickets, budget, _ANSWER_WORK)
                if (
                    loss := prover.loss_found(lexicon.everything(), lives, max(losses[0], 1))
                ) is not None:
                    solution.offer_upper(1 - loss / int(tickets.sum()), tickets)
                if solution.lower < solution.upper:
                    found = np.array(
                        prover.better_moves(graph, losses, often_reached(graph, reach))
                    )
            budget.report(solution)
            if found.size == 0 or (not is_extra and solution.upper - solution.lower <= task.gap):
                break
            graph = unfold(lexicon, pure_policy(*np.hstack([graph.moves, found])), lives)
    _check_fraction(task, solution)
    return {"program": np.array(graph.moves)}


def _used_moves(task: Task, solution: Solution) -> Graph:
    graph = unfold(task.lexicon, solution.policy, task.problem.policy_lives)
    chance = graph.per_move(solution.policy.probability, 1.0)
    flow = play_out(task.lexicon, graph, chance).reach[graph.owner] * chance
    moves = np.array(graph.moves)[:, (flow >= _USED) | graph.likeliest(chance)]
    moves = np.hstack([moves, solution.checkpoint.get("program", moves)])
    return unfold(task.lexicon, pure_policy(*moves), task.problem.policy_lives)


def _check_fraction(task: Task, solution: Solution) -> None:
    total = int(solution.tickets.sum())
    if solution.lower == solution.upper and total < _FEW_TICKETS:
        value = Fraction(round(solution.upper * total), total)
        if worst_chance(task.lexicon, solution.policy, task.problem.policy_lives) == value:
            solution.fraction, solution.lower, solution.upper = value, float(value), float(value)
