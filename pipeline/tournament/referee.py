"""Play any strategy board by board. This is the general way; `words.py` has the fast ones."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf
from random import Random
from typing import NamedTuple

from pipeline.game.arrays import Bools, Indices
from pipeline.game.board import Board
from pipeline.players.base import Cheat, Guess, Strategy

_REMEMBERED = 200_000


class NotExactError(Exception):
    """The players have too many ways to play for all to be followed, or roll dice of their own."""


class Position(NamedTuple):
    board: Board
    candidates: Indices  # The known words that fit.
    secrets: Indices  # The defendant's words that fit.


class Turn(NamedTuple):
    before: Position
    letter: str
    after: Position


class Referee:
    """Runs games of one strategy: against a cheat if one is given, else against fixed words."""

    def __init__(self, strategy: Strategy, cheat: Cheat | None = None) -> None:
        setting = strategy.setting
        self.strategy, self.cheat = strategy, cheat
        # Whether a board may get another guess or answer next time.
        self.fickle = strategy.rolls or bool(strategy.sampled and cheat and cheat.own)
        self.known, self.secret = setting.lexicon, setting.secret_lexicon
        board = replace(self.known.start(), alphabet=setting.alphabet)
        self.start = Position(board, self.known.everything(), self.secret.everything())
        self._own = [player.own for player in (strategy, cheat) if player and player.own]
        self._guesses: dict[Board, Guess] = {}
        self._answers: dict[tuple[Board, str], list[Position]] = {}

    def answers(self, position: Position, letter: str) -> list[Position]:
        """Where a guess can lead."""
        board, candidates, secrets = position
        if self.cheat and len(secrets) > 1:
            secrets = self.cheat.keep(board, secrets, letter)
        classes = self.secret.partition(secrets, letter)
        same = self.known is self.secret and (bool(self.cheat) or len(secrets) == len(candidates))
        known = classes if same else self.known.partition(candidates, letter)
        return [
            Position(
                board.after(letter, self.secret.words[part[0]]),
                known.get(places, candidates[:0]),
                part,
            )
            for places, part in classes.items()
        ]

    def exact_endings(self, widest: float) -> list[tuple[int, int, float]]:
        for own in self._own:
            own.seed(0, watched=True)
        try:
            endings = list(self.endings(widest))
        finally:
            self.fickle |= any(own.rolled for own in self._own)
            self.strategy.rolls |= self.fickle and not self.cheat
        if self.fickle:
            raise NotExactError
        return endings

    def drawn_misses(self, seed: int, wanted: Bools) -> list[int]:
        """The misses on each wanted word, in one tree of games that draws once at each board."""
        for own in self._own:
            own.seed(seed, watched=False)
        start = self.start._replace(secrets=self.start.secrets[wanted])
        return [misses for _, misses, _ in sorted(self.endings(inf, start, Random(seed)))]

    def endings(
        self, widest: float, start: Position | None = None, random: Random | None = None
    ) -> Iterator[tuple[int, int, float]]:
        """Every way that a game ends: the word, the misses, and the chance of it on that word."""
        layer = {self.start.board: (start or self.start, 1.0)}
        while layer:
            following: dict[Board, tuple[Position, float]] = {}
            for position, reach in layer.values():
                guess = self.strategy.guess(position.board, position.candidates)
                for letter, chance in ({draw(guess, random): 1} if random else guess).items():
                    for after in self.answers(position, letter):
                        if after.board.finished:
                            yield int(after.secrets[0]), len(after.board.missed), reach * chance
                        else:
                            earlier = following.get(after.board, (after, 0.0))[1]
                            following[after.board] = after, earlier + reach * chance
                if len(following) > widest:
                    raise NotExactError
            layer = following

    def game(self, random: Random, word: str = "") -> Iterator[Turn]:
        """One game to the end of the word, which is the cheat's own if there is a cheat."""
        position = self.start
        for own in self._own:
            own.seed(random.getrandbits(63), watched=False)
        if len(self._answers) > _REMEMBERED or self.fickle:
            self._guesses.clear()
            self._answers.clear()
        while not (board := position.board).finished:
            if board not in self._guesses:
                self._guesses[board] = self.strategy.guess(board, position.candidates)
            letter = draw(self._guesses[board], random)
            if (board, letter) not in self._answers:
                self._answers[board, letter] = self.answers(position, letter)
            options = self._answers[board, letter]
            if len(options) > 1:
                pattern = board.after(letter, word).pattern
                options = [after for after in options if after.board.pattern == pattern]
            yield Turn(position, letter, options[0])
            position = options[0]

    def misses(self, random: Random, word: str = "") -> int:
        *_, last = self.game(random, word)
        return len(last.after.board.missed)


def draw(guess: Guess, random: Random) -> str:
    letters = sorted(guess)
    return random.choices(letters, [guess[letter] for letter in letters])[0]
