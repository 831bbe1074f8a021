"""Playing a student's pieces in a process of their own, with limits on time and memory.

This contains accidents, not attacks: the code can do all that its user can.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, NoReturn

from pipeline.errors import HangmanError
from pipeline.game.board import Board
from pipeline.jobs.playing import Piece, Played, play_piece

_MEMORY, _SPARE, _PRINTS = 2 << 30, 256 << 20, 64 << 20  # Bytes.
_TOO_BIG = f"Stopped near {_MEMORY >> 30} GB of memory"
_STARTING = 15  # Seconds for Python to start, and for a process to end itself.
_SHARING = 5  # On a busy machine, a second of work may wait so many more for its core.
_OUT_OF_TIME = -24  # The exit code of a process that passed its limit on work: SIGXCPU.
_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"], "1")


class Outcome(NamedTuple):
    status: str
    reason: str | None = None
    played: tuple[Played, ...] = ()


def play_contained(
    pieces: list[Piece], seconds: float, log: Path, stop: threading.Event
) -> Outcome:
    """Each piece has so many `seconds` of a core. What is printed goes to `log`."""
    log.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder, log.open("wb") as prints:
        Path(folder, "job").write_bytes(pickle.dumps((pieces, seconds, os.getpid())))
        start = f"from {__name__} import serve; serve({folder!r})"
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", start],
            stdin=subprocess.DEVNULL,
            stdout=prints,
            stderr=prints,
            env=os.environ | _ONE_THREAD | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"},
            start_new_session=True,
        )
        end = time.monotonic() + (len(pieces) * seconds + _STARTING) * (1 + _SHARING)
        while process.poll() is None and time.monotonic() < end and not stop.wait(0.05):
            pass
        code = process.poll()
        process.kill()
        process.wait()
        if (answer := Path(folder, "outcome")).exists():
            return Outcome(*pickle.loads(answer.read_bytes()))
    if code in (None, _OUT_OF_TIME):
        return Outcome("timeout", f"It took over {seconds:g} s in one step that cannot be stopped.")
    return Outcome("failed", f"It ended its process, with code {code}. See its log.")


def serve(folder: str) -> NoReturn:
    pieces, seconds, parent = pickle.loads(Path(folder, "job").read_bytes())
    file, main, done, ending = pieces[0].strategy.file, threading.get_ident(), [], threading.Lock()
    began = time.monotonic(), time.process_time()

    def is_late() -> bool:
        """Work counts, and so does sleep. Waiting for a core does not."""
        passed, worked = time.monotonic() - began[0], time.process_time() - began[1]
        return max(worked, passed - _SHARING * worked) > seconds

    def end(outcome: Outcome) -> NoReturn:
        with ending:
            Path(folder, "draft").write_bytes(pickle.dumps(outcome))
            Path(folder, "draft").replace(Path(folder, "outcome"))
            os._exit(0)

    def watch() -> None:
        status, cause = "timeout", f"Stopped after {seconds:g} s"
        try:
            while not is_late() and os.getppid() == parent:
                time.sleep(0.1)
                bytes(_SPARE)  # Never touched. It fails while there is still room to say so.
        except MemoryError:
            status, cause = "failed", _TOO_BIG
        frames = list(traceback.walk_stack(sys._current_frames()[main]))
        lines = [f" at line {n}" for frame, n in frames if frame.f_code.co_filename == file]
        boards = [f" on {b}" for f, _ in frames if type(b := f.f_locals.get("board")) is Board]
        end(Outcome(status, f"{cause}{''.join(lines[:1] + boards[:1])}."))

    threading.Thread(target=watch, daemon=True).start()
    if sys.platform != "win32":
        import resource

        for limit, most in (
            (resource.RLIMIT_DATA, _MEMORY),
            (resource.RLIMIT_FSIZE, _PRINTS),
            (resource.RLIMIT_CPU, int(len(pieces) * seconds + _STARTING)),
            (resource.RLIMIT_CORE, 0),
        ):
            hard = resource.getrlimit(limit)[1]
            resource.setrlimit(limit, (most if hard < 0 else min(most, hard), hard))
    for piece in pieces:
        began = time.monotonic(), time.process_time()
        try:
            done.append(play_piece(piece))
        except HangmanError as error:
            end(Outcome("failed", str(error)))
        except MemoryError:
            end(Outcome("failed", f"{_TOO_BIG}."))
        if done[-1].faults:
            end(Outcome("failed", done[-1].faults[0]))
    end(Outcome("ok", None, tuple(done)))
