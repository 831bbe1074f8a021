"""Units of work that carry all their inputs, so that any process on any machine can do them."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from pipeline.game.arrays import Floats
from pipeline.game.lexicon import WordList
from pipeline.players.base import PlayerError, Setting, Strategy
from pipeline.players.priors import PRIORS
from pipeline.players.registry import DEFENDANTS, STRATEGIES
from pipeline.players.spec import Spec
from pipeline.solvers.budget import Budget
from pipeline.solvers.chase import Step, chase
from pipeline.solvers.demon import solve_demon
from pipeline.solvers.nash import solve_nash
from pipeline.solvers.prior import solve_prior
from pipeline.solvers.solution import Problem, Solution
from pipeline.tournament.matchup import Score, play_matchup
from pipeline.tournament.sampling import Dice
from pipeline.tournament.words import WordResults, play_words


@dataclass(frozen=True)
class PackedList:
    """A word list in a form that is quick to send, and is unpacked once in each process."""

    name: str
    checksum: str
    text: str = field(compare=False, repr=False)  # The words, separated by spaces.
    usage: Floats = field(compare=False, repr=False)


@lru_cache(maxsize=4)
def unpack(packed: PackedList) -> WordList:
    return WordList(packed.text.split(" "), packed.usage)


class SolveJob(NamedTuple):
    problem: Problem
    words: PackedList
    budget: int
    gap: float
    seconds: float | None
    earlier: Solution | None


class Solved(NamedTuple):
    solution: Solution
    stopped: str
    work: int
    chase: list[Step]


def run_solver(job: SolveJob, budget: Budget | None = None) -> Solved:
    problem, budget = job.problem, budget or Budget(job.budget)
    lexicon = unpack(job.words).lexicon(problem.length)
    known, spent = (len(job.earlier.rounds), job.earlier.rounds[-1].work) if job.earlier else (0, 0)
    timer = threading.Timer(job.seconds or threading.TIMEOUT_MAX, budget.halt, ["seconds"])
    timer.daemon = True
    timer.start()
    try:
        if problem.game == "demon":
            solution = solve_demon(problem, lexicon, budget, job.earlier)
        elif problem.game == "nash":
            solution = solve_nash(problem, lexicon, budget, job.gap, job.earlier)
        else:
            weights = PRIORS[str(problem.defendant)](lexicon)
            solution = solve_prior(problem, lexicon, weights, budget, job.earlier)
    finally:
        timer.cancel()
    solution.rounds[known:] = [r._replace(work=r.work + spent) for r in solution.rounds[known:]]
    width, nash = solution.upper - solution.lower, problem.game == "nash"
    stopped = "solved" if width == 0 else "gap" if nash and width <= job.gap else budget.cause
    steps = chase(lexicon, problem.policy_lives) if nash else []
    return Solved(solution, stopped, budget.work, steps)


class Piece(NamedTuple):
    """One strategy at one length, against some defendants with some numbers of lives."""

    known: PackedList
    secrets: PackedList
    strategy: Spec
    dice: Dice
    matchups: list[tuple[int, Spec]]  # The lives and the defendant.
    solutions: Mapping[Problem, Solution]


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
                strategy = STRATEGIES.make(piece.strategy, setting, _get(piece, problem))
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
                defendant = DEFENDANTS.make(spec, setting, _get(piece, problem))
                score = play_matchup(strategy, defendant, lives, words, piece.dice)
                played.scores[lives, str(spec)] = score
            except PlayerError as fault:
                played.faults.append(str(fault))
    return played


def _get(piece: Piece, problem: Problem | None) -> Solution | None:
    return piece.solutions.get(problem) if problem else None
