"""The files beside a player's that it imports. They travel with it, and edits to them count."""

import ast
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.abc import SourceLoader
from importlib.machinery import ModuleSpec
from importlib.util import resolve_name, spec_from_loader
from pathlib import Path
from types import ModuleType


def imported_beside(path: Path, source: bytes) -> dict[str, bytes]:
    """Their source, by their paths from the player's folder."""
    found, waiting = dict[str, bytes](), list(_imports(source, ""))
    while waiting:
        name = waiting.pop()
        if name.split(".")[0] in {*sys.stdlib_module_names, "pipeline", ""}:
            continue
        for file in _files(name):
            if file not in found and (path.parent / file).is_file():
                found[file] = (path.parent / file).read_bytes()
                waiting += _imports(found[file], ".".join(file.split("/")[:-1]))
        waiting.append(name.rpartition(".")[0])
    return found


def _files(module: str) -> list[str]:
    return [module.replace(".", "/") + end for end in ("/__init__.py", ".py")]


def _imports(source: bytes, package: str) -> Iterator[str]:
    with suppress(SyntaxError, ValueError, ImportError):  # Loading it reports these.
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{module}.{alias.name}" for alias in node.names)


class Importer(SourceLoader):
    """Imports those files for one player, so that two players' `helpers.py` stay apart."""

    def __init__(self, folder: Path, files: Mapping[str, bytes]) -> None:
        self.folder, self.files = folder, files
        self.modules: dict[str, ModuleType] = {}
        self._names: set[str] = set()

    @contextmanager
    def active(self) -> Iterator[None]:
        sys.meta_path.insert(0, self)
        sys.modules.update(self.modules)
        try:
            yield
        finally:
            sys.meta_path.remove(self)
            self.modules = {
                name: sys.modules.pop(name) for name in self._names if name in sys.modules
            }

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, module = _files(name)
        is_package = any(
            file.startswith(package.removesuffix("__init__.py")) for file in self.files
        )
        if not is_package and module not in self.files:
            return None
        self._names.add(name)
        return spec_from_loader(name, self, is_package=is_package)

    def get_filename(self, fullname: str) -> str:
        package, module = _files(fullname)
        return str(self.folder / (module if module in self.files else package))

    def get_data(self, path: str) -> bytes:
        return self.files.get(Path(path).relative_to(self.folder).as_posix(), b"")
