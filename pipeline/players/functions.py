"""A function as a player. It is copied with all that it uses, and known by that copy."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import _lru_cache_wrapper, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any

import cloudpickle

from pipeline.assets import digest
from pipeline.errors import InputError
from pipeline.players.spec import HELD, Spec


def _cached(function: Callable[..., object], settings: dict[str, Any]) -> object:
    return lru_cache(**settings)(function)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        """A function behind `functools.cache` would go by name, which no worker knows."""
        own = {"__main__", *cloudpickle.list_registry_pickle_by_value()}
        if isinstance(value, _lru_cache_wrapper) and value.__module__ in own:
            return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def function_spec(function: Callable[..., object]) -> Spec:
    name = getattr(getattr(function, "func", function), "__name__", type(function).__name__)
    installed = (sys.prefix, sys.base_prefix, str(Path(__file__).parents[1]))
    own = {
        key: file
        for key, module in list(sys.modules.items())
        if (file := str(getattr(module, "__dict__", {}).get("__file__"))).endswith(".py")
        and key == module.__name__
        and not (file.startswith(installed) or "site-packages" in file)
    }
    with ExitStack() as undo:
        for key in own.keys() - cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(sys.modules[key])
            undo.callback(cloudpickle.unregister_pickle_by_value, sys.modules[key])
        try:
            _Pickler(copy := BytesIO()).dump(function)
        except Exception as error:
            raise InputError(
                f"Cannot copy {name} to a worker: {error}. Let it use plain values only."
            ) from error
    pickled = copy.getvalue()
    # A module that it imports only when called is not in the copy, but its name is.
    files = [Path(own[key]) for key in sorted(own) if key != "__main__" and key.encode() in pickled]
    checksum = digest(pickled, *(file.read_bytes() for file in files if file.is_file()))
    keywords = {key: f"{value!r:.30}" for key, value in getattr(function, "keywords", {}).items()}
    return Spec(name.strip("<>"), keywords, HELD, source=checksum.encode(), pickled=pickled)
