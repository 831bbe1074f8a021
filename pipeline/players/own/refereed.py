"""Users' functions as players, held to the rules at every answer."""

import math
from collections.abc import Sequence
from contextlib import nullcontext

import numpy as np

from pipeline.errors import InputError, PlayerError
from pipeline.game.arrays import Floats, Indices
from pipeline.game.board import Board
from pipeline.game.letters import Spelling, is_letter
from pipeline.game.openings import OPENING
from pipeline.game.rules import MAX_LETTERS
from pipeline.players.base import Cheat, Defendant, Guess, Honest, Setting, Strategy
from pipeline.players.own.allowances import Limits
from pipeline.players.own.contained import OwnProcess
from pipeline.players.own.messages import Answer, Question, Unusable
from pipeline.players.spec import Spec

STRATEGY, HONEST, CHEAT = 2, 1, 3  # The arguments that each kind of function takes.


def _fault(own: OwnProcess, board: Board, what: str) -> PlayerError:
    return PlayerError(f"{own.spec} on {board} {what}.", board=board)


def _weights(own: OwnProcess, board: Board, answer: Answer, kind: str) -> dict[str, float]:
    """One choice, or a mapping of choices to weights, as the weights that are positive."""
    if isinstance(answer, str):
        return {answer: 1.0}
    if isinstance(answer, dict) and _are_weights(list(answer.values())):
        return {choice: weight for choice, weight in answer.items() if weight}
    wanted = f"a {kind} or a dict of {kind}s to weights"
    raise _fault(own, board, f"returned {_shown(answer)}, not {wanted}")


def _are_weights(numbers: list[float]) -> bool:
    return 0 < sum(numbers) < math.inf and min(numbers) >= 0


def _shown(answer: Answer) -> str:
    return answer.shown if isinstance(answer, Unusable) else f"{answer!r:.60}"


class OwnStrategy(Strategy):
    """It plays every move itself, also when no candidate is left."""

    own: OwnProcess
    cost = 300
    needs_candidates = False

    def __init__(self, setting: Setting, spec: Spec) -> None:
        super().__init__(setting)
        words = setting.known.words if spec.adapter else ()
        self.own = OwnProcess(spec, (STRATEGY,), setting.limits, words)
        self.repeats_miss = spec.repeats_miss
        self.uses_lives = self.own.signature.takes_lives or spec.repeats_miss
        language = "tr" if "ı" in setting.alphabet else None  # Where I is the capital of ı.
        self._spelling = Spelling(language, kept=setting.alphabet)

    def choose(self, board: Board, candidates: Indices) -> Guess:
        return self.guesses([(board, candidates)])[0]

    def guesses(self, boards: Sequence[tuple[Board, Indices]]) -> list[Guess]:
        lives = self.setting.lives
        questions = [
            (board, Question((board, self.lexicon.named(candidates)), board.lives_left(lives)))
            for board, candidates in boards
        ]
        answers = self.own.ask(questions)
        return [self._as_guess(board, a) for (board, _), a in zip(boards, answers, strict=True)]

    def _as_guess(self, board: Board, answer: Answer) -> Guess:
        weights = _weights(self.own, board, answer, "letter")
        total = sum(weights.values())
        guess: dict[str, float] = {}
        for written, weight in weights.items():
            letter = self._as_letter(board, written)
            guess[letter] = guess.get(letter, 0.0) + weight / total
        return guess

    def _as_letter(self, board: Board, written: str) -> str:
        """A capital is its small letter. A letter that no word holds is a guess like any other."""
        letter = written
        if len(letter) != 1 or letter not in board.alphabet:
            letter = self._spelling.played(written)
            if len(letter) != 1 or not is_letter(letter):
                raise _fault(self.own, board, f"guessed {written!r:.60}, which is not one letter")
        if letter in board.pattern + board.missed + board.given and not self.repeats_miss:
            raise _fault(self.own, board, f"guessed {written!r} again")
        if board.misses >= MAX_LETTERS:
            raise _fault(self.own, board, f"has missed {MAX_LETTERS} times")
        return letter


class OwnCheat(Cheat):
    own: OwnProcess
    cost = 15

    def __init__(self, setting: Setting, own: OwnProcess) -> None:
        super().__init__(setting)
        self.own = own

    def keep(self, board: Board, words: Indices, letter: str) -> Indices:
        classes = self.lexicon.partition(words, letter).values()
        if letter == OPENING:  # The function is asked only about letters.
            return max(classes, key=len)
        named = self.lexicon.named(words)
        question = Question((board, named, letter), board.lives_left(self.setting.lives))
        [answer] = self.own.ask([(board, question)])
        is_candidate = isinstance(answer, str) and answer in named
        shown = board.after(letter, str(answer)).pattern if is_candidate else answer
        for part in classes:
            if board.after(letter, self.lexicon.words[part[0]]).pattern == shown:
                return part
        what = f"contradicted itself: no word that fits answers {letter!r} with {_shown(answer)}"
        raise _fault(self.own, board, what)


class OwnHonest(Honest):
    own: OwnProcess

    def __init__(self, setting: Setting, own: OwnProcess) -> None:
        super().__init__(setting)
        self.own = own
        with own.forgetting():
            self.weights = self._ask(0)
            own.watch_memory()
        # One that gives another answer now goes by something else than dice, such as the clock.
        self.rolls = own.rolls or not np.array_equal(self.weights, self.draw(1))

    def draw(self, seed: int) -> Floats:
        with self.own.forgetting() if self.own.remembers else nullcontext():
            return self._ask(seed)

    def _ask(self, seed: int) -> Floats:
        board = self.lexicon.start()
        words = list(self.lexicon.words)
        self.own.seed(seed)
        [answer] = self.own.ask([(board, Question((words,), self.setting.lives))])
        picked = _weights(self.own, board, answer, "word")
        for word in picked.keys() - words:
            raise _fault(self.own, board, f"picked {word!r}, which is not among the words")
        return np.array([picked.get(word, 0.0) for word in words])


def own_defendant(setting: Setting, spec: Spec) -> Defendant:
    words = setting.known.words if spec.adapter else ()
    own = OwnProcess(spec, (HONEST, CHEAT), setting.limits, words)
    try:
        kind = OwnCheat if own.signature.arguments == CHEAT else OwnHonest
        return kind(setting, own)
    except BaseException:
        own.close()
        raise


def count_arguments(spec: Spec, allowed: tuple[int, ...], limits: Limits) -> int:
    """Load a player once, so that a mistake in it is found before any work starts."""
    try:
        own = OwnProcess(spec, allowed, limits)
    except PlayerError as error:
        fix = "Give more --seconds, or fix it" if error.is_timeout else "Fix it and try again"
        raise InputError(f"{str(error).rstrip('.')}. {fix}.") from error
    own.close()
    return own.signature.arguments
