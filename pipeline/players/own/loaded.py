"""A user's function, loaded and called inside its own process."""

import inspect
import json
import pickle
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from pipeline.errors import InputError, unknown
from pipeline.players.own.code import OwnCode
from pipeline.players.own.dice import OwnDice
from pipeline.players.own.installed import is_installed, is_users_module
from pipeline.players.own.local_imports import LocalImporter
from pipeline.players.own.messages import Answer, Question, Signature, Unusable
from pipeline.players.own.statefulness import Snapshot
from pipeline.players.spec import Spec

_SUPPLIED = {"board", "candidates", "letter", "lives", "words"}


class LoadedPlayer:
    """The function with its parameters filled in. It takes one of so many `arguments`."""

    def __init__(self, spec: Spec, arguments: tuple[int, ...], words: Sequence[str]) -> None:
        _forget_users_modules()
        OwnDice([]).seed(0)  # What it draws as it loads is the same every time.
        self._function = _function_of(spec, words)
        self.signature = _signature(spec, self._function, arguments)
        modules = [module for name, module in list(sys.modules.items()) if _is_loaded_file(name)]
        self.memory = Snapshot(self._function, *modules)
        self.dice = OwnDice(self.memory.values())

    def answer(self, question: Question) -> Answer:
        lives = {"lives": question.lives_left} if self.signature.takes_lives else {}
        answer: Any = self._function(*question.arguments, **lives)
        if isinstance(answer, str):
            return str.__str__(answer)
        with suppress(AttributeError, TypeError, ValueError):
            return {str.__str__(choice): float(weight) for choice, weight in answer.items()}
        return Unusable(f"{answer!r:.60}")


def place_of(error: BaseException, spec: Spec) -> str:
    """The last line of the player's own files that an error passed, or else of its adapter."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno) for frame in frames]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    places = [place for place in places if not is_installed(place[0]) and place[0] != "<string>"]
    places = [place for place in places if not place[0].startswith("<frozen")]
    adapter = str(spec.adapter.path) if spec.adapter else None
    places = [place for place in places if place[0] != adapter] or places
    if not places:
        return ""
    file, line = places[-1]
    if spec.own and (spec.own.pickled or file == str(spec.own.path)):
        return f" at line {line}"
    return f" at line {line} of {Path(file).name}"


def _is_loaded_file(name: str) -> bool:
    return name != "__main__" and sys.modules[name] is not None and is_users_module(name)


def _forget_users_modules() -> None:
    """So that loading the player again starts it afresh."""
    for name in list(filter(_is_loaded_file, sys.modules)):
        del sys.modules[name]
    sys.meta_path[:] = [finder for finder in sys.meta_path if type(finder) is not LocalImporter]


def _function_of(spec: Spec, words: Sequence[str]) -> Callable[..., object]:
    assert spec.own
    if spec.own.pickled:
        return pickle.loads(spec.own.pickled)
    if spec.adapter:
        adapt = _named(_run(spec.adapter, "hangman_adapter"), "adapt", spec.adapter)
        function = adapt(_run(spec.own, "hangman_player"), list(words))
        if not callable(function):
            raise InputError(
                f"adapt in {spec.adapter.label} returned {function!r:.60}. "
                "Let it return a function of (board, candidates)."
            )
        return function
    function = _named(_run(spec.own, "hangman_player"), spec.name, spec.own)
    parameters = inspect.signature(function).parameters
    for key in spec.parameters.keys() - parameters.keys():
        raise unknown(f"parameter of {spec.name}", key, sorted(parameters.keys() - _SUPPLIED))
    return partial(function, **{key: _value(text) for key, text in spec.parameters.items()})


def _run(code: OwnCode, name: str) -> ModuleType:
    assert code.path
    sys.meta_path.insert(0, LocalImporter(code.path.parent, code.local_imports))
    module = ModuleType(name)
    module.__file__ = str(code.path)
    sys.modules[name] = module
    exec(compile(code.source, str(code.path), "exec"), vars(module))
    return module


def _named(module: ModuleType, name: str, code: OwnCode) -> Callable[..., object]:
    function = getattr(module, name, None)
    if not callable(function):
        names = [key for key, value in vars(module).items() if inspect.isfunction(value)]
        raise unknown(f"function in {code.label}", name, names)
    return function


def _signature(spec: Spec, function: Callable[..., object], counts: tuple[int, ...]) -> Signature:
    signature = inspect.signature(function)
    lives = {"lives": 0} if "lives" in signature.parameters else {}
    for count in counts:
        with suppress(TypeError):
            signature.bind(*range(count), **lives)
            return Signature(count, bool(lives))
    raise InputError(
        f"{spec} has the wrong arguments. A strategy takes (board, candidates); a defendant "
        "takes (words), or (board, candidates, letter). Give any others a default or a value."
    )


def _value(text: str) -> object:
    """A parameter as a number, true or false where it reads as one, else as text."""
    with suppress(ValueError):
        return json.loads(text)
    return text
