"""The files beside a player's that it imports. They travel with it, and edits to them count."""

import sys
from collections.abc import Mapping
from importlib.abc import SourceLoader
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_loader
from pathlib import Path

from pipeline.code_digest import read_module


def find_local_imports(path: Path, source: bytes) -> dict[str, bytes]:
    """Their source, by their paths from the player's folder."""
    found: dict[str, bytes] = {}
    waiting = read_module(source).imports
    while waiting:
        name = waiting.pop()
        top = name.split(".")[0]
        if top in sys.stdlib_module_names or top == "pipeline":
            continue
        for file in _files(name):
            if file not in found and (path.parent / file).is_file():
                found[file] = (path.parent / file).read_bytes()
                package = ".".join(file.split("/")[:-1])
                waiting += read_module(found[file], package).imports
    return found


def _files(module: str) -> tuple[str, str]:
    """Where a module would be as a package, and as a single file."""
    stem = module.replace(".", "/")
    return f"{stem}/__init__.py", f"{stem}.py"


class LocalImporter(SourceLoader):
    """Imports those files as they were read, on a machine that need not have them."""

    def __init__(self, folder: Path, files: Mapping[str, bytes]) -> None:
        self.folder = folder
        self.files = files

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, module = _files(name)
        inside = package.removesuffix("__init__.py")
        is_package = any(file.startswith(inside) for file in self.files)
        if not is_package and module not in self.files:
            return None
        return spec_from_loader(name, self, is_package=is_package)

    def get_filename(self, fullname: str) -> str:
        package, module = _files(fullname)
        return str(self.folder / (module if module in self.files else package))

    def get_data(self, path: str) -> bytes:
        return self.files.get(Path(path).relative_to(self.folder).as_posix(), b"")
