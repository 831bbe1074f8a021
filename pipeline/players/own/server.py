"""The program of a player's process. It answers requests until its pipe closes.

`save` and `restore` take a player back to an earlier moment, with all that it remembered then.
Where the system can fork, a copy of the process plays on and then ends. Elsewhere the player is
loaded again, and asked all that it had been asked up to that moment.
"""

import os
import random
import signal
import sys
import threading
import time
import warnings
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import psutil

from pipeline.errors import InputError
from pipeline.players.own.data_files import FileWatcher
from pipeline.players.own.dice import remove_entropy
from pipeline.players.own.loaded import LoadedPlayer, place_of
from pipeline.players.own.messages import Answer, Fault, Question, Reply, receive, send
from pipeline.players.own.process_tree import end_tree, wait_for_end
from pipeline.players.spec import Spec

_RESTORED = 93  # The exit code of a copy that has done its work.
_SLICE = 0.05  # Seconds. After so long, the answers so far are sent, to show that all is well.


class StoppedError(BaseException):
    """The watchdog wants to know where the player is."""


class Server:
    def __init__(self, requests: int, replies: int) -> None:
        self._requests = requests
        self._replies = replies
        self._files = FileWatcher()
        self._is_busy = False
        self._answers: list[Answer] = []
        self._history: list[tuple[str, Any]] = []
        self._saved: list[int] = []  # Lengths of the history.

    def run(self) -> NoReturn:
        while True:
            try:
                name, *arguments = receive(self._requests)
            except EOFError:
                _exit(_RESTORED)
            if name == "save":
                self._save()
            elif name == "restore":
                self._restore()
            else:
                send(self._replies, self._reply(name, arguments))

    def stop(self, *_: object) -> None:
        if self._is_busy:
            raise StoppedError

    def _reply(self, name: str, arguments: list[Any]) -> Reply:
        value = fault = None
        self._answers = []
        try:
            self._is_busy = True
            value = getattr(self, name)(*arguments)
            self._is_busy = False
        except BaseException as error:
            self._is_busy = False
            kind = "" if isinstance(error, InputError) else type(error).__name__
            message = error.msg if isinstance(error, SyntaxError) else str(error)
            fault = Fault(kind, message, place_of(error, self._spec), len(self._answers))
        rolled = name == "ask" and self._player.dice.rolled
        return Reply(value, fault, rolled, self._files.take())

    def load(
        self, spec: Spec, arguments: tuple[int, ...], words: Sequence[str], forks: bool
    ) -> object:
        assert spec.own
        self._spec = spec
        self._loading = spec, arguments, words
        self._forks = forks
        if spec.own.path:
            sys.path.append(str(spec.own.path.parent))
            with suppress(OSError):  # A cluster's worker need not have the folder.
                os.chdir(spec.own.path.parent)
            self._files.note_named_in(spec.own)
        if spec.own.may_use_numpy or (spec.adapter and spec.adapter.may_use_numpy):
            import_module("numpy.random")  # So that its dice are seeded, whenever it is used.
        remove_entropy()
        self._player = LoadedPlayer(*self._loading)
        return self._player.signature

    def ask(self, questions: list[Question]) -> list[Answer]:
        """Answers to the first of the questions: at least one."""
        end = time.monotonic() + _SLICE
        for question in questions:
            self._answers.append(self._player.answer(question))
            self._record("ask", [question])
            if time.monotonic() > end:
                break
        return self._answers

    def seed(self, seed: int) -> None:
        self._player.dice.seed(seed)
        self._record("seed", seed)

    def remembered(self) -> bool:
        return self._player.memory.has_changed()

    def _record(self, name: str, argument: object) -> None:
        if not self._forks:
            self._history.append((name, argument))

    def _save(self) -> None:
        if not self._forks:
            self._saved.append(len(self._history))
            return
        _flush()
        dice = random.getstate()
        copy = os.fork()
        if copy == 0:
            random.setstate(dice)  # Python seeds a copy afresh.
            return
        code = os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1])
        if code != _RESTORED:
            _exit(code if code >= 0 else 128 - code)

    def _restore(self) -> None:
        if self._forks:
            _exit(_RESTORED)
        earlier = self._history[: self._saved.pop()]
        self._history = []
        self._player = LoadedPlayer(*self._loading)
        for name, argument in earlier:
            getattr(self, name)(argument)


def _flush() -> None:
    with suppress(OSError, ValueError):
        sys.stdout.flush()
        sys.stderr.flush()


def _exit(code: int) -> NoReturn:
    _flush()
    os._exit(code)


def _end_with(owner: int) -> None:
    """If the product is killed, the player and all that it started end too."""
    wait_for_end(owner)
    end_tree(psutil.Process())


def serve(owner: int) -> NoReturn:
    """The player reads no input, and what it prints goes to standard error."""
    server = Server(requests=os.dup(0), replies=os.dup(1))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.dont_write_bytecode = True  # Into students' folders.
    warnings.filterwarnings("ignore", "This process .* is multi-threaded")
    if hasattr(signal, "SIGUSR1"):
        signal.signal(signal.SIGUSR1, server.stop)
    threading.Thread(target=_end_with, args=(owner,), daemon=True).start()
    server.run()
