"""A process with all that it has started: what they use, and ending them."""

import os
import signal
import sys
import time
from contextlib import suppress

import psutil


def members(root: psutil.Process) -> list[psutil.Process]:
    try:
        return [root, *root.children(recursive=True)]
    except psutil.Error:
        return []


def tree_usage(root: psutil.Process, limit: int) -> tuple[float, int]:
    """Seconds of a core, and bytes. Those that copies share count once if they pass the `limit`."""
    seconds = 0.0
    memory = 0
    processes = members(root)
    for process in processes:
        with suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:4])  # Its own, and its ended children's.
            memory += process.memory_info().rss
    if memory > limit and len(processes) > 1:
        memory = sum(map(_share_of_memory, processes))
    return seconds, memory


def _share_of_memory(process: psutil.Process) -> int:
    try:
        full = process.memory_full_info()
    except psutil.Error:
        return 0
    return getattr(full, "pss", full.uss)


def end_tree(root: psutil.Process) -> None:
    """The root goes last, since it may be the caller."""
    for process in members(root)[1:]:
        with suppress(psutil.Error):
            process.kill()
    if sys.platform != "win32":  # A process whose parent has ended is still in the root's group.
        with suppress(OSError):
            os.killpg(root.pid, signal.SIGKILL)
    with suppress(psutil.Error):
        root.kill()


def wait_for_end(pid: int) -> None:
    """By its number and not as our parent, which on Windows is only a launcher."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
