"""Solutions and strategies as claims, which is what `check.py` proves."""

from fractions import Fraction
from math import ceil, floor
from typing import Any

from pipeline.errors import InputError
from pipeline.game.lexicon import WordList
from pipeline.lab.staleness import Fingerprints
from pipeline.lab.workspace import Workspace
from pipeline.players.base import Setting, Strategy
from pipeline.players.solved import PolicyPlayer
from pipeline.players.spec import Spec
from pipeline.ranges import Numbers, parse_lives, parse_ranges
from pipeline.solvers import check
from pipeline.solvers.games import GAMES
from pipeline.solvers.numbering import numbered
from pipeline.solvers.solution import ROUNDING, Problem, Solution
from pipeline.store.solution_rows import Summary

Claim = dict[str, Any]


def chosen_solutions(
    workspace: Workspace, name: str | None, lengths: Numbers | None, lives: Numbers | None
) -> dict[Problem, Summary]:
    """The current solutions that match. None matches all."""
    spans = None if lengths is None else parse_ranges(lengths, "lengths")
    counts = None if lives is None else [None, *parse_lives(lives)]

    def matches(problem: Problem) -> bool:
        return (
            name in (None, problem.wordlist)
            and (spans is None or any(problem.length in span for span in spans))
            and (counts is None or problem.lives in counts)
        )

    now = Fingerprints(workspace)
    chosen = {problem: summary for problem, summary in now.solutions.items() if matches(problem)}
    if stale := [p for p in now.stored_solutions if matches(p) and p not in chosen]:
        said = f"Left out as stale: {'; '.join(map(str, stale))}. Solve again for the new weights."
        if not chosen:
            raise InputError(said)
        workspace.progress.warn(said)
    return chosen


def solution_claim(solution: Solution, words: WordList) -> Claim:
    problem = solution.problem
    player = PolicyPlayer(Setting(words, words, problem.length, problem.policy_lives), solution)
    weights = zip(player.lexicon.words, solution.tickets.tolist(), strict=True)
    lower, upper = _bounds(solution)
    return {
        "game": problem.game,
        "length": problem.length,
        "lives": problem.lives,
        "player": problem.defendant,
        "lower": lower,
        "upper": upper,
        "weights": {word: weight for word, weight in weights if weight},
        **numbered(player.lexicon, player.guess, problem.lives, simple=bool(solution.fraction)),
    }


def _bounds(solution: Solution) -> tuple[str, str]:
    """As exact numbers, rounded outwards by what floating point may have lost."""
    game = GAMES[solution.problem.game]
    total = int(solution.tickets.sum())
    if game.counts_misses:
        return f"{solution.lower:.0f}", f"{solution.upper:.0f}"
    if solution.fraction is not None:
        return str(solution.fraction), str(solution.fraction)
    lower = max(solution.lower - ROUNDING, 0)
    upper = min(solution.upper + ROUNDING, 1)
    if game.mixed or total > 1 / ROUNDING / 10:
        return f"{floor(lower * 1e12) / 1e12:.12f}", f"{ceil(upper * 1e12) / 1e12:.12f}"
    return str(Fraction(ceil(lower * total), total)), str(Fraction(floor(upper * total), total))


def strategy_claim(spec: Spec, player: Strategy) -> Claim:
    """What a strategy wins against `uniform`."""
    lives = player.setting.lives
    graph = numbered(player.lexicon, player.guess, lives, by_board=not player.by_position)
    wins, _ = check.replay(graph | {"lives": lives}, player.lexicon.starts())
    return {
        "game": "strategy",
        "length": player.setting.length,
        "lives": lives,
        "player": str(spec),
        "lower": str(sum(wins.values()) / len(wins)),
        "upper": "1",
        "weights": dict.fromkeys(wins, 1),
        **graph,
    }
