"""A user's code as a value that any worker can run, with a checksum of what it does."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pipeline.assets import digest
from pipeline.code_digest import read_module
from pipeline.errors import InputError
from pipeline.players.own.local_imports import find_local_imports

IN_MEMORY = "<python>"  # In place of a file's name, for a function that was given as an object.


@dataclass(frozen=True)
class OwnCode:
    label: str  # The file as the user wrote it.
    checksum: str  # Python's comments and layout make no difference to it.
    path: Path | None = None
    source: bytes = field(default=b"", repr=False)
    local_imports: Mapping[str, bytes] = field(default_factory=dict, hash=False, repr=False)
    pickled: bytes = field(default=b"", repr=False, compare=False)  # A function in memory.

    @property
    def origin(self) -> str:
        """Where it can be looked at again: its file's path, or a function's checksum."""
        return str(self.path) if self.path else f"{IN_MEMORY}{self.checksum}"

    @property
    def text_checksum(self) -> str:
        """Of its files as they are written, comments and all."""
        return digest(self.source, sorted(self.local_imports.items()))

    @property
    def sources(self) -> list[bytes]:
        return [self.source, *self.local_imports.values()]

    @property
    def may_use_numpy(self) -> bool:
        """Whether it imports an installed package."""
        local = {name.split("/")[0].removesuffix(".py") for name in self.local_imports}
        imported = {name for source in self.sources for name in read_module(source).imports}
        packages = {name.split(".")[0] for name in imported} - local - sys.stdlib_module_names
        return bool(self.pickled or packages)


def read_code(path: Path, label: str | None = None) -> OwnCode:
    """A rule's file, or a Python file with the files beside it that it imports."""
    try:
        source = path.read_bytes()
        if path.suffix.lower() == ".sql":
            return OwnCode(label or path.as_posix(), digest(source), path.absolute(), source)
        imports = find_local_imports(path, source)
    except OSError as error:
        raise InputError(f"Cannot read '{path}': {error.strerror}. Check the path.") from error
    imported = sorted((name, read_module(text).digest) for name, text in imports.items())
    checksum = digest(read_module(source).digest, imported)
    return OwnCode(label or path.as_posix(), checksum, path.absolute(), source, imports)


def name_tag(origin: str) -> str:
    """What sets a player apart from another of the same name."""
    return f"#{digest(origin)[:6]}"


def code_at(origin: str) -> OwnCode | None:
    """A stored player's code as it is now, or as it was last given. None if its file is gone."""
    if origin.startswith(IN_MEMORY):
        checksum = origin.removeprefix(IN_MEMORY)
        return OwnCode(IN_MEMORY, checksum, source=checksum.encode())
    try:
        return read_code(Path(origin))
    except InputError:
        return None
