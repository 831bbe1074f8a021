"""Where jobs run: here, in local processes, or on a Dask cluster."""

import logging
import os
import signal
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Future,
    InvalidStateError,
    wait,
)
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import islice
from multiprocessing.pool import ThreadPool
from threading import Thread
from typing import Any, TypeVar

from pipeline.code_digest import code_digest
from pipeline.errors import HangmanError, InputError
from pipeline.players.own.process_tree import wait_for_end

Job = TypeVar("Job")
Result = TypeVar("Result")

Submit = Callable[..., Future[Any]]

_IN_FLIGHT = 64
_NO_WORKERS = 15  # Seconds that a cluster may be without workers, as when they restart.


def cores() -> int:
    import loky

    return int(loky.cpu_count())


def run_jobs(
    function: Callable[[Job], Result],
    jobs: Sequence[Job],
    workers: int,
    scheduler: str | None = None,
) -> Iterator[tuple[Job, Result]]:
    """Each job with its result, as it finishes."""
    workers = max(min(workers, len(jobs)), 1)
    code = code_digest(function.__module__)
    waiting = iter(jobs)
    running: dict[Future[Result], Job] = {}
    with _place(workers, scheduler) as submit:
        while True:
            for job in islice(waiting, max(_IN_FLIGHT, 2 * workers) - len(running)):
                running[submit(_run, function, job, code)] = job
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()


def _place(workers: int, scheduler: str | None) -> AbstractContextManager[Submit]:
    if scheduler:
        return _cluster(scheduler)
    return _processes(workers) if workers > 1 else threads(1)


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

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()


@contextmanager
def _processes(workers: int) -> Iterator[Submit]:
    import loky

    executor = loky.ProcessPoolExecutor(
        workers, timeout=10, initializer=_start_worker, initargs=(os.getpid(),)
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
