"""How a player is named: `frequency`, `frequency:prior=common`, `rule.sql`, `mine.py:bold`."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pipeline.errors import InputError
from pipeline.players.own.code import OwnCode, read_code

_SPEC = re.compile(
    r"(?:(?P<file>.+?\.(?i:py)):)?(?P<name>[^:=]+)(?::(?P<parameters>.*))?", re.DOTALL
)
_RULE = re.compile(r"(?P<file>.+?\.(?i:sql))(?P<name>)(?::(?P<parameters>.*))?", re.DOTALL)
_WITH_PRIOR = re.compile(
    r"(?P<name>[\w-]+):prior=(?P<prior>.*(?:\.(?i:py)|<python>):.*)", re.DOTALL
)

PlayerName = str | Path | Callable[..., object]
Players = PlayerName | Sequence[PlayerName]


@dataclass(frozen=True)
class Spec:
    """A player's name and parameters. A user's own carries its code, so any worker can run it."""

    name: str  # Empty for a rule in SQL, which its file names.
    parameters: Mapping[str, str] = field(default_factory=dict, hash=False)
    own: OwnCode | None = None
    expects: "Spec | None" = None  # The defendant that a solver's strategy is made for.
    adapter: OwnCode | None = None  # Makes a function of the player's module, in a course's way.
    repeats_miss: bool = False  # Whether a repeated letter costs a life, rather than being a fault.
    tag: str = ""  # Sets it apart from another function of the same name.

    @property
    def is_rule(self) -> bool:
        return self.own is not None and self.own.label.lower().endswith(".sql")

    @property
    def call(self) -> str:
        """Its name without its file, so that a copy of the file rolls the same dice."""
        parameters = ",".join(f"{key}={value}" for key, value in sorted(self.parameters.items()))
        return ":".join(filter(None, [self.name, parameters]))

    @property
    def prior(self) -> str:
        """The defendant that a built-in strategy or a rule expects."""
        is_function = self.own and not self.is_rule
        return "uniform" if is_function else self.parameters.get("prior", "uniform")

    @property
    def is_unlisted(self) -> bool:
        """Whether it is a built-in strategy that takes the secret not to be in the list."""
        return not self.own and self.parameters.get("unlisted") == "true"

    def __str__(self) -> str:
        text = ":".join(filter(None, [self.own.label, self.call])) if self.own else self.call
        if self.adapter:
            text += f":adapter={self.adapter.label}"
        if self.repeats_miss:
            text += ":repeats=miss"
        return text + self.tag


def parse_spec(text: str, folder: Path = Path()) -> Spec:
    """Read a player's name. Its file is relative to `folder`."""
    text = text.strip()
    if found := _WITH_PRIOR.fullmatch(text):  # The prior is a user's player, with its own colons.
        return Spec(found["name"], {"prior": found["prior"]})
    found = _SPEC.fullmatch(text)
    if not (found and found["file"]):
        found = _RULE.fullmatch(text) or found
    if not found or found["name"].endswith(".py"):
        raise InputError(
            f"Cannot read the player {text!r}. "
            "Write NAME, NAME:KEY=VALUE, FILE.sql or FILE.py:FUNCTION."
        )
    parameters = _parameters(text, found["parameters"] or "")
    if not found["file"]:
        return Spec(found["name"], parameters)
    file = Path(found["file"])
    return Spec(found["name"], parameters, read_code(folder / file.expanduser(), file.as_posix()))


def _parameters(player: str, text: str) -> dict[str, str]:
    parameters = {}
    for item in filter(None, re.split("[,:]", text)):
        key, equals, value = (part.strip() for part in item.partition("="))
        if not equals:
            raise InputError(f"In {player!r}, write the parameter {item!r} as KEY=VALUE.")
        if key in parameters:
            raise InputError(f"{player!r} gives {key!r} twice. Name the player once for each.")
        parameters[key] = value
    return parameters


def several(value: Any) -> list[Any]:
    is_several = isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) > 0
    return list(value) if is_several else [value]
