"""Every open letter's scores on one board, in plain numpy."""

from typing import NamedTuple

import numpy as np

from pipeline.game.arrays import Floats, Indices
from pipeline.game.board import Board
from pipeline.game.encoding import MISS
from pipeline.game.lexicon import Lexicon
from pipeline.game.scoring import ENTROPY, ENTROPY_HIT, FREQUENCY, SMALLEST_CLASS


class LetterScore(NamedTuple):
    letter: str
    hit_probability: float
    entropy: float
    expected_remaining: float
    largest_class: int
    largest_share: float  # Of the weight.
    splits: bool  # Whether its answer tells any candidates apart.

    def by_rule(self, rule: int) -> float:
        return {
            FREQUENCY: self.hit_probability,
            ENTROPY: self.entropy,
            ENTROPY_HIT: self.entropy * self.hit_probability,
            SMALLEST_CLASS: -self.largest_share,
        }[rule]


def candidate_weights(prior: Floats, candidates: Indices) -> Floats:
    """Where the prior rules out every candidate, they are equally likely."""
    return prior[candidates] if prior[candidates].any() else np.ones(len(candidates))


def score_board(
    lexicon: Lexicon, board: Board, candidates: Indices, prior: Floats
) -> list[LetterScore]:
    """The likeliest letter comes first."""
    weights = candidate_weights(prior, candidates)
    scores = [_score(c, lexicon.cells(c, candidates), weights) for c in board.unguessed]
    return sorted(scores, key=lambda score: -round(score.hit_probability, 12))


def _score(letter: str, cells: Indices, weights: Floats) -> LetterScore:
    sizes = np.bincount(cells)
    shares = np.bincount(cells, weights) / weights.sum()
    possible = shares[shares > 0]
    # Summed in order of size, so that equal partitions score the same.
    entropy = np.sum(np.sort(possible * np.log2(1 / possible)))
    return LetterScore(
        letter,
        hit_probability=float(weights[cells != MISS].sum() / weights.sum()),
        entropy=max(float(entropy), 0.0),
        expected_remaining=float(np.sum(shares * sizes)),
        largest_class=int(sizes.max()),
        largest_share=float(shares.max()),
        splits=bool(sizes.max() < len(cells)),
    )
