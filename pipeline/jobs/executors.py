"""Where jobs run: here, in local processes, or on a Dask cluster."""

import logging
import signal
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from pipeline.assets import code_digest
from pipeline.errors import HangmanError, InputError

Job = TypeVar("Job")
Result = TypeVar("Result")

_IN_FLIGHT = 64


def cores() -> int:
    import loky

    return int(loky.cpu_count())


def run_jobs(
    function: Callable[[Job], Result], jobs: Sequence[Job], workers: int, scheduler: str | None
) -> Iterator[tuple[Job, Result]]:
    """Each job with its result, as it finishes."""
    if not jobs or (scheduler is None and min(workers, len(jobs)) == 1):
        yield from ((job, function(job)) for job in jobs)
        return
    waiting, running = iter(jobs), dict[Future[Result], Job]()
    with _cluster(scheduler) if scheduler else _processes(min(workers, len(jobs))) as executor:
        while True:
            for job in islice(waiting, max(_IN_FLIGHT, 2 * workers) - len(running)):
                running[executor.submit(_run, function, job, code_digest(function.__module__))] = (
                    job
                )
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()


def _run(function: Callable[[Job], Result], job: Job, code: str) -> Result:
    if code != code_digest(function.__module__):
        raise HangmanError("A worker has another version of hangman. Install the same everywhere.")
    return function(job)


@contextmanager
def _processes(workers: int) -> Iterator[Executor]:
    """Workers ignore Ctrl-C, which is the parent's to handle, and leave soon if it dies."""
    import loky

    executor = loky.ProcessPoolExecutor(
        workers, timeout=10, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "A worker stopped")
            yield executor
    except BrokenExecutor as error:
        raise HangmanError(
            "A worker process died, perhaps for lack of memory. Finished work is stored: "
            "run the command again, with --workers 1 if it happens twice."
        ) from error
    finally:
        executor.shutdown(kill_workers=True)


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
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
            yield client.get_executor(pure=False)
    except HangmanError:
        raise
    except Exception as error:
        raise HangmanError(
            f"The cluster failed ({type(error).__name__}: {str(error).partition(chr(10))[0]}). "
            "Finished work is stored. Check that its workers are up and have hangman installed, "
            "then run the command again."
        ) from error
