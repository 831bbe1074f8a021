"""What a batch asks for, from flags or from a TOML file, checked before any work starts."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from pipeline import defaults
from pipeline.errors import InputError, unknown
from pipeline.players.registry import DEFENDANTS, STRATEGIES, Side, expecting, honest
from pipeline.players.spec import Spec
from pipeline.ranges import Numbers, parse_lives, parse_ranges
from pipeline.solvers.games import EFFORTS, GAMES, NASH, PRIOR
from pipeline.tournament.sampling import MAX_SAMPLES


@dataclass(frozen=True)
class Solve:
    """How hard to try at one game."""

    game: str
    defendant: Spec = field(default_factory=lambda: Spec("uniform"))
    effort: str = "full"
    budget: int | None = None
    gap: float = defaults.GAP
    seconds: float | None = None

    @property
    def work(self) -> int:
        return self.budget or GAMES[self.game].budget(self.effort)


@dataclass(frozen=True)
class Batch:
    name: str = "python"
    words: list[str] = field(default_factory=lambda: [defaults.LIST])
    secrets: str | None = None
    lengths: Numbers | None = None
    lives: list[int] = field(default_factory=lambda: [defaults.LIVES])
    strategies: list[Spec] = field(default_factory=lambda: list(map(Spec, STRATEGIES.entries)))
    defendants: list[Spec] = field(default_factory=lambda: list(map(Spec, DEFENDANTS.entries)))
    seed: int = defaults.SEED
    samples: int = defaults.SAMPLES
    effort: str | None = None  # For the solutions that players need. None takes any that is stored.
    solve: list[Solve] = field(default_factory=list)

    @property
    def players(self) -> list[Spec]:
        """With the defendants that strategies and solvers are made for."""
        expected = [spec.expects for spec in self.strategies if spec.expects]
        return self.strategies + self.defendants + expected + [s.defendant for s in self.solve]


Checks = Mapping[str, Callable[[Any], object]]


def read_batch(path: Path) -> Batch:
    """Files that it names are relative to its own folder."""
    try:
        settings = tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise InputError(f"Cannot read '{path}': {error.strerror}. Check the path.") from error
    except ValueError as error:
        raise InputError(f"'{path}' is not TOML in UTF-8: {error}. Correct it.") from error
    try:
        return replace(Batch(path.stem), **_checked(settings, _batch_checks(path.parent), True))
    except InputError as error:
        raise InputError(f"In '{path}': {error}") from error


def amend(batch: Batch, **settings: object) -> Batch:
    """The batch with those settings changed that are not None."""
    return replace(batch, **_checked(settings, _batch_checks(Path()), False))


def make_solve(**settings: object) -> Solve:
    return _solve(settings, False)


def _checked(settings: Mapping[str, Any], checks: Checks, name_keys: bool) -> dict[str, Any]:
    values = {}
    for key, value in settings.items():
        if key not in checks:
            raise unknown("key", key, checks)
        try:
            if value is not None:
                values[key] = checks[key](value)
        except InputError as error:
            raise InputError(f"key {key!r}: {error}" if name_keys else str(error)) from error
    return values


def _batch_checks(folder: Path) -> Checks:
    def source(value: object) -> str:
        name = _text(value)
        return str(folder / name) if folder != Path() and (folder / name).is_file() else name

    def lengths(value: object) -> str:
        parse_ranges(text := _numbers(value), "lengths")
        return text

    return {
        "name": _text,
        "words": lambda value: [source(item) for item in _some(value, "word list")],
        "secrets": source,
        "lengths": lengths,
        "lives": lambda value: parse_lives(_numbers(value)),
        "strategies": lambda value: _players(STRATEGIES, value, folder),
        "defendants": lambda value: _players(DEFENDANTS, value, folder),
        "seed": _number("seed", int, 0, 2**63 - 1),
        "samples": _number("samples", int, 2, MAX_SAMPLES),
        "effort": _one_of("effort", EFFORTS),
        "solve": lambda value: [_solve(item, True, folder) for item in _many(value)],
    }


def _solve(settings: object, name_keys: bool, folder: Path = Path()) -> Solve:
    checks: Checks = {
        "game": _one_of("game", GAMES),
        "defendant": lambda value: honest(value, folder),
        "effort": _one_of("effort", EFFORTS),
        "budget": lambda value: int(_number("budget", float, 1, 1e18)(value)),
        "gap": _number("gap", float, 0, 1),
        "seconds": _number("seconds", float, 0.001, 1e8),
    }
    values = _checked(settings, checks, name_keys) if isinstance(settings, dict) else {}
    if "game" not in values:
        raise InputError(f"Write [[solve]] tables, each with a game: {', '.join(GAMES)}.")
    for key, game in (("defendant", PRIOR.name), ("gap", NASH.name)):
        if key in values and values["game"] != game:
            raise InputError(f"Only the game {game!r} takes a {key}. Leave it out.")
    return Solve(**values)


def _players(side: Side[Any], value: object, folder: Path) -> list[Spec]:
    """Names, or tables such as `{name = "frequency", prior = ["uniform", "common"]}`."""
    names: list[object] = []
    for item in _many(value):
        if not isinstance(item, dict):
            names.append(item)
            continue
        if "name" not in item:
            raise InputError(
                f"{item!r:.60} is no {side.role}. Give a table with a name, or a function that "
                "returns these weights."
            )
        name, keys = item["name"], [key for key in item if key != "name"]
        for choice in product(*(_some(item[key], key) for key in keys)):
            values = dict(zip(keys, choice, strict=True))
            if name == "expected-win" and keys == ["prior"]:
                names.append(expecting(values["prior"], folder))
            elif callable(name):
                names.append(partial(name, **values))
            else:
                written = (
                    f"{k}={str(v).lower() if type(v) is bool else v}" for k, v in values.items()
                )
                names.append(":".join([_text(name), *written]))
    specs: dict[str, Spec] = {}
    for spec in (side.parse(name, folder) for name in names):
        if specs.setdefault(str(spec), spec) != spec and (spec.expects or spec).pickled:
            raise InputError(
                f"Two different functions are both called {spec}. Give each its own __name__."
            )
    return list(specs.values())


def _many(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple | range) else [value]


def _some(value: object, what: str) -> list[Any]:
    if not (items := _many(value)):
        raise InputError(f"Give at least one {what}.")
    return items


def _numbers(value: object) -> str:
    return ",".join(map(str, _many(value)))


def _text(value: object) -> str:
    if not isinstance(value, str | Path) or not str(value).strip():
        raise InputError(f"{value!r} is not a name. Give text in quotes.")
    return str(value)


def _one_of(kind: str, valid: Any) -> Callable[[object], str]:
    def check(value: object) -> str:
        if str(value) not in valid:
            raise unknown(kind, str(value), valid)
        return str(value)

    return check


def _number(name: str, kind: type, low: float, high: float) -> Callable[[Any], float]:
    def check(value: Any) -> float:
        if type(value) not in (int, kind) or not low <= value <= high:
            whole = "whole " if kind is int else ""
            raise InputError(
                f"Cannot use {value!r} for {name}. Give a {whole}number from {low:g} to {high:g}."
            )
        return value

    return check
