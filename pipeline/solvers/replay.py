"""Replay a stored policy on every word, with strings and dicts alone.

This file imports nothing from the package, so that a fault in the kernels cannot hide itself.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

Words = tuple[str, ...]
State = tuple[Words, int]  # The candidates and the lives left; 0 lives where they do not count.
Starts = dict[str, Words]  # The words with each opening board.
Moves = dict[State, dict[str, Any]]


class BrokenPolicyError(Exception):
    """The rows are not a whole policy."""


def as_fractions(chances: Iterable[float]) -> list[Fraction]:
    """The simple fractions that some floats stand for, scaled to sum to exactly 1."""
    shares = [Fraction(chance).limit_denominator(10**7) for chance in chances]
    total = sum(shares)
    return [share / total for share in shares]


def _classes(words: Words, letter: str) -> Iterator[Words]:
    found = defaultdict(list)
    for word in words:
        found[tuple([c == letter for c in word]) if letter in word else ()].append(word)
    return map(tuple, found.values())


def read_moves(starts: Starts, lives: int, rows: Iterable[tuple[str, str, str, float]]) -> Moves:
    """Find the candidates of each row (pattern, missed, letter, probability) by playing to it."""
    by_board: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for pattern, missed, letter, probability in rows:
        by_board[pattern, missed][letter] = probability
    moves: Moves = {}
    stack = [(opening, "", words) for opening, words in starts.items()]
    while stack:
        pattern, missed, candidates = stack.pop()
        if (guess := by_board.pop((pattern, missed), None)) is None:
            continue
        if abs(sum(guess.values()) - 1) > 1e-9 or min(guess.values()) < 0:
            raise BrokenPolicyError(f"the chances at {pattern} (missed {missed!r}) do not sum to 1")
        moves[candidates, max(lives - len(missed), 0)] = guess
        for letter in guess:
            for part in _classes(candidates, letter):
                if len(part) == len(candidates):
                    raise BrokenPolicyError(f"{letter!r} at {pattern} tells no words apart")
                shown = "".join(
                    c if c == letter else p for c, p in zip(part[0], pattern, strict=True)
                )
                wrong = missed if letter in part[0] else "".join(sorted(missed + letter))
                stack.append((shown, wrong, part))
    for pattern, missed in by_board:
        raise BrokenPolicyError(f"no move leads to the row for {pattern} (missed {missed!r})")
    return moves


def _guess_at(moves: Moves, state: State) -> dict[str, float]:
    if state not in moves:
        raise BrokenPolicyError(
            f"there is no move for the {len(state[0])} words with {state[0][0]}"
        )
    return moves[state]


def win_rates(starts: Starts, lives: int, moves: Moves, exactly: bool = False) -> dict[str, Any]:
    """Each word's chance of being won. No more candidates than lives is a win."""
    if exactly:
        moves = {at: dict(zip(g, as_fractions(g.values()), strict=True)) for at, g in moves.items()}
    wins = {word: 1 for words in starts.values() for word in words}
    by_size: dict[int, dict[State, Any]] = defaultdict(lambda: defaultdict(int))
    for words in starts.values():
        by_size[len(words)][words, lives] = 1
    for size in range(len(wins), 0, -1):
        for (candidates, left), reach in by_size.pop(size, {}).items():
            if left == 0:
                for word in candidates:
                    wins[word] -= reach
            elif size > left:
                for letter, chance in _guess_at(moves, (candidates, left)).items():
                    for part in _classes(candidates, letter):
                        by_size[len(part)][part, left - (letter not in part[0])] += reach * chance
    return wins


def most_misses(starts: Starts, moves: Moves) -> int:
    most, stack = 0, [(words, 0) for words in starts.values()]
    while stack:
        candidates, misses = stack.pop()
        most = max(most, misses)
        for letter in _guess_at(moves, (candidates, 0)) if len(candidates) > 1 else ():
            stack += [(p, misses + (letter not in p[0])) for p in _classes(candidates, letter)]
    return most
