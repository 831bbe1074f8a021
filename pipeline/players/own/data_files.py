"""The files that a player uses, modules and data alike. A change to one is a change to it."""

import ast
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from pipeline.assets import digest
from pipeline.code_digest import read_module
from pipeline.players.own.canvas import as_upload, own_files
from pipeline.players.own.code import OwnCode, Packed
from pipeline.players.own.installed import is_installed

ABSENT = "absent"
WRITTEN = "written"  # In place of the checksum of a file that is the player's own output.
_LARGE = 16 * 2**20  # Bytes. A larger file is known by its size and date, which is quick.
FILE_NAME = re.compile(r"[\w.*/ -]{1,200}\.[A-Za-z]\w{0,9}")


def data_checksum(path: str) -> str:
    try:
        if not Path(path).is_file():
            return ABSENT
        about = Path(path).stat()
        if about.st_size > _LARGE:
            return digest(about.st_size, about.st_mtime_ns)
        content = Path(path).read_bytes()
    except (OSError, ValueError):
        return ABSENT
    return read_module(content).digest if path.endswith(".py") else digest(content)


def pack(path: str | Path) -> Packed:
    return Packed(str(path), data_checksum(str(path)), Path(path).read_bytes())


class PlayerFiles:
    """Where a player finds its files, and the `checksums` of those that it has used, by path."""

    def __init__(self, code: OwnCode, adapter: OwnCode | None) -> None:
        self.checksums: dict[str, str] = {}
        self._folder = code.folder
        self._root = ""  # Of the copies, if it runs among any.
        self._copies: dict[str, Packed] = {}
        self._written: set[str] = set()
        luggage = unpacked_uploads(code) if code.luggage is None else code.luggage
        if luggage is not None:
            self._root = os.path.realpath(mkdtemp(prefix="hangman-"))
            self._folder = self.place(code.folder)
            self._folder.mkdir(parents=True, exist_ok=True)
        for path, packed in (luggage or {}).items():
            copy = self.place(path)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(packed.content)
            self._copies[str(copy)] = packed
        if code.path:
            self._note_named_in(code.source, self._folder)
        if adapter:
            self._note_named_in(adapter.source, adapter.folder)

    def place(self, path: Path) -> Path:
        """Where the player finds a path of the user's."""
        return Path(self._root, *path.parts[1:]) if self._root else path

    def note(self, path: str, is_written: bool = False) -> None:
        """A file counts as it is when it is first opened."""
        packed = self._copies.get(path)
        origin = packed.origin if packed else path.removeprefix(self._root)
        if is_written:
            self._written.add(origin)
        if is_written and origin in self.checksums:
            self.checksums[origin] = WRITTEN
        if origin in self._written or origin in self.checksums or is_installed(path):
            return
        self.checksums[origin] = packed.checksum if packed else data_checksum(path)
        if path.endswith(".py"):
            with suppress(OSError):
                self._note_named_in(Path(path).read_bytes(), Path(path).parent)

    def _note_named_in(self, source: bytes, folder: Path) -> None:
        """Compiled libraries open files unseen, and a module that is absent is never opened."""
        for name in file_names(source):
            if "*" not in name and not name.endswith(".py"):
                self.note(os.path.normpath(self._folder / name))
                self.note(os.path.normpath(folder / name))
        for name in read_module(source).imports:
            module = folder / f"{name}.py"
            if "." not in name and not module.exists():
                self.note(str(module))

    def remove_copies(self) -> None:
        if self._root:
            shutil.rmtree(self._root, ignore_errors=True)


def unpacked_uploads(code: OwnCode) -> dict[Path, Packed] | None:
    """A student's files from Canvas by their own names, and the small ones put there for all."""
    uploads = own_files(code.path) if code.path else {}
    if not uploads:
        return None
    others = [path for path in code.folder.iterdir() if path.is_file() and not as_upload(path)]
    shared = {path: pack(path) for path in others if path.stat().st_size <= _LARGE}
    return shared | {code.folder / name: pack(path) for name, path in uploads.items()}


def file_names(source: bytes) -> Iterator[str]:
    """The strings that look like files' names, with a `*` for each field of an f-string."""
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(source)):
            parts = node.values if isinstance(node, ast.JoinedStr) else [node]
            texts = [part.value if isinstance(part, ast.Constant) else None for part in parts]
            name = "".join(text if isinstance(text, str) else "*" for text in texts)
            if FILE_NAME.fullmatch(name):
                yield re.sub(r"\*+", "*", name)
