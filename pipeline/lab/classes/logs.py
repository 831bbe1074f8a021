"""A class's name, and where its students' prints are kept."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from pipeline.lab.workspace import Workspace

_PREFIX = "graded "


def class_name(workspace: Workspace, folder: Path) -> str:
    """By its path from beside the workspace, so that two folders called `class` stay apart."""
    folder = folder.resolve()
    try:
        way = os.path.relpath(folder, workspace.path.resolve().parent)
    except ValueError:  # On Windows, it may be on another drive.
        way = str(folder).replace(":", "")
    return _PREFIX + (folder.name if way == "." else Path(way).as_posix())


def logs_folder(workspace: Workspace, name: str) -> Path:
    return workspace.path / "logs" / name.removeprefix(_PREFIX).replace("..", "_")


def remove_logs(workspace: Workspace, name: str, other_classes: list[str]) -> None:
    """The logs of another class may lie in a folder inside this one's, and those stay."""
    folder = logs_folder(workspace, name)
    others = [logs_folder(workspace, other) for other in other_classes]
    for path in folder.glob("*"):
        if path.is_file():
            path.unlink()
        elif not any(other.is_relative_to(path) for other in others):
            shutil.rmtree(path)
    with suppress(OSError):
        os.removedirs(folder)
