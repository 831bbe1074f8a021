"""Example players: two strategies, an honest defendant and a cheat."""

from collections import Counter

from pipeline import Board

VOWELS = set("aeiou")


def _by_count(board: Board, candidates: list[str]) -> list[str]:
    """The open letters that some candidate holds, the most frequent first."""
    counts = Counter(letter for word in candidates for letter in set(word) - board.guessed)
    return sorted(counts, key=lambda letter: (-counts[letter], letter))


def vowels_first(board: Board, candidates: list[str]) -> str:
    letters = _by_count(board, candidates)
    return next((letter for letter in letters if letter in VOWELS), letters[0])


def top_two(board: Board, candidates: list[str], second: float = 0.25) -> str | dict[str, float]:
    """Sometimes open with the second most frequent letter, to be harder to exploit."""
    letters = _by_count(board, candidates)
    if len(board.guessed) > 2 or len(letters) == 1:
        return letters[0]
    return {letters[0]: 1 - second, letters[1]: second}


def few_vowels(words: list[str]) -> dict[str, float]:
    return {word: 4.0 ** -len(VOWELS.intersection(word)) for word in words}


def always_no(board: Board, candidates: list[str], letter: str) -> str:
    """Answer as a word without the letter would, whenever there is one."""
    return min(candidates, key=lambda word: word.count(letter))
