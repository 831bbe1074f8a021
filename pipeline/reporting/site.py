from pathlib import Path

from pipeline.progress import Progress
from pipeline.store.database import Database


def render_reports(
    database: Database, wordlist: str, lives: int, seed: int, progress: Progress
) -> Path:
    raise NotImplementedError


def prune_reports(database: Database) -> None:
    pass
