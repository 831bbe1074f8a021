"""Where jobs run: here, in local processes, or on a Dask cluster."""

import gc
import logging
import os
import signal
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Future,
    InvalidStateError,
    wait,
)
from contextlib import contextmanager, suppress
from multiprocessing.pool import ThreadPool
from threading import Thread
from typing import Any, Generic, TypeVar

from pipeline.code_digest import code_digest
from pipeline.errors import HangmanError, InputError
from pipeline.players.own.process_tree import wait_for_end

Job = TypeVar("Job")
Result = TypeVar("Result")

Submit = Callable[..., Future[Any]]

_IN_FLIGHT = 64  # Jobs that are handed over before their turn, so that no worker waits for one.
_IDLE = 120  # Seconds after which an idle worker ends. Starting another takes two.
_NO_WORKERS = 15  # Seconds that a cluster may be without workers, as when they restart.


def cores() -> int:
    import loky

    return int(loky.cpu_count())


class Jobs(Generic[Job, Result]):
    """Jobs that start `most` at a time. `finish` gets each result, in the caller's thread."""

    def __init__(
        self,
        start: Callable[[Job], Future[Result]],
        finish: Callable[[Job, Result], None],
        most: int,
    ) -> None:
        self.waiting = deque[Job]()
        self.running: dict[Future[Result], Job] = {}
        self._start = start
        self._finish = finish
        self._most = most

    def __bool__(self) -> bool:
        return bool(self.waiting or self.running)

    def start(self, most: int) -> None:
        while self.waiting and len(self.running) < most:
            job = self.waiting.popleft()
            self.running[self._start(job)] = job

    def collect(self) -> None:
        for future in [future for future in self.running if future.done()]:
            self._finish(self.running.pop(future), future.result())

    def complete(self, meanwhile: "Jobs[Any, Any] | None" = None) -> None:
        """Run all. `meanwhile` gets one of their places, and any that are idle."""
        most = self._most
        while self:
            left_to_others = 0
            if meanwhile and most > 1:
                left_to_others = max(len(meanwhile.running), 1)
            self.start(most - left_to_others)
            if meanwhile:
                meanwhile.start(most - len(self.running))
            others = meanwhile.running if meanwhile else {}
            wait([*self.running, *others], return_when=FIRST_COMPLETED)
            self.collect()
            if meanwhile:
                meanwhile.collect()


@contextmanager
def jobs_of(
    function: Callable[[Job], Result],
    finish: Callable[[Job, Result], None],
    workers: int,
    scheduler: str | None = None,
) -> Iterator[Jobs[Job, Result]]:
    """A place to run jobs: a cluster, or processes, or for one worker a thread."""
    code = code_digest(function.__module__)
    in_flight = max(_IN_FLIGHT, 2 * workers)
    local = processes(workers) if workers > 1 else threads(1)
    with _cluster(scheduler) if scheduler else local as submit:
        yield Jobs(lambda job: submit(_run, function, job, code), finish, in_flight)


def run_jobs(
    function: Callable[[Job], Result],
    jobs: Sequence[Job],
    finish: Callable[[Job, Result], None],
    workers: int,
    scheduler: str | None = None,
) -> None:
    with jobs_of(function, finish, min(workers, len(jobs)), scheduler) as place:
        place.waiting.extend(jobs)
        place.complete()


def _run(function: Callable[[Job], Result], job: Job, code: str) -> Result:
    if code != code_digest(function.__module__):
        raise HangmanError("A worker has another version of hangman. Install the same everywhere.")
    return function(job)


@contextmanager
def threads(workers: int) -> Iterator[Submit]:
    """Nothing waits for these threads, so Ctrl-C is heard even while one is in a kernel."""
    pool = ThreadPool(workers)
    futures: list[Future[Any]] = []

    def work(future: Future[Any], function: Callable[..., Any], *arguments: object) -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(function(*arguments))
            except BaseException as error:
                future.set_exception(error)

    def submit(*call: Any) -> Future[Any]:
        future = Future[Any]()
        pool.apply_async(work, (future, *call))
        futures[:] = [f for f in futures if not f.done()] + [future]
        return future

    try:
        yield submit
    finally:
        for future in futures:
            future.cancel()
        pool.close()


def _start_worker(parent: int) -> None:
    """Ctrl-C is the parent's to handle. If the parent dies, so does the worker."""

    def watch() -> None:
        wait_for_end(parent)
        os._exit(1)

    gc.set_threshold(100_000)  # Or collecting is much of the time that importing numba takes.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


@contextmanager
def processes(workers: int, idle: float = _IDLE) -> Iterator[Submit]:
    import loky

    executor = loky.ProcessPoolExecutor(
        workers, timeout=idle, initializer=_start_worker, initargs=(os.getpid(),)
    )
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "A worker stopped")
            yield executor.submit
    except BrokenExecutor as error:
        raise HangmanError(
            "A worker process died, perhaps for lack of memory. Finished work is stored: "
            "run the command again, with --workers 1 if it happens twice."
        ) from error
    finally:
        executor.shutdown(kill_workers=True)


@contextmanager
def _cluster(address: str) -> Iterator[Submit]:
    try:
        import distributed
    except ImportError as error:
        raise InputError(
            "--scheduler needs Dask. Install the extra: `uv sync --extra cluster`."
        ) from error
    logging.getLogger("distributed").setLevel(logging.ERROR)
    try:
        client = distributed.Client(address, timeout=5, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address!r}. Start `dask scheduler`, and give the "
            "address that it prints."
        ) from error
    try:
        with client, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            client.wait_for_workers(1, timeout=30)
            executor = client.get_executor(pure=False)
            futures: list[Future[Any]] = []
            Thread(target=_watch_cluster, args=(client, futures), daemon=True).start()

            def submit(*call: Any) -> Future[Any]:
                futures[:] = [f for f in futures if not f.done()] + [executor.submit(*call)]
                return futures[-1]

            yield submit
    except HangmanError:
        raise
    except Exception as error:
        raise HangmanError(
            f"The cluster failed ({type(error).__name__}: {str(error).partition(chr(10))[0]}). "
            "Finished work is stored. Check that its workers are up and have hangman installed, "
            "then run the command again."
        ) from error


def _watch_cluster(client: Any, futures: list[Future[Any]]) -> None:
    """A scheduler with no workers would wait for ever."""
    with suppress(Exception):  # It ends this way too when the client closes.
        while True:
            time.sleep(1)
            if not client.nthreads():
                client.wait_for_workers(1, timeout=_NO_WORKERS)
    for future in list(futures):
        with suppress(InvalidStateError):
            future.set_exception(ConnectionError("no worker is left"))
