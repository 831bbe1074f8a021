"""A batch's settings, from a TOML file or from keywords, checked before any work starts."""

import tomllib
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

from pipeline import defaults
from pipeline.errors import InputError, one_of
from pipeline.files import read_file
from pipeline.jobs.batch import Solve
from pipeline.names import ListName
from pipeline.players.own.allowances import Limits
from pipeline.players.own.code import name_tag
from pipeline.players.registry import DEFENDANTS, STRATEGIES, Side, honest, made_for
from pipeline.players.spec import Spec, several
from pipeline.ranges import parse_lives, parse_ranges, real_number, whole_number
from pipeline.solvers.games import EFFORTS, GAMES
from pipeline.tournament.sampling import MAX_SAMPLES

Readers = dict[str, Callable[[Any], Any]]  # For each key, what checks its value.

_USUAL = {
    "name": "python",
    "words": defaults.LIST,
    "strategies": list(STRATEGIES.entries),
    "defendants": list(DEFENDANTS.entries),
}


def batch_keys(path: Path | None, keywords: Mapping[str, object]) -> dict[str, Any]:
    """The fields of a `Batch`, with its lists as the user named them.

    A keyword that is not None overrides the file's key of its name. Any other name is passed over.
    """
    readers = _batch_readers(None, Limits())
    given = {key: keywords[key] for key in readers if keywords.get(key) is not None}
    stated = {"name": path.stem} | _read_file(path) if path else {}
    values = {"seconds": defaults.PLAYER_SECONDS} | _USUAL | stated | given
    checked: dict[str, Any] = {}
    for key, value in values.items():  # The seconds come first, since players are loaded in them.
        file = path if key in stated and key not in given else None
        readers = _batch_readers(file, Limits(checked.get("seconds", 0)))
        try:
            checked[key] = readers[one_of("key", key, readers)](value)
        except InputError as error:
            raise InputError(f"In '{file}': key {key!r}: {error}") if file else error from None
    checked["limits"] = Limits(checked.pop("seconds"))
    return checked


def _batch_readers(file: Path | None, limits: Limits) -> Readers:
    """Files that a batch file names are relative to its own folder."""
    folder = file.parent if file else Path()
    return {
        "name": _text,
        "words": lambda words: [_beside(file, w) for w in _some(words, "list")] if file else words,
        "secrets": lambda words: _beside(file, words) if file else words,
        "lengths": lambda numbers: parse_ranges(numbers, "lengths") and numbers,
        "lives": parse_lives,
        "strategies": lambda players: _players(STRATEGIES, players, folder, limits),
        "defendants": lambda players: _players(DEFENDANTS, players, folder, limits),
        "seed": lambda number: whole_number(number, "seed", least=0),
        "samples": lambda number: whole_number(number, "samples", 2, MAX_SAMPLES),
        "effort": lambda name: one_of("effort", name, EFFORTS),
        "seconds": read_seconds,
        "solve": lambda tables: [read_solve(table, limits, folder) for table in several(tables)],
    }


def read_solve(table: object, limits: Limits, folder: Path = Path()) -> Solve:
    """A value that is None is left at its default."""
    if not isinstance(table, Mapping) or "game" not in table:
        raise InputError(f"Write [[solve]] tables, each with a game: {', '.join(GAMES)}.")
    readers: Readers = {
        "game": lambda name: one_of("game", name, GAMES),
        "defendant": lambda player: honest(player, folder, limits),
        "effort": lambda name: one_of("effort", name, EFFORTS),
        "budget": lambda number: int(real_number(number, "budget", 1, 1e18)),
        "gap": lambda number: real_number(number, "gap", 0, 1),
        "seconds": read_seconds,
    }
    takers = {
        "defendant": [name for name, game in GAMES.items() if game.known_defendant],
        "gap": [name for name, game in GAMES.items() if game.mixed],
    }
    checked = {"game": readers["game"](table["game"])}
    for key in [key for key in table if table[key] is not None]:
        if checked["game"] not in takers.get(key, GAMES):
            named = " or ".join(map(repr, takers[key]))
            raise InputError(f"Only the game {named} takes a {key}. Leave it out.")
        checked[key] = readers[one_of("key", key, readers)](table[key])
    return Solve(**checked, limits=limits)


def read_seconds(number: object) -> float:
    return real_number(number, "seconds", 0.001, 1e8)


def _read_file(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_file(path).decode("utf-8-sig"))
    except ValueError as error:
        raise InputError(f"'{path}' is not TOML in UTF-8: {error}. Correct it.") from error


def _text(name: object) -> str:
    if not isinstance(name, str) or not name.strip():
        raise InputError(f"Cannot use {name!r:.60} as a name. Give text in quotes.")
    return name


def _beside(batch: Path, name: object) -> ListName:
    file = batch.parent / _text(name)
    return ListName(file if file.is_file() else name)


def _players(side: Side[Any], value: object, folder: Path, limits: Limits) -> list[Spec]:
    """Names, or tables such as `{name = "frequency", prior = ["uniform", "common"]}`."""
    players: list[object] = []
    for item in several(value):
        players += _swept(side, item, folder, limits) if isinstance(item, dict) else [item]
    specs = list(dict.fromkeys(side.parse(player, folder, limits) for player in players))
    uses = Counter(map(str, specs))
    return [_tagged(spec) if uses[str(spec)] > 1 else spec for spec in specs]


def _tagged(spec: Spec) -> Spec:
    """Different functions of one name keep different rows."""
    if spec.expects:
        return made_for(spec.name, _tagged(spec.expects))
    return replace(spec, tag=name_tag(spec.own.origin)) if spec.own else spec


def _swept(side: Side[Any], table: dict[str, Any], folder: Path, limits: Limits) -> list[object]:
    """One player for each combination of a table's values."""
    if "name" not in table:
        raise InputError(
            f"{table!r:.60} is no {side.role}. Give a table with a name, or a function that "
            "returns these weights."
        )
    name = table["name"]
    keys = [key for key in table if key != "name"]
    players: list[object] = []
    for choice in product(*(_some(table[key], key) for key in keys)):
        values = dict(zip(keys, choice, strict=True))
        if callable(name):
            players.append(partial(name, **values))
        elif keys == ["prior"] and callable(values["prior"]):
            side.parse(f"{name}:prior=equilibrium")  # Only a solver's strategy takes any defendant.
            players.append(made_for(name, honest(values["prior"], folder, limits)))
        else:
            written = [f"{key}={_written(value)}" for key, value in values.items()]
            players.append(":".join([str(name), *written]))
    return players


def _written(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _some(value: object, what: str) -> list[Any]:
    items = several(value)
    if not items:
        raise InputError(f"Give at least one {what}.")
    return items
