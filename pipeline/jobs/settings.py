"""A batch's settings, from a TOML file or from keywords, checked before any work starts."""

import tomllib
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from pipeline import defaults
from pipeline.errors import InputError, unknown
from pipeline.jobs.batch import Batch, Solve, check_effort
from pipeline.names import ListName
from pipeline.players.own.allowances import Limits
from pipeline.players.own.code import name_tag
from pipeline.players.registry import DEFENDANTS, STRATEGIES, Side, honest, made_for
from pipeline.players.spec import Spec
from pipeline.ranges import parse_lives, parse_ranges
from pipeline.solvers.games import GAMES
from pipeline.tournament.sampling import MAX_SAMPLES

# Each description ends the sentence "Give ...".
Seconds = Annotated[float, Field(ge=0.001, le=1e8, description="a number from 0.001 to 1e8")]


class _Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    @classmethod
    def among(cls, arguments: Mapping[str, object]) -> dict[str, object]:
        """Each key is also an argument of the method of `Lab`."""
        return {key: arguments[key] for key in cls.model_fields}

    @classmethod
    def of(cls, values: Mapping[str, object]) -> Self:
        """A value that is None is left at its default."""
        try:
            return cls.model_validate({k: v for k, v in values.items() if v is not None})
        except ValidationError as error:
            problem = error.errors()[0]
        key = str(problem["loc"][0])
        if problem["type"] == "extra_forbidden":
            raise unknown("key", key, cls.model_fields)
        wanted = cls.model_fields[key].description
        if problem["type"] == "missing":
            raise InputError(f"The key {key!r} is missing. Give {wanted}.")
        raise InputError(f"Cannot use {values[key]!r:.60} for {key}. Give {wanted}.")


class SolveSettings(_Settings):
    game: str = Field(description=f"one of {', '.join(GAMES)}")
    defendant: Any = None
    effort: str = Field("full", description="quick, standard or full")
    budget: float = Field(0, ge=1, le=1e18, description="a number from 1 to 1e18")
    gap: float = Field(defaults.GAP, ge=0, le=1, description="a number from 0 to 1")
    seconds: Seconds = 0

    def checked(self, limits: Limits, folder: Path = Path()) -> Solve:
        if self.game not in GAMES:
            raise unknown("game", self.game, GAMES)
        takers = {
            "defendant": [name for name, game in GAMES.items() if game.known_defendant],
            "gap": [name for name, game in GAMES.items() if game.mixed],
        }
        for key, games in takers.items():
            if key in self.model_fields_set and self.game not in games:
                named = " or ".join(map(repr, games))
                raise InputError(f"Only the game {named} takes a {key}. Leave it out.")
        return Solve(
            self.game,
            honest(self.defendant or "uniform", folder, limits),
            check_effort(self.effort),
            int(self.budget) or None,
            self.gap,
            self.seconds or None,
            limits=limits,
        )


class BatchSettings(_Settings):
    """After `checked`, the players are `Spec`s and the solver jobs are `Solve`s."""

    name: str = Field("python", pattern=r"\S", description="text in quotes")
    words: Any = defaults.LIST
    secrets: Any = None
    lengths: Any = None
    lives: Any = defaults.LIVES
    strategies: Any = list(STRATEGIES.entries)
    defendants: Any = list(DEFENDANTS.entries)
    seed: int = Field(defaults.SEED, ge=0, lt=2**63, description="a whole number from 0 up")
    samples: int = Field(
        defaults.SAMPLES,
        ge=2,
        le=MAX_SAMPLES,
        description=f"a whole number from 2 to {MAX_SAMPLES}",
    )
    effort: str | None = Field(None, description="quick, standard or full")
    seconds: Seconds = defaults.PLAYER_SECONDS
    solve: list[Any] = Field([], description="[[solve]] tables, each with a game")

    @property
    def limits(self) -> Limits:
        return Limits(self.seconds)

    def batch(self, words: list[str], secrets: str | None) -> Batch:
        """Once its lists are stored, under these names."""
        keys: dict[str, Any] = dict(self, words=words, secrets=secrets, limits=self.limits)
        del keys["seconds"]
        return Batch(**keys)

    def checked(self, folder: Path = Path(), in_file: bool = False) -> Self:
        """With players' files relative to `folder`."""
        readers: dict[str, Callable[[Any], object]] = {
            "lengths": _lengths,
            "effort": lambda value: check_effort(value) if value else None,
            "lives": parse_lives,
            "strategies": lambda value: _players(STRATEGIES, value, folder, self.limits),
            "defendants": lambda value: _players(DEFENDANTS, value, folder, self.limits),
            "solve": lambda tables: [_solve(table, folder, self.limits) for table in tables],
        }
        values = {}
        for key, read in readers.items():
            try:
                values[key] = read(getattr(self, key))
            except InputError as error:
                if in_file:
                    raise InputError(f"key {key!r}: {error}") from error
                raise
        return self.model_copy(update=values)


def batch_settings(path: Path | None, keywords: Mapping[str, object]) -> BatchSettings:
    """A keyword overrides the file's key of its name."""
    given = {key: value for key, value in keywords.items() if value is not None}
    stated = _read_file(path, given) if path else {}
    return BatchSettings.of(stated | given).checked()


def _read_file(path: Path, given: Mapping[str, object]) -> dict[str, object]:
    """Files that it names are relative to its own folder."""
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise InputError(f"Cannot read '{path}': {error.strerror}. Check the path.") from error
    except ValueError as error:
        raise InputError(f"'{path}' is not TOML in UTF-8: {error}. Correct it.") from error
    seconds = {key: value for key, value in given.items() if key == "seconds"}
    try:
        settings = BatchSettings.of({"name": path.stem} | table | seconds)
        values = dict(settings.checked(path.parent, in_file=True))
        values["words"] = [_beside(path, name) for name in _some(settings.words, "word list")]
        values["secrets"] = settings.secrets and _beside(path, settings.secrets)
    except InputError as error:
        raise InputError(f"In '{path}': {error}") from error
    return values


def _beside(batch: Path, name: object) -> ListName:
    if not isinstance(name, str) or not name.strip():
        raise InputError(f"{name!r} is not the name of a list. Give text in quotes.")
    file = batch.parent / name
    return ListName(file if file.is_file() else name)


def _lengths(value: object) -> object:
    if value is not None:
        parse_ranges(value, "lengths")
    return value


def _solve(table: object, folder: Path, limits: Limits) -> Solve:
    if isinstance(table, Solve):
        return table
    if not isinstance(table, dict):
        raise InputError(f"Write [[solve]] tables, each with a game: {', '.join(GAMES)}.")
    return SolveSettings.of(table).checked(limits, folder)


def _players(side: Side[Any], value: object, folder: Path, limits: Limits) -> list[Spec]:
    """Names, or tables such as `{name = "frequency", prior = ["uniform", "common"]}`."""
    players: list[object] = []
    for item in _many(value):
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


def _many(value: Any) -> list[Any]:
    is_several = isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) > 0
    return list(value) if is_several else [value]


def _some(value: object, what: str) -> list[Any]:
    items = _many(value)
    if not items:
        raise InputError(f"Give at least one {what}.")
    return items
