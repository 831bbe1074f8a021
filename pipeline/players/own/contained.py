"""The one way to run a user's code: in a process of its own, within limits."""

import os
import subprocess
import sys
import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from pipeline.errors import HangmanError, InputError, PlayerError
from pipeline.game.board import Board
from pipeline.players.own.allowances import Limits
from pipeline.players.own.data_files import WRITTEN
from pipeline.players.own.messages import Answer, Fault, Question, Reply, Signature, receive, send
from pipeline.players.own.watchdog import Clock, Watchdog
from pipeline.players.spec import Spec

CAN_FORK = hasattr(os, "fork")
_AT_ONCE = 256  # Questions in one request.
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # So that a set of letters has the same order in every run.
    "PYTHONUTF8": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "POLARS_MAX_THREADS": "1",
}
_running: "weakref.WeakSet[OwnProcess]" = weakref.WeakSet()


class OutOfTimeError(HangmanError):
    """The player is sound, but has used up its allowance."""


class OwnProcess:
    """A loaded player. `rolls` and `remembers` are what it has been seen to do so far."""

    def __init__(
        self, spec: Spec, arguments: tuple[int, ...], limits: Limits, words: Sequence[str] = ()
    ) -> None:
        self.spec = spec
        self.rolls = False  # Whether an answer depended on dice.
        self.remembers = False  # Whether an answer may depend on the earlier questions.
        self.data_files: dict[str, str] = {}
        self._limits = limits
        self._allowance_began: Clock | None = None
        self._process = _start(limits)
        self._watchdog = Watchdog(self._process.pid, limits)
        self.close = weakref.finalize(self, _end, self._process, self._watchdog)
        _running.add(self)
        try:
            self.signature: Signature = self._request(["load", spec, arguments, words, CAN_FORK])
        except BaseException:
            self.close()
            raise

    def ask(self, questions: Sequence[tuple[Board, Question]]) -> list[Answer]:
        """Each question comes with the board that a fault would name."""
        answers: list[Answer] = []
        count = _AT_ONCE
        while len(answers) < len(questions):
            self._check_allowance()
            boards, asked = zip(*questions[len(answers) : len(answers) + count], strict=True)
            answered = self._request(["ask", asked], boards)
            count = min(2 * len(answered), _AT_ONCE)
            answers += answered
        return answers

    def seed(self, seed: int) -> None:
        self._request(["seed", seed])

    def watch_memory(self) -> None:
        self.remembers = self.remembers or self._request(["remembered"])

    @contextmanager
    def forgetting(self) -> Iterator[None]:
        """Afterwards, the player is as it was before: it remembers nothing of the block."""
        self._post(["save"])
        try:
            yield
        finally:
            self._post(["restore"])

    @contextmanager
    def allowance(self) -> Iterator[None]:
        """In the block, asking raises OutOfTimeError once the limits' allowance is used up."""
        self._allowance_began = self._watchdog.clock
        try:
            yield
        finally:
            self._allowance_began = None

    @property
    def is_alive(self) -> bool:
        return self.close.alive

    def _check_allowance(self) -> None:
        allowed = self._limits.allowance
        began = self._allowance_began
        if allowed and began and self._watchdog.clock.since(began) > allowed:
            raise OutOfTimeError(f"{self.spec} played too few games in {allowed:g} s.")

    def _post(self, request: list[object]) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # If it has ended, the next reply tells of that.
            send(self._process.stdin.fileno(), request)

    def _request(self, request: list[object], boards: Sequence[Board] = ()) -> Any:
        assert self._process.stdout
        self._watchdog.requests += 1
        try:
            self._post(request)
            reply: Reply = receive(self._process.stdout.fileno())
        except (EOFError, OSError, ValueError):
            reply = Reply(None, self._ending(), False, {})
        except BaseException:  # Ctrl-C leaves a reply unread, so the pipe is of no more use.
            self.close()
            raise
        finally:
            self._watchdog.requests += 1
        self.rolls = self.rolls or reply.rolled
        for path, checksum in reply.data_files.items():
            if path not in self.data_files or checksum == WRITTEN:
                self.data_files[path] = checksum
        if reply.fault:
            raise self._error(reply.fault, boards[reply.fault.question] if boards else None)
        return reply.value

    def _ending(self) -> Fault:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(timeout=1)
        self.close()
        return Fault("ended", f"ended its process, with code {self._process.returncode}")

    def _error(self, fault: Fault, board: Board | None) -> HangmanError:
        where = f"{fault.place} on {board or 'loading'}"
        if verdict := self._watchdog.verdict:
            self.close()
            where = "" if fault.kind == "ended" else where
            message = f"{self.spec} was stopped {verdict.cause}{where}."
            return PlayerError(message, verdict.is_timeout)
        if not fault.kind:
            return InputError(fault.message)
        said = f"raised {fault.kind}{where}: {fault.message}"
        message = f"{self.spec} {fault.message if fault.kind == 'ended' else said}"
        return PlayerError(message, board=board)


def end_own_processes() -> None:
    """After Ctrl-C, so that no thread goes on playing."""
    for process in list(_running):
        process._watchdog.end()


def _start(limits: Limits) -> subprocess.Popen[bytes]:
    program = f"from pipeline.players.own.server import serve; serve({os.getpid()})"
    with ExitStack() as files:
        log = None
        if limits.log:
            limits.log.parent.mkdir(parents=True, exist_ok=True)
            log = files.enter_context(limits.log.open("ab"))
        return subprocess.Popen(
            [sys.executable, "-P", "-c", program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,
        )


def _end(process: subprocess.Popen[bytes], watchdog: Watchdog) -> None:
    watchdog.end()
    with process:  # Closes its pipes, and waits for it.
        pass
