"""Playing one piece of a tournament."""

from collections.abc import Mapping
from typing import NamedTuple

from pipeline.game.arrays import Floats
from pipeline.jobs.packing import PackedList, unpack
from pipeline.players.base import PlayerError, Setting, Strategy
from pipeline.players.registry import DEFENDANTS, STRATEGIES
from pipeline.players.spec import Spec
from pipeline.solvers.solution import Problem, Solution
from pipeline.tournament.matchup import Score, play_matchup
from pipeline.tournament.sampling import Dice
from pipeline.tournament.words import WordResults, play_words


class Piece(NamedTuple):
    """One strategy at one length, against some defendants with some numbers of lives."""

    known: PackedList
    secrets: PackedList
    strategy: Spec
    dice: Dice
    matchups: list[tuple[int, Spec]]  # The lives and the defendant.
    solutions: Mapping[Problem | None, Solution]


class Played(NamedTuple):
    words: dict[int, tuple[Floats, Floats, bool]]  # By lives: wins, misses, whether sampled.
    scores: dict[tuple[int, str], Score]  # By lives and defendant.
    faults: list[str]


def play_piece(piece: Piece) -> Played:
    """A player's fault loses only the matchups that it is in."""
    known, secrets, length = unpack(piece.known), unpack(piece.secrets), piece.dice.length
    all_lives = sorted({lives for lives, _ in piece.matchups})
    played = Played({}, {}, [])
    strategy: Strategy | None = None
    words: WordResults | None = None
    for lives in all_lives:
        setting = Setting(known, secrets, length, lives)
        try:
            if strategy is None or words is None or strategy.uses_lives:
                problem = STRATEGIES.needs(piece.strategy, piece.known.name, length, lives)
                strategy = STRATEGIES.make(piece.strategy, setting, piece.solutions.get(problem))
                words = play_words(
                    strategy, [lives] if strategy.uses_lives else all_lives, piece.dice
                )
        except PlayerError as fault:
            played.faults.append(str(fault))
            if strategy is None or not strategy.uses_lives:
                break
            continue
        played.words[lives] = words.win_rate[lives], words.mean_misses, words.games is not None
        for spec in (spec for asked, spec in piece.matchups if asked == lives):
            problem = DEFENDANTS.needs(spec, piece.secrets.name, length, lives)
            try:
                defendant = DEFENDANTS.make(spec, setting, piece.solutions.get(problem))
                score = play_matchup(strategy, defendant, lives, words, piece.dice)
                played.scores[lives, str(spec)] = score
            except PlayerError as fault:
                played.faults.append(str(fault))
    return played
