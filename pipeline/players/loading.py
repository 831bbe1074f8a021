"""Loading a user's function, and calling it with its faults named and its dice watched."""

import inspect
import json
import os
import pickle
import random
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from pipeline.errors import InputError, unknown
from pipeline.game.board import Board
from pipeline.players.base import PlayerError
from pipeline.players.beside import Importer
from pipeline.players.dice import OwnDice, without_entropy
from pipeline.players.spec import Spec

_FIRST_CALLS, _LATER_CALLS = 200, 16  # The first, and then one in so many, are made twice.
_GIVEN = {"board", "candidates", "letter", "lives", "words"}


class OwnFunction:
    """A user's function with its parameters filled in. It takes one of so many `arguments`."""

    def __init__(self, spec: Spec, arguments: tuple[int, ...]) -> None:
        self.spec, self._calls, self._wavered = spec, 0, False
        self._watched = False  # Whether calls are repeated, to catch an answer that changes.
        self._importer = Importer((spec.path or Path()).parent, spec.beside)
        module = self._load()
        function = getattr(module, spec.name, None)
        if not callable(function):
            names = [name for name, value in vars(module).items() if inspect.isfunction(value)]
            raise unknown(f"function in {spec.file}", spec.name, names)
        parameters = inspect.signature(function).parameters
        given = {} if spec.pickled else spec.parameters  # An object's are part of it.
        for key in given.keys() - parameters.keys():
            raise unknown(f"parameter of {spec.name}", key, sorted(parameters.keys() - _GIVEN))
        self._function = partial(function, **{k: _value(v) for k, v in given.items()})
        self.uses_lives = "lives" in parameters
        open_ones = [p for p in parameters.values() if p.name not in {"lives", *given}]
        self.arity = sum(p.default is p.empty for p in open_ones)
        if self.arity not in arguments:
            raise InputError(
                f"{spec} has the wrong arguments. A strategy takes (board, candidates); a "
                "defendant takes (words), or (board, candidates, letter). Give any others a "
                "default or a value."
            )
        values = [v for m in (module, *self._importer.modules.values()) for v in vars(m).values()]
        self._dice = OwnDice([*values, *(p.default for p in parameters.values())])

    def __call__(
        self, board: Board, lives: int, arguments: Callable[[], tuple[object, ...]]
    ) -> Any:
        extra = {"lives": board.lives_left(lives)} if self.uses_lives else {}
        self._calls += 1
        with self._guarded(board):
            answer = self._function(*arguments(), **extra)
            if self._watched and (self._calls <= _FIRST_CALLS or self._calls % _LATER_CALLS == 0):
                self._wavered |= repr(self._function(*arguments(), **extra)) != repr(answer)
        return answer

    def seed(self, seed: int, watched: bool) -> None:
        self._dice.seed(seed)
        self._calls, self._wavered, self._watched = 0, False, watched

    @property
    def rolled(self) -> bool:
        """Whether, since it was seeded, an answer depended on more than the arguments."""
        return self._wavered or self._dice.rolled

    def _load(self) -> ModuleType:
        """What it draws as it loads is the same every time, and the caller's dice are kept."""
        module = ModuleType(f"hangman_player_{self.spec.checksum}")
        module.__file__, sys.modules[module.__name__] = str(self.spec.path), module
        states = random.getstate(), np.random.get_state()
        OwnDice([]).seed(0)
        try:
            with printing_to_stderr(), self._guarded("loading"):
                if self.spec.pickled:
                    function = pickle.loads(self.spec.pickled)
                    vars(module).update(_used_by(function), **{self.spec.name: function})
                else:
                    exec(compile(self.spec.source, str(self.spec.file), "exec"), vars(module))
        except PlayerError as error:
            raise InputError(f"{error}. Fix it and try again.") from error
        finally:
            random.setstate(states[0])
            np.random.set_state(states[1])
        return module

    @contextmanager
    def _guarded(self, where: object) -> Iterator[None]:
        try:
            with redirect_stdout(sys.stderr), without_entropy(), self._importer.active():
                yield
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = (self.spec.file, self.spec.pickled and self.spec.name)
            lines = [f.lineno for f in frames if f.filename == own[0] or f.name == own[1]]
            line = f" at line {lines[-1]}" if lines else ""
            raise PlayerError(
                f"{self.spec} raised {type(error).__name__}{line} on {where}: {error}"
            ) from error


@contextmanager
def printing_to_stderr() -> Iterator[None]:
    """For subprocesses too, which know nothing of `sys.stdout`."""
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        os.dup2(saved, 1)
        os.close(saved)


def _used_by(function: Callable[..., object]) -> dict[str, object]:
    """Its globals and captured values, among which may be dice."""
    inner = getattr(function, "func", function)
    if not inspect.isfunction(inner):
        return dict(getattr(getattr(inner, "__self__", inner), "__dict__", {}))
    return inner.__globals__ | dict(inspect.getclosurevars(inner).nonlocals) | {"__name__": "held"}


def _value(text: str) -> object:
    """A parameter as a number, true or false where it reads as one, else as text."""
    with suppress(ValueError):
        return json.loads(text)
    return text
