"""What every job works with."""

import signal
import sys
from pathlib import Path

from pipeline.progress import Progress
from pipeline.store.database import Database
from pipeline.store.outbox import Outbox


class Workspace:
    """Opening one stores any finished work that an earlier command had to leave waiting."""

    def __init__(self, path: Path, progress: Progress) -> None:
        if sys.platform != "win32":
            # Importing polars makes waits resume after Ctrl-C, so Python would never see it.
            signal.siginterrupt(signal.SIGINT, True)
        self.database = Database(path)
        self.progress = progress
        self.outbox = Outbox(self.database, progress.tell)
        self.database.refresh_definitions()
        self.outbox.flush()
