"""The letter model, against a plain version of its probabilities and against its own play."""

import random
from collections import Counter, defaultdict
from itertools import product
from math import prod, sqrt

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.game.board import Board
from pipeline.game.lexicon import WordList
from pipeline.game.rules import BLANK, MAX_LENGTH, MAX_LETTERS
from pipeline.players.ngram import LetterModel, automaton, beam

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
lists = st.lists(st.text("bcd", min_size=1, max_size=7), max_size=30).map(WordList.of)
ALPHABET = "abcdé"  # The first and the last are in no list.


class PlainModel:
    """The same smoothing, on strings. `#` is either end of a word."""

    def __init__(self, words: WordList) -> None:
        self.symbols = len(words.alphabet) + 2
        texts = [f"#{word}#" for word in words.words]
        runs = Counter(
            text[start:stop]
            for text in texts
            for stop in range(1, len(text))
            for start in range(stop)
        )
        self.contexts = {"", "#", *words.alphabet} | {
            run
            for run, count in runs.items()
            if count >= automaton.MIN_COUNT and len(run) <= automaton.CONTEXT
        }
        self.counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for text in texts:
            for place in range(1, len(text)):
                self.counts[self.context(text[:place])][text[place]] += 1
        for context in sorted(self.contexts - {""}, key=len, reverse=True):
            for symbol, count in self.counts[context].items():
                self.counts[context[1:]][symbol] += automaton.DISCOUNT * sqrt(count)

    def context(self, history: str) -> str:
        return history if history in self.contexts else self.context(history[1:])

    def chance(self, context: str, symbol: str) -> float:
        shorter = self.chance(context[1:], symbol) if context else 1 / self.symbols
        counts = self.counts[context]
        if not counts:
            return shorter
        given_up = {seen: automaton.DISCOUNT * sqrt(count) for seen, count in counts.items()}
        kept = counts[symbol] - given_up.get(symbol, 0)
        return (kept + sum(given_up.values()) * shorter) / counts.total()

    def weight(self, word: str) -> float:
        text = f"#{word}#"
        return prod(self.chance(self.context(text[:i]), text[i]) for i in range(1, len(text)))

    def hit_chances(self, board: Board) -> dict[str, float]:
        places = [board.unguessed if shown == BLANK else shown for shown in board.pattern]
        weights = {word: self.weight(word) for word in map("".join, product(*places))}
        total = sum(weights.values())
        return {
            letter: sum(weight for word, weight in weights.items() if letter in word) / total
            for letter in board.unguessed
        }


def empty_board(length, alphabet):
    return Board(BLANK * length, "", alphabet)


def played(model: LetterModel, word: str, alphabet: str) -> int:
    board = empty_board(len(word), alphabet)
    while not board.finished:
        board = board.after(model.guess(board), word)
    return len(board.missed)


def assert_walk_equals_play(model: LetterModel, secrets: WordList) -> None:
    for lexicon in map(secrets.lexicon, secrets.lengths):
        expected = [played(model, word, secrets.alphabet) for word in lexicon.words]
        assert model.misses(lexicon).tolist() == expected


def random_words(alphabet: str, count: int, length: int) -> list[str]:
    rng = random.Random(0)
    return ["".join(rng.choices(alphabet, k=length)) for _ in range(count)]


@quick
@given(lists, st.text(ALPHABET, min_size=1, max_size=7), st.sets(st.sampled_from(ALPHABET)))
def test_unpruned_chances_equal_a_sum_over_every_filling(
    words: WordList, secret: str, guesses: set[str]
) -> None:
    board = empty_board(len(secret), ALPHABET)
    for letter in [*guesses, *secret[4:]]:  # At most four blanks are left.
        board = board.after(letter, secret)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(beam, "CUT", 0.0)
        chances = LetterModel(words).hit_chances(board)
    assert chances == pytest.approx(PlainModel(words).hit_chances(board), abs=1e-5)


@quick
@given(lists, st.lists(st.text(ALPHABET, min_size=1, max_size=8), max_size=20))
def test_the_walk_equals_play_word_by_word(words: WordList, others: list[str]) -> None:
    assert_walk_equals_play(LetterModel(words), WordList.of([*words.words, *others, ALPHABET]))


@quick
@given(lists, st.integers(1, 9))
def test_the_guess_is_the_likeliest_letter_and_none_is_ruled_out(
    words: WordList, length: int
) -> None:
    model, board = LetterModel(words), empty_board(length, ALPHABET)
    chances = model.hit_chances(board)
    assert "".join(chances) == ALPHABET
    assert all(0 < chance <= 1 for chance in chances.values())
    assert chances[model.guess(board)] == pytest.approx(max(chances.values()), abs=1e-11)


@pytest.mark.parametrize("length", range(1, 9))
def test_a_tie_goes_to_the_first_letter(length: int) -> None:
    turned = [str.maketrans("abc", order) for order in ("abc", "bca", "cab")]
    words = [word.translate(turn) for word in random_words("abc", 40, 6) for turn in turned]
    assert LetterModel(WordList.of(words)).guess(empty_board(length, "abc")) == "a"


def test_spelling_carries_over_to_an_unlisted_word() -> None:
    words = WordList.of(["walking", "talking", "taking", "baked", "walked", "wee", "bee"])
    assert LetterModel(words).guess(Board("baki_g", "", words.alphabet)) == "n"


def test_usage_is_ignored() -> None:
    board = empty_board(2, "abc")
    even, skewed = WordList.of(["ab", "cc"]), WordList.of({"ab": 1.0, "cc": 99.0})
    assert LetterModel(even).hit_chances(board) == LetterModel(skewed).hit_chances(board)


def test_nothing_to_play() -> None:
    words = WordList.of(["ab"])
    model = LetterModel(words)
    assert len(model.misses(words.lexicon(5))) == 0
    assert model.hit_chances(Board("aa", "", "ab")) == {"b": 0.0}
    with pytest.raises(ValueError, match="no letter is left"):
        model.guess(Board("a_", "b", "ab"))


def test_the_largest_alphabet_and_the_longest_word() -> None:
    alphabet = "".join(chr(0x4E00 + i) for i in range(MAX_LETTERS))
    words = WordList.of(random_words(alphabet, 40, MAX_LENGTH))
    assert words.alphabet == alphabet
    model = LetterModel(words)
    chances = model.hit_chances(empty_board(MAX_LENGTH, alphabet))
    assert all(0 < chance <= 1 for chance in chances.values())
    assert_walk_equals_play(model, WordList.of([words.words[0], alphabet[0] * MAX_LENGTH]))


def test_a_list_of_random_letters_favours_none() -> None:
    words = WordList.of(random_words("abcdefgh", 20_000, 8))
    chances = LetterModel(words).hit_chances(empty_board(8, words.alphabet))
    assert list(chances.values()) == pytest.approx([1 - (7 / 8) ** 8] * 8, abs=0.03)


def test_a_memory_limit_drops_rare_contexts_and_leaves_a_sound_automaton(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    words = WordList.of(random_words("aaaabbcde", 300, 9))
    whole = automaton.train(words.words, words.alphabet)
    monkeypatch.setattr(automaton, "MAX_CELLS", 100)
    small = automaton.train(words.words, words.alphabet)
    assert small.after.size <= automaton.CONTEXT * 100 < whole.after.size
    assert np.unique(small.after).tolist() == list(range(1, len(small.after)))
    assert small.chance.min() > 0
    assert small.chance.sum(axis=1) == pytest.approx(1, abs=1e-5)
