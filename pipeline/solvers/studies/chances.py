"""The chance of winning after each letter on one board, as far as a little search can settle it."""

import numpy as np

from pipeline.game.arrays import Floats, Indices, Ints
from pipeline.game.encoding import MISS
from pipeline.game.lexicon import Lexicon
from pipeline.solvers.budget import Budget
from pipeline.solvers.graph import unfold
from pipeline.solvers.policy import root_policy
from pipeline.solvers.response import best_within
from pipeline.solvers.search.searcher import Prover, to_tickets


def win_chances(
    candidates: Lexicon, weights: Floats, lives: int, letters: str, work: int
) -> dict[str, tuple[float, float]]:
    """Proven bounds on the chance of winning by guessing each letter and playing best afterwards.

    `lives` are those left. Each class starts between its families' bound and `frequency`'s play.
    """
    cell = {letter: candidates.cells(letter, candidates.everything()) for letter in letters}
    if len(candidates) == 1:
        won = {letter: float(cell[letter][0] != MISS or lives > 1) for letter in letters}
        return {letter: (chance, chance) for letter, chance in won.items()}
    # A letter that every candidate holds in the same places changes nothing.
    idle = [letter for letter in letters if cell[letter].min() == cell[letter].max() != MISS]
    indices = [candidates.alphabet.index(letter) for letter in letters if letter not in idle]
    tickets, budget = to_tickets(weights), Budget(work)
    graph = unfold(candidates, root_policy(candidates, lives, indices), lives)
    most = best_within(graph, tickets)[0]
    prover = Prover(candidates, tickets, budget, work)
    total, chances = int(tickets.sum()), {}
    moves = range(graph.moves_from[1])
    for move in sorted(moves, key=lambda move: most[graph.children_of(move)].sum()):
        bounds = np.zeros(2, np.int64)
        for node in graph.children_of(move):
            bounds += _loss(prover, tickets, graph.words_at(node), graph.lives[node], most[node])
        least, worst = bounds.tolist()
        letter = candidates.alphabet[graph.letter[move]]
        chances[letter] = (total - worst) / total, (total - least) / total
    lowers, uppers = zip(*chances.values(), strict=True)
    return chances | dict.fromkeys(idle, (max(lowers), max(uppers)))


def _loss(prover: Prover, tickets: Ints, words: Indices, lives: int, most: int) -> tuple[int, int]:
    if most == 0 or lives == 0:
        return most, most
    if not prover.budget.spent:
        with prover.budget.at_most(prover.budget.left / 3):
            loss = prover.loss_found(words, lives, most)
        if loss is not None:
            return loss, loss
    family = prover.lexicon.families[words]
    order = np.lexsort((-tickets[words], family))
    lost = order[lives:][family[order][lives:] == family[order][:-lives]]
    return int(tickets[words[lost]].sum()), most
