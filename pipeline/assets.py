"""Where the product's own files are, in a checkout or a wheel, and checksums of them."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).parent
_IMPORT = re.compile(r"^ *from (pipeline\.[\w.]+) import (\([^)]*|.*)", re.MULTILINE)


def asset(*parts: str) -> Path:
    """A path under `queries/`, `reports/` or `data/`."""
    packaged = PACKAGE / "_assets"
    return (packaged if packaged.is_dir() else PACKAGE.parent).joinpath(*parts)


def cache_folder() -> Path:
    """The user's cache for what can be made again: compiled kernels and Quarto."""
    return user_cache_path("hangman-lab")


@cache
def product_version() -> str:
    from importlib.metadata import version

    return version("hangman-lab")


def digest(*parts: object) -> str:
    """A short checksum of bytes, and of anything with a stable `repr`."""
    checksum = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else repr(part).encode()
        checksum.update(len(data).to_bytes(8) + data)
    return checksum.hexdigest()[:16]


def files_digest(paths: Iterable[Path]) -> str:
    return digest(*(path.read_bytes() for path in sorted(paths)))


@cache
def code_digest(*modules: str) -> str:
    """A checksum of the source of some of the package's modules, and of all that they import."""
    found, waiting = set[str](), list(modules)
    while waiting:
        if (name := waiting.pop()) not in found and _source(name):
            found.add(name)
            for module, names in _IMPORT.findall(_source(name)):
                waiting += [module, *(f"{module}.{part}" for part in re.findall(r"\w+", names))]
    return digest(*map(_source, sorted(found)))


@cache
def _source(module: str) -> str:
    """Empty if there is no such module."""
    path = PACKAGE.joinpath(*module.split(".")[1:])
    path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    return path.read_text("utf-8") if path.is_file() else ""
