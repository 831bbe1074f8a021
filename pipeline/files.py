"""Writing a file so that a kill or a full disk leaves the old one, or the new one, whole."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

DRAFTS = ".new-????????"


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A path to write instead. If the block ends well, it takes the place and mode of `path`."""
    target = path.resolve()
    with TemporaryDirectory(prefix=".new-", dir=target.parent) as folder:
        yield (draft := Path(folder, target.name))
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def remove_drafts(folder: Path) -> None:
    """Clear away what a kill left. Call it only with the lock that the folder's writers hold."""
    for draft in folder.glob(DRAFTS):
        shutil.rmtree(draft, ignore_errors=True)
