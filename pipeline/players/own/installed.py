"""Telling users' files from those of Python, its packages and this product."""

import site
import sys
import sysconfig
from functools import cache
from pathlib import Path

from pipeline.assets import PACKAGE

# Found at once: finding them opens a file, which the hook that hears of open files must not do.
_INSTALLED_FOLDERS = [
    PACKAGE,
    *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "scripts")),
    *site.getsitepackages(),
    site.getusersitepackages(),
]


@cache
def is_installed(file: str) -> bool:
    path = Path(file)
    if "site-packages" in path.parts:
        return True
    return any(path.is_relative_to(folder) for folder in _INSTALLED_FOLDERS)


def is_users_module(name: object) -> bool:
    """A module that is not loaded came with a copied function, and so is the user's."""
    module = sys.modules.get(str(name))
    if module is None or name == "__main__":
        return True
    file = getattr(module, "__dict__", {}).get("__file__")
    return isinstance(file, str) and file.endswith(".py") and not is_installed(file)
