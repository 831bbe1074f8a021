"""Where the product's own files are, in a checkout or a wheel, and checksums of them."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).parent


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
