"""Small results that the reports explain with: games guess by guess, and where greed loses."""

from typing import NamedTuple

import numpy as np
import polars as pl

from pipeline.game.board_scores import score_board
from pipeline.game.lexicon import Lexicon
from pipeline.game.packing import PackedList, unpack
from pipeline.game.tree import tree_misses
from pipeline.jobs.tree_rows import decision_tree
from pipeline.masking import Mask
from pipeline.players.base import Cheat, Setting
from pipeline.players.registry import DEFENDANTS, STRATEGIES
from pipeline.players.solved import ExpectedWin
from pipeline.players.spec import Spec
from pipeline.solvers.policy import moves_at
from pipeline.solvers.solution import Solution
from pipeline.solvers.studies.chances import win_chances
from pipeline.solvers.studies.traps import smallest_trap
from pipeline.tournament.real_games import real_game
from pipeline.tournament.referee import Referee

Tables = dict[str, pl.DataFrame]

_LIKELIEST_OPENINGS = 2
_TREE_DEPTH = 2


class Example(NamedTuple):
    strategy: str
    defendant: str


_GAMES = [
    Example("frequency", "common"),
    Example("frequency", "exploiter"),
    Example("entropy", "demon-greedy"),
    Example("minimax", "demon"),
]


def studies(words: PackedList, lives: int, demon: Solution, language: str | None) -> Tables:
    setting = _setting(words, demon, lives)
    return {
        "greedy_traps": greedy_trap(setting),
        "example_games": example_games(setting, demon, Mask(language)),
    }


def openings(words: PackedList, lives: int, prior: Solution, work: float) -> Tables:
    setting = _setting(words, prior, lives)
    return {
        "opening_values": opening_values(setting.lexicon, prior, work),
        "best_tree": best_tree(setting, prior),
    }


def _setting(words: PackedList, solution: Solution, lives: int) -> Setting:
    known = unpack(words)
    return Setting(known, known, solution.problem.length, lives)


def greedy_trap(setting: Setting) -> pl.DataFrame:
    trap = smallest_trap(setting.lexicon, setting.lives)
    return pl.DataFrame([trap._asdict()] if trap else [])


def example_games(setting: Setting, demon: Solution, mask: Mask) -> pl.DataFrame:
    return pl.DataFrame([turn for game in _GAMES for turn in _game(setting, game, demon, mask)])


def _game(
    setting: Setting, example: Example, demon: Solution, mask: Mask
) -> list[dict[str, object]]:
    """`common` picks its likeliest word, and `exploiter` the one that costs `frequency` most."""
    lexicon = setting.lexicon
    score = lexicon.usage if example.defendant == "common" else tree_misses(lexicon)
    best = lexicon.named(np.flatnonzero(score == score.max()))
    word = next(filter(mask.is_clean, best), best[0])
    strategy = STRATEGIES.make(Spec(example.strategy), setting, demon)
    defendant = DEFENDANTS.make(Spec(example.defendant), setting, demon)
    referee = Referee(strategy, defendant if isinstance(defendant, Cheat) else None)
    turns = real_game(referee, 0, word)
    return [
        example._asdict()
        | {
            "word": turns[-1].after.board.pattern,
            "turn": number,
            "pattern": turn.before.board.pattern,
            "missed": turn.before.board.missed,
            "candidates": len(turn.before.candidates),
            "letter": turn.letter,
            "answer": turn.after.board.pattern,
        }
        for number, turn in enumerate(turns, 1)
    ]


def best_tree(setting: Setting, prior: Solution) -> pl.DataFrame:
    return decision_tree(ExpectedWin(setting, prior), _TREE_DEPTH).drop("words")


def opening_values(lexicon: Lexicon, prior: Solution, work: float) -> pl.DataFrame:
    """What the best and the likeliest first guesses win."""
    lives = prior.problem.policy_lives
    if len(lexicon.by_opening()) > 1 or len(lexicon) <= lives:
        return pl.DataFrame()
    words = lexicon.everything()
    scores = score_board(lexicon, lexicon.start(), words, np.ones(len(words)))
    likeliest = [score.letter for score in scores if score.splits][:_LIKELIEST_OPENINGS]
    best = moves_at(lexicon, prior.policy, words, lives)
    letters = "".join(dict.fromkeys([*best, *likeliest]))
    chances = win_chances(lexicon, prior.tickets, words, lives, letters, 0, prior, work)
    rows = [(letter, lower, upper) for letter, (lower, upper) in chances.items()]
    return pl.DataFrame(rows, ["letter", "lower", "upper"], orient="row")
