"""How a player is named: `frequency`, `frequency:prior=common`, `mine.py:bold:risk=0.5`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from pipeline.assets import digest
from pipeline.errors import InputError
from pipeline.players.beside import imported_beside

_SPEC = re.compile(
    r"(?:(?P<file>.+?\.(?i:py)):)?(?P<name>[^:=]+)(?::(?P<parameters>.*))?", re.DOTALL
)
HELD = "<python>"  # In place of a file, for a function that was given as an object.
EXPECTING = "expected-win:prior="

Player = str | Callable[..., object]


@dataclass(frozen=True)
class Spec:
    """A player's name and parameters. A user's own carries its source, so any worker can run it."""

    name: str
    parameters: Mapping[str, str] = field(default_factory=dict, hash=False)
    file: str | None = None  # As the user wrote it.
    path: Path | None = None
    source: bytes = field(default=b"", repr=False)
    beside: Mapping[str, bytes] = field(default_factory=dict, hash=False, repr=False)
    pickled: bytes = field(default=b"", repr=False)  # A function that was given as an object.
    expects: "Spec | None" = None  # The defendant that `expected-win` is made for.

    @property
    def origin(self) -> str:
        """What `reread` needs: its file's path, or a function's checksum."""
        return str(self.path) if self.path else f"{HELD}{self.source.decode()}"

    @cached_property
    def checksum(self) -> str:
        return digest(self.source, sorted(self.beside.items()))

    @property
    def call(self) -> str:
        """Its name without its file, so that a copy of the file rolls the same dice."""
        return str(replace(self, file=None))

    @property
    def prior(self) -> str:
        """The defendant that a built-in strategy expects."""
        return "uniform" if self.file else self.parameters.get("prior", "uniform")

    def __str__(self) -> str:
        parameters = ",".join(f"{key}={value}" for key, value in sorted(self.parameters.items()))
        return ":".join(part for part in (self.file, self.name, parameters) if part)


def parse_spec(text: str, path: Path | None = None, folder: Path = Path()) -> Spec:
    """Read a player's name. Its file is at `path` if that is given, else relative to `folder`."""
    if text.strip().startswith(EXPECTING):  # The rest is a player's name too.
        return Spec("expected-win", {"prior": text.strip().removeprefix(EXPECTING)})
    found = _SPEC.fullmatch(text.strip())
    if not found or found["name"].endswith(".py"):
        raise InputError(
            f"Cannot read the player {text!r}. Write NAME, NAME:KEY=VALUE or FILE.py:FUNCTION."
        )
    parameters = {}
    for item in filter(None, re.split("[,:]", found["parameters"] or "")):
        key, equals, value = item.partition("=")
        if not equals:
            raise InputError(f"In {text!r}, write the parameter {item!r} as KEY=VALUE.")
        if key.strip() in parameters:
            raise InputError(
                f"{text!r} gives {key.strip()!r} twice. Name the player once for each."
            )
        parameters[key.strip()] = value.strip()
    if not found["file"]:
        return Spec(found["name"], parameters)
    path = path or (folder / Path(found["file"]).expanduser()).absolute()
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(
            f"Cannot read the player file '{path}': {error.strerror}. Check the path."
        ) from error
    return Spec(
        found["name"],
        parameters,
        Path(found["file"]).as_posix(),
        path,
        source,
        imported_beside(path, source),
    )


def reread(name: str, origin: str | None) -> Spec | None:
    """A stored player as it is now, or as it was last given. None if its file is gone."""
    if origin and origin.startswith(HELD):
        return Spec(name, file=HELD, source=origin.removeprefix(HELD).encode())
    try:
        return parse_spec(name, Path(origin) if origin else None)
    except InputError:
        return None
