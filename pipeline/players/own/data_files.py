"""The data files that a player reads. A change to one of them is a change to the player."""

import ast
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from pipeline.assets import digest
from pipeline.players.own.code import OwnCode
from pipeline.players.own.installed import is_installed

ABSENT = "absent"
WRITTEN = "written"  # In place of the checksum of a file that is the player's own output.
_LARGE = 16 * 2**20  # Bytes. A larger file is known by its size and date, which is quick.
_FILE_NAME = re.compile(r"[\w./ -]{1,200}\.[A-Za-z]\w{0,9}")
_NO_DATA = ("/dev/", "/proc/", "/sys/")


def data_checksum(path: str) -> str:
    try:
        about = Path(path).stat()
        if about.st_size > _LARGE or not Path(path).is_file():
            return digest(about.st_size, about.st_mtime_ns)
        return digest(Path(path).read_bytes())
    except (OSError, ValueError):
        return ABSENT


class FileWatcher:
    """Notes each file that this process opens to read, as it is when it is first opened."""

    def __init__(self) -> None:
        self._seen: set[str] = set()
        self._new: dict[str, str] = {}
        sys.addaudithook(self._hear)

    def note_named_in(self, code: OwnCode) -> None:
        """Compiled libraries open files unseen, so a file that the code names counts as read."""
        for source in code.sources:
            with suppress(SyntaxError, ValueError):
                for node in ast.walk(ast.parse(source)):
                    match node:
                        case ast.Constant(str(text)) if _FILE_NAME.fullmatch(text):
                            self._note(text)

    def take(self) -> dict[str, str]:
        """The checksum of each file that was read since the last call, by its path."""
        new, self._new = self._new, {}
        return new

    def _hear(self, event: str, arguments: tuple[object, ...]) -> None:
        match event, arguments:
            case "open", (str() | bytes() | Path() as path, _, int(flags)):
                file = str(Path(os.fsdecode(path)).absolute())
                if not flags & (os.O_WRONLY | os.O_CREAT):
                    self._note(file)
                elif file in self._seen and not is_installed(file):
                    self._new[file] = WRITTEN

    def _note(self, name: str) -> None:
        path = str(Path(name).absolute())
        if path in self._seen:
            return
        self._seen.add(path)
        if not (is_installed(path) or path.startswith(_NO_DATA) or path.endswith(".pyc")):
            self._new[path] = data_checksum(path)
