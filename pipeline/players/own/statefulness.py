"""Noticing that a player remembers something from one call to the next."""

import gc
import operator
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import _lru_cache_wrapper
from io import IOBase
from types import CodeType, FunctionType, GeneratorType, ModuleType
from typing import Any

from pipeline.players.own.dice import is_generator
from pipeline.players.own.installed import is_users_module

_CONSTANT = frozenset({str, int, float, bool, bytes, complex, type(None), CodeType})


class Snapshot:
    """All the objects that a player can reach, as they are now."""

    def __init__(self, *roots: object) -> None:
        self._objects: dict[int, tuple[object, list[object], object]] = {}
        waiting = list(roots)
        while waiting:
            value = waiting.pop()
            if id(value) not in self._objects:
                parts = _parts(value)
                self._objects[id(value)] = value, parts, _inner_state(value)
                waiting += [part for part in parts if type(part) not in _CONSTANT]

    def values(self) -> list[object]:
        return [value for value, _, _ in self._objects.values()]

    def has_changed(self) -> bool:
        for value, parts, state in self._objects.values():
            now = _parts(value)
            if len(now) != len(parts) or not all(map(operator.is_, now, parts)):
                return True
            if _inner_state(value) != state:
                return True
        return False


def _parts(value: Any) -> list[object]:
    """What an object holds. Python's own modules and installed ones are not looked into."""
    kind = type(value)
    if issubclass(kind, ModuleType):
        return [vars(value)] if is_users_module(value.__name__) else []
    if issubclass(kind, type):
        return list(vars(value).values()) if is_users_module(value.__module__) else []
    if kind is FunctionType:
        parts = [value.__closure__, value.__defaults__, value.__kwdefaults__, vars(value)]
        is_users = is_users_module(value.__globals__.get("__name__"))
        return [*parts, value.__globals__] if is_users else parts
    if kind is _lru_cache_wrapper:  # What it has stored changes no answer.
        return [value.__wrapped__]
    if kind is dict:
        is_pythons = value is vars(sys.modules["builtins"]) or value is sys.modules
        return [] if is_pythons else [*value, *value.values()]
    if is_generator(value) or issubclass(kind, IOBase):
        return []
    return gc.get_referents(value)


def _inner_state(value: Any) -> object:
    """What can change inside an object that holds no other objects."""
    kind = type(value)
    if kind in (list, dict, set, tuple):
        return None
    if kind is GeneratorType:
        return value.gi_frame and value.gi_frame.f_lasti
    with suppress(Exception):
        if issubclass(kind, Iterator):
            return operator.length_hint(value), repr(value)
        return zlib.crc32(memoryview(value).tobytes())
    return None
