"""Users' own players: plain Python functions, held to the rules at every call."""

import inspect
import json
import math
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout, suppress
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from pipeline.assets import digest
from pipeline.errors import InputError, unknown
from pipeline.game.arrays import Indices
from pipeline.game.board import Board
from pipeline.players.base import Cheat, Defendant, Guess, Honest, PlayerError, Setting, Strategy
from pipeline.players.spec import Spec

_REPEATED_CALLS = 200  # So many calls are made twice, to catch a player that rolls its own dice.
_GIVEN = {"board", "candidates", "letter", "lives", "words"}


@contextmanager
def _guarded(spec: Spec, where: object) -> Iterator[None]:
    """Run a user's code: its printing stays out of the results, and its errors name their place."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == spec.file]
        line = f" at line {lines[-1]}" if lines else ""
        raise PlayerError(
            f"{spec} raised {type(error).__name__}{line} on {where}: {error}"
        ) from error


def _value(text: str) -> object:
    """A parameter as a number, true or false where it reads as one, else as text."""
    with suppress(ValueError):
        return json.loads(text)
    return text


def load_function(spec: Spec, arguments: tuple[int, ...]) -> Callable[..., Any]:
    """The user's function with its parameters filled in. It takes one of so many `arguments`."""
    module = ModuleType(f"hangman_player_{digest(spec.source)}")
    module.__file__ = str(spec.path)
    sys.modules[module.__name__] = module
    try:
        with _guarded(spec, "loading"):
            exec(compile(spec.source, str(spec.file), "exec"), vars(module))
    except PlayerError as error:
        raise InputError(f"{error}. Fix the file and try again.") from error
    function = getattr(module, spec.name, None)
    if not callable(function):
        names = [name for name, value in vars(module).items() if inspect.isfunction(value)]
        raise unknown(f"function in {spec.file}", spec.name, names)
    parameters = inspect.signature(function).parameters
    for key in spec.parameters.keys() - parameters.keys():
        raise unknown(f"parameter of {spec.name}", key, sorted(parameters.keys() - _GIVEN))
    function = partial(function, **{key: _value(text) for key, text in spec.parameters.items()})
    if _arity(function) not in arguments:
        raise InputError(
            f"{spec} has the wrong arguments. A strategy takes (board, candidates); a defendant "
            "takes (words), or (board, candidates, letter). Give any others a default or a value."
        )
    return function


def _arity(function: Callable[..., Any]) -> int:
    parameters = inspect.signature(function).parameters.values()
    return sum(p.default is p.empty and p.name != "lives" for p in parameters)


def takes_lives(function: Callable[..., Any]) -> bool:
    return "lives" in inspect.signature(function).parameters


class _Caller:
    """Calls a user's function, with the lives left if it asks for them."""

    def __init__(self, spec: Spec, function: Callable[..., Any], lives: int) -> None:
        self.spec, self.function, self.lives = spec, function, lives
        self.uses_lives = takes_lives(function)
        self.calls = 0

    def __call__(self, board: Board, arguments: Callable[[], tuple[object, ...]]) -> Any:
        extra = {"lives": board.lives_left(self.lives)} if self.uses_lives else {}
        self.calls += 1
        with _guarded(self.spec, board):
            answer = self.function(*arguments(), **extra)
            again = (
                self.function(*arguments(), **extra) if self.calls <= _REPEATED_CALLS else answer
            )
        if again is not answer and repr(again) != repr(answer):
            raise self.fault(board, "gave two different answers; to mix, return probabilities")
        return answer

    def fault(self, board: Board, what: str) -> PlayerError:
        return PlayerError(f"{self.spec} on {board} {what}.")

    def weights(self, board: Board, answer: Any, kind: str) -> dict[str, float]:
        """One choice, or a mapping of choices to weights, as probabilities."""
        if isinstance(answer, str):
            return {answer: 1.0}
        with suppress(AttributeError, TypeError, ValueError):
            weights = {choice: float(weight) for choice, weight in answer.items()}
            total = sum(weights.values())
            if 0 < total < math.inf and min(weights.values()) >= 0:
                return {choice: weight / total for choice, weight in weights.items() if weight}
        raise self.fault(
            board, f"returned {answer!r:.60}, not a {kind} or a dict of {kind}s to weights"
        )


class CustomStrategy(Strategy):
    def __init__(self, setting: Setting, spec: Spec) -> None:
        super().__init__(setting)
        self.call = _Caller(spec, load_function(spec, (2,)), setting.lives)
        self.uses_lives = self.call.uses_lives

    def choose(self, board: Board, candidates: Indices) -> Guess:
        answer = self.call(board, lambda: (board, self.lexicon.named(candidates)))
        guess = self.call.weights(board, answer, "letter")
        for letter in guess:
            if not isinstance(letter, str) or len(letter) != 1 or letter not in board.alphabet:
                raise self.call.fault(board, f"guessed {letter!r}, which is no letter of the list")
            if letter in board.pattern or letter in board.missed:
                raise self.call.fault(board, f"guessed {letter!r} again")
        return guess


class CustomCheat(Cheat):
    def __init__(self, setting: Setting, call: _Caller) -> None:
        self.lexicon, self.call = setting.secret_lexicon, call

    def keep(self, board: Board, words: Indices, letter: str) -> Indices:
        answer = self.call(board, lambda: (board, self.lexicon.named(words), letter))
        named = self.lexicon.named(words)
        for part in self.lexicon.partition(words, letter).values():
            pattern = board.after(letter, self.lexicon.words[part[0]]).pattern
            if answer == pattern or (
                answer in named and board.after(letter, answer).pattern == pattern
            ):
                return part
        raise self.call.fault(
            board, f"contradicted itself: no word that fits answers {letter!r} with {answer!r:.60}"
        )


def custom_defendant(setting: Setting, spec: Spec) -> Defendant:
    function = load_function(spec, (1, 3))
    call, lexicon = _Caller(spec, function, setting.lives), setting.secret_lexicon
    if _arity(function) == 3:
        return CustomCheat(setting, call)
    board = lexicon.start()
    chances: Mapping[str, float] = call.weights(
        board, call(board, lambda: (list(lexicon.words),)), "word"
    )
    for word in chances.keys() - set(lexicon.words):
        raise call.fault(board, f"picked {word!r}, which is not among the words")
    return Honest(np.array([chances.get(word, 0.0) for word in lexicon.words]))
