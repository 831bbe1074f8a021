"""The chance of winning after each letter on one board, as far as the work allows."""

import numpy as np

from pipeline.game.arrays import Indices, Ints
from pipeline.game.encoding import MISS
from pipeline.game.lexicon import Lexicon
from pipeline.solvers.budget import Budget
from pipeline.solvers.graph import Graph, unfold
from pipeline.solvers.policy import frequency_policy, moves_at, position_at, pure_policy
from pipeline.solvers.response import best_within
from pipeline.solvers.search.searcher import Prover
from pipeline.solvers.solution import Solution


def win_chances(
    lexicon: Lexicon,
    tickets: Ints,
    words: Indices,
    lives: int,
    letters: str,
    work: float,
    stored: Solution | None = None,
    then: float = 4e6,
) -> dict[str, tuple[float, float]]:
    """Proven bounds on the chance of winning by guessing each letter and playing best afterwards.

    `lives` are those left. A `stored` answer to the same tickets is where the search starts.
    `work` is for finding the best letter, and `then` for valuing each.
    """
    cell = {letter: lexicon.cells(letter, words) for letter in letters}
    if len(words) == 1:
        won = {letter: float(cell[letter][0] != MISS or lives > 1) for letter in letters}
        return {letter: (chance, chance) for letter, chance in won.items()}
    # A letter that every candidate holds in the same places changes nothing.
    idle = [letter for letter in letters if cell[letter].min() == cell[letter].max() != MISS]
    tried = [lexicon.alphabet.index(letter) for letter in letters if letter not in idle]
    policy = stored.policy if stored else frequency_policy()
    root = position_at(lexicon, words, lives)
    moves = np.hstack([policy[:2], [[root] * len(tried), tried]])

    def explore() -> tuple[Graph, Ints]:
        graph = unfold(lexicon, pure_policy(*moves), lives, words=words)
        return graph, best_within(graph, tickets)[0]

    (graph, most), floor = explore(), 0
    prover = Prover(lexicon, tickets, Budget(int(work + then)), work + then)
    if stored and moves_at(lexicon, policy, words, lives):
        # Losses add up, so no part of a policy is further from the best than the whole is.
        floor = max(most[0] - round((stored.upper - stored.lower) * int(tickets.sum())), 0)
    with prover.budget.at_most(work):
        if (
            work
            and floor < most[0]
            and (loss := prover.loss_found(words, lives, most[0])) is not None
        ):
            floor = loss
            moves = np.hstack(
                [moves, prover.better_moves(graph, most, np.zeros(int(loss < most[0]), int))]
            )
            graph, most = explore()
    prover.budget.allow(then)
    total, chances = int(tickets[words].sum()), {}
    for move in sorted(
        range(graph.moves_from[1]), key=lambda move: most[graph.children_of(move)].sum()
    ):
        bounds = np.zeros(2, np.int64)
        for node in graph.children_of(move) if most[graph.children_of(move)].sum() > floor else ():
            bounds += _loss(prover, graph.words_at(node), graph.lives[node], most[node])
        least, worst = np.maximum(bounds, floor).tolist()
        chances[lexicon.alphabet[graph.letter[move]]] = (
            (total - worst) / total,
            (total - least) / total,
        )
    lowers, uppers = zip(*chances.values(), strict=True)
    return chances | dict.fromkeys(idle, (max(lowers), max(uppers)))


def _loss(prover: Prover, words: Indices, lives: int, most: int) -> tuple[int, int]:
    if most == 0 or lives == 0:
        return most, most
    with prover.budget.at_most(prover.budget.left / 3):
        loss = prover.loss_found(words, lives, most)
    return (prover.family_floor(words, lives), most) if loss is None else (loss, loss)
