"""The names in a download from Canvas, such as `khantia_LATE_10119_5550191_utils-1.py`."""

import re
from pathlib import Path
from typing import NamedTuple

_NAME = re.compile(
    r"(?P<student>.+?)_(?i:late_)?(?P<user>\d{3,})_(?P<number>\d{4,})_(?P<name>.+)", re.DOTALL
)
_VERSION = re.compile(r"-\d+(?=\.[^.]+$)")  # Canvas adds it to a name that was uploaded before.


class Upload(NamedTuple):
    number: int  # A later upload has a higher one.
    student: str
    user: str
    name: str
    path: Path

    @property
    def own_name(self) -> str:
        return _VERSION.sub("", self.name)


def as_upload(path: Path) -> Upload | None:
    found = _NAME.fullmatch(path.name)
    if not found or not path.is_file():
        return None
    return Upload(int(found["number"]), found["student"], found["user"], found["name"], path)


def own_files(path: Path) -> dict[str, Path]:
    """If this is an upload, the latest version of each of its student's files, by its own name."""
    upload = as_upload(path)
    if upload is None:
        return {}
    beside = filter(None, map(as_upload, path.parent.iterdir()))
    uploads = sorted(other for other in beside if other.user == upload.user)
    # A data file may really be called `words-5.txt`.
    data = {other.name: other.path for other in uploads if other.path.suffix.lower() != ".py"}
    return data | {other.own_name: other.path for other in uploads}
