"""The one way to run a user's player: in interpreters of its own, each with its own seeds."""

import json
import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from math import inf
from random import Random
from typing import Any

from pipeline.errors import InputError, PlayerError
from pipeline.game.board import Board
from pipeline.players.own.allowances import Limits
from pipeline.players.own.code import OwnCode
from pipeline.players.own.data_files import PlayerFiles
from pipeline.players.own.interpreter import Interpreter
from pipeline.players.own.messages import (
    Answer,
    BoardFields,
    Fault,
    Program,
    Question,
    Signature,
    Source,
)
from pipeline.players.spec import Spec

CHECKS = 8  # Loadings under other seeds, which show whether a player depends on them.
FEWEST_GAMES = 16  # A smaller sample would say too little. So many loadings cost no allowance.
_AT_ONCE = 256  # Questions in one request.
_FEW = 2000  # Questions that cost little beside a loading.
_PATIENCE = 1.0  # Seconds for an answer out of turn, besides ten times the slowest in a game.
_running: "weakref.WeakSet[OwnProcess]" = weakref.WeakSet()


class OutOfTimeError(PlayerError):
    """The player is sound, but has used up its allowance."""


class ChangedAnswerError(Exception):
    def __init__(self, own: "OwnProcess") -> None:
        self.own = own


class OwnProcess:
    """A loaded player. `rolls` and `remembers` are what it has been seen to do so far."""

    def __init__(
        self, spec: Spec, arguments: tuple[int, ...], limits: Limits, words: Sequence[str] = ()
    ) -> None:
        assert spec.own
        self.spec = spec
        self.limits = limits
        self.rolls = False  # Whether an answer depended on a seed.
        self.remembers = False  # Whether an answer depended on the earlier questions.
        self.is_out_of_turn = False  # Whether it is being asked in an order that no game has.
        self.is_alive = True  # False once it has passed a limit, until it is seeded again.
        self.has_forfeited = False  # Whether a fault after a hanging has ended a game early.
        self.spent = 0.0  # Seconds that count against its allowance.
        self.loading = 0.0  # Seconds of all its loadings.
        self._files = PlayerFiles(spec.own, spec.adapter)
        self.data_files = self._files.checksums
        self._program = _program(spec, arguments, words, self._files)
        self._interpreter: Interpreter | None = None
        self._seed = 0
        self._is_check = False
        self._history: list[tuple[Question, Answer]] = []  # All that it could remember.
        self._answers: dict[tuple[BoardFields, str], tuple[Question, Answer]] = {}
        self._game = ExitStack()
        self.draws = False  # Whether it draws in play from a global generator that we seed.
        self._same_loadings = 0  # Games that were the same when it was loaded otherwise.
        self._deadline = inf
        self._free_loadings = 0
        self._slowest = 0.0
        self._is_closed = False
        _running.add(self)
        try:
            self._load(0)
        except BaseException as error:
            self.close()
            if isinstance(error, PlayerError):
                error.data_files = {str(spec): self.data_files}
            raise

    def seed(self, seed: int, is_check: bool = False) -> None:
        """Start afresh, as a new interpreter would.

        A check prints nothing and costs no allowance. It raises ChangedAnswerError if the player
        gives another answer than it has given since its last start that was no check.
        """
        is_in_doubt = self.draws and 0 <= self._same_loadings < CHECKS
        if is_in_doubt and not self._is_check and 0 < len(self._history) < _FEW:
            self._same_loadings += 1 if self._is_the_same_loaded_otherwise() else -CHECKS
            self._unload()
        is_unused = seed == self._seed and not self._history
        self._game.close()
        if is_check != self._is_check or not (is_unused or self.loads_alike):
            self._unload()
        self._seed = seed
        self._is_check = is_check
        self._history = []
        self._answers = self._answers if is_check else {}
        self.is_out_of_turn = False
        self.is_alive = True
        if self.loads_alike:
            self._game.enter_context(self.forgetting())

    @property
    def loads_alike(self) -> bool:
        """Whether all its luck is drawn in play, so that copies of one loading serve every game."""
        return self._same_loadings == CHECKS

    def ask(self, questions: Sequence[Question]) -> list[Answer]:
        answers: list[Answer] = []
        count = 1 if self._is_check else _AT_ONCE  # A check may fail at its first question.
        self._wake()
        while len(answers) < len(questions):
            if self.spent > self._deadline and not self._is_check:
                games = f"{FEWEST_GAMES} games of one length in {self.limits.allowance:g} s"
                gist = f"was too slow to play {games}"
                raise OutOfTimeError(f"{self.spec} {gist}.", is_timeout=True, gist=gist)
            asked = questions[len(answers) : len(answers) + count]
            answered = self._request(("ask", asked, self._seed), asked)
            answered = [Fault(*one) if type(one) is tuple else one for one in answered]
            exchanges = list(zip(asked, answered, strict=False))
            self._history += exchanges
            self._compare(exchanges)
            count = min(2 * len(answered), _AT_ONCE)
            answers += answered
        return answers

    def ask_again(self) -> None:
        """In a check: all the questions that it has answered, shuffled."""
        questions = [question for question, _ in self._answers.values()]
        Random(self._seed).shuffle(questions)
        self.is_out_of_turn = True
        try:
            self.ask(questions)
        except PlayerError:
            raise ChangedAnswerError(self) from None

    def other_seeds(self) -> Iterator[int]:
        """Those to check it under: fewer, and at least one, if that is much work."""
        began = self.loading
        affordable = _FEW if self.remembers else 8 * _FEW
        for seed in range(1, CHECKS + 1):
            yield seed << 8
            if self.loading - began > 1 or seed * len(self._answers) > affordable:
                return

    @contextmanager
    def forgetting(self) -> Iterator[None]:
        """Afterwards, the player is as it was before: it remembers nothing of the block."""
        interpreter = self._wake()
        is_copied = interpreter.copy()
        kept = len(self._history)
        try:
            yield
        finally:
            if is_copied and interpreter is self._interpreter:
                interpreter.request(("restore",), inf)
            elif len(self._history) > kept:  # It will be loaded again, and asked all that it was.
                self._unload()
            del self._history[kept:]

    @contextmanager
    def allowance(self) -> Iterator[None]:
        """In the block, asking raises OutOfTimeError once the limits' allowance is used up."""
        self._deadline = self.spent + (self.limits.allowance or inf)
        self._free_loadings = FEWEST_GAMES
        try:
            yield
        finally:
            self._deadline = inf

    def close(self) -> None:
        self._is_closed = True
        self._unload()
        self._files.remove_copies()

    def _is_the_same_loaded_otherwise(self) -> bool:
        """Whether it answers alike with the dice of its last game, and another loading's seeds."""
        questions, answers = zip(*self._history, strict=True)
        with suppress(PlayerError):
            self._load(self._seed + 1)
            return self.ask(questions) == list(answers)
        return False

    def _compare(self, exchanges: list[tuple[Question, Answer]]) -> None:
        for question, answer in exchanges:
            _, first = self._answers.setdefault((question[0], question[2]), (question, answer))
            if self._is_check and answer != first and {type(answer), type(first)} != {Fault}:
                raise ChangedAnswerError(self)

    def _wake(self) -> Interpreter:
        if self._interpreter is None:
            history, self._history = self._history, []
            self._load(self._seed)
            self.ask([question for question, _ in history])
        assert self._interpreter
        return self._interpreter

    def _load(self, seed: int) -> None:
        self._unload()
        if self._is_closed:
            raise PlayerError(f"{self.spec} was interrupted.")
        self._interpreter = Interpreter(self.limits, seed, self._is_check, self._files.note)
        self._free_loadings -= 1
        loaded = self._request(("load", self._program, seed))
        if len(loaded) == len(Fault._fields):
            self._unload()
            kind, message, place = loaded
            if not kind:
                raise InputError(message)
            raise PlayerError(f"{self.spec} raised {kind}{place} on loading: {message}")
        self.signature = Signature(*loaded)

    def _unload(self) -> None:
        if self._interpreter:
            self._interpreter.close()
        self._interpreter = None

    def _request(self, request: tuple[object, ...], asked: Sequence[Question] = ()) -> Any:
        assert self._interpreter
        is_loading = request[0] == "load"
        seconds = self.limits.seconds
        if self.is_out_of_turn and asked:  # Such an order can send a sound player into a loop.
            seconds = min(seconds, _PATIENCE + 10 * self._slowest)
        reply = self._interpreter.request(request, seconds)
        took = reply.seconds
        self.draws |= reply.drew
        self.rolls |= reply.drew
        if is_loading:
            self.loading += took
        elif not self.is_out_of_turn:
            self._slowest = max(self._slowest, took)
        if not (self._is_check or (is_loading and self._free_loadings >= 0)):
            self.spent += took
        if reply.verdict is None:
            return reply.value
        self._unload()
        self.is_alive = False
        # A player that was stopped has had a moment to say where it was.
        fault = reply.value[-1] if reply.value and asked else reply.value
        gist = reply.verdict.cause
        board = None
        where = ""
        if type(fault) is tuple and len(fault) == len(Fault._fields):
            gist += Fault(*fault).place
            board = Board(*asked[len(reply.value) - 1][0]) if asked else None
            where = f" on {board or 'loading'}"
        raise PlayerError(f"{self.spec} {gist}{where}.", reply.verdict.is_timeout, board, gist)


def end_own_processes() -> None:
    """After Ctrl-C, so that no thread goes on playing."""
    for own in list(_running):
        own._is_closed = True
        if interpreter := own._interpreter:
            interpreter.watchdog.end()


def _program(
    spec: Spec, arguments: tuple[int, ...], words: Sequence[str], files: PlayerFiles
) -> Program:
    def source(code: OwnCode) -> Source:
        assert code.path
        return Source(str(files.place(code.path) if code is spec.own else code.path), code.source)

    assert spec.own
    return Program(
        str(files.place(spec.own.folder)),
        source(spec.own) if spec.own.path else spec.own.source,
        spec.name,
        {key: _value(text) for key, text in spec.parameters.items()},
        arguments,
        source(spec.adapter) if spec.adapter else None,
        list(words) if spec.adapter else [],
    )


def _value(text: str) -> object:
    """A parameter as a number, true or false where it reads as one, else as text."""
    with suppress(ValueError):
        return json.loads(text)
    return text
