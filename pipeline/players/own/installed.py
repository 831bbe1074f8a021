"""Telling users' files from those of Python, its packages, this product and the system."""

import os
import site
import sys
import sysconfig
from pathlib import Path

import pipeline

# Found at once: finding them opens a file, which the hook that hears of open files must not do.
_FOLDERS = [
    *pipeline.__path__,
    *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "scripts")),
    *site.getsitepackages(),
    site.getusersitepackages(),
    *("/dev", "/proc", "/sys"),
]
_BEGINNINGS = tuple(folder + os.sep for folder in _FOLDERS)


def is_installed(file: str) -> bool:
    return file.startswith(_BEGINNINGS) or "site-packages" in Path(file).parts


def is_users_module(name: object) -> bool:
    """A module that is not loaded came with a copied function, and so is the user's."""
    module = sys.modules.get(str(name))
    if module is None or name == "__main__":
        return True
    file = getattr(module, "__dict__", {}).get("__file__")
    return isinstance(file, str) and file.endswith(".py") and not is_installed(file)
