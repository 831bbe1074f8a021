"""Play any strategy board by board. This is the general way; `words.py` has the fast ones."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from math import inf
from random import Random
from typing import NamedTuple

from pipeline.game.arrays import Bools, Indices
from pipeline.game.board import Board
from pipeline.game.openings import OPENING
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
        self._own = [player.own for player in (strategy, cheat) if player and player.own]
        self._guesses: dict[Board, Guess] = {}
        self._answers: dict[tuple[Board, str], list[Position]] = {}

    @cached_property
    def starts(self) -> list[Position]:
        """One for each opening board, or just the one that the cheat picks."""
        parts, setting = self.secret.by_opening(), self.strategy.setting
        if self.cheat and len(parts) > 1:
            parts = [self.cheat.keep(setting.start(), self.secret.everything(), OPENING)]
        boards = [setting.start(part[0]) for part in parts]
        known = parts if self.known is self.secret else map(self.known.candidates, boards)
        return list(map(Position, boards, known, parts))

    def answers(self, position: Position, letter: str) -> list[Position]:
        """Where a guess can lead."""
        board, candidates, secrets = position
        if self.cheat and len(secrets) > 1:
            secrets = self.cheat.keep(board, secrets, letter)
        if len(secrets) == 1 == len(candidates) and self.known is self.secret:  # Most turns.
            return [Position(board.after(letter, self.secret.words[secrets[0]]), secrets, secrets)]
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
        starts = [p._replace(secrets=p.secrets[wanted[p.secrets]]) for p in self.starts]
        return [misses for _, misses, _ in sorted(self.endings(inf, starts, Random(seed)))]

    def endings(
        self, widest: float, starts: list[Position] | None = None, random: Random | None = None
    ) -> Iterator[tuple[int, int, float]]:
        """Every way that a game ends: the word, the misses, and the chance of it on that word."""
        layer = {p.board: (p, 1.0) for p in starts or self.starts if len(p.secrets)}
        while layer:
            following: dict[Board, tuple[Position, float]] = {}
            for position, reach in layer.values():
                if position.board.finished:
                    yield int(position.secrets[0]), len(position.board.missed), reach
                    continue
                guess = self.strategy.guess(position.board, position.candidates)
                for letter, chance in ({draw(guess, random): 1} if random else guess).items():
                    for after in self.answers(position, letter):
                        earlier = following.get(after.board, (after, 0.0))[1]
                        following[after.board] = after, earlier + reach * chance
                if len(following) > widest:
                    raise NotExactError
            layer = following

    def game(self, random: Random, word: str = "") -> Iterator[Turn]:
        """One game to the end of the word, which is the cheat's own if there is a cheat."""
        position = self.starts[0]
        if len(self.starts) > 1:
            opening = self.secret.openings[bisect_left(self.secret.words, word)]
            position = next(start for start in self.starts if start.board.pattern == opening)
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
        return max((len(turn.after.board.missed) for turn in self.game(random, word)), default=0)


def draw(guess: Guess, random: Random) -> str:
    letters = sorted(guess)
    return random.choices(letters, [guess[letter] for letter in letters])[0]
