"""The `hangman` program."""

import atexit
import gc
import io
import os
import re
import signal
import sys
import time
from contextlib import suppress
from copy import copy
from math import inf
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand, _TyperParameter

from pipeline.assets import product_version
from pipeline.cli import applying, computing, interactive, options, storing
from pipeline.errors import HangmanError, InputError
from pipeline.progress import Progress

_INTERRUPTED = 130
_UNDECODED = re.compile("[\udc80-\udcff]")  # As Python keeps the bytes that are not UTF-8.
_RESUMING = {"run", "simulate", "solve", "grade"}  # These store their work as they go.


def help_record(parameter: Any, ctx: Any) -> tuple[str, str]:
    """A value is named after its option, and not after its Python type."""
    usage, text = parameter.get_help_record(ctx)
    value = max(parameter.opts, key=len).split("-")[-1].upper()
    if usage.startswith(f"{value} "):  # An argument, whose name is there already.
        return value, text
    return re.sub(r"<[^|]*>", value, usage), text.replace("  [x>=1]", "")


def _converted(parameter: Any, ctx: Any, value: Any) -> Any:
    """Text is converted here. typer would import pydantic, which is a sixth of a short command."""
    kind = parameter.type_descriptor.annotation
    if value is None and not parameter.required:
        return None
    for text in value if isinstance(value, list) else [value]:
        if kind is not Path and _UNDECODED.search(str(text)) and not Path(text).exists():
            raise InputError(f"{text!a} is not UTF-8 text. Check the terminal's encoding.")
    with suppress(ValueError):
        is_ready = type(value) is kind and kind is not bool  # A flag may have a callback.
        if is_ready or (value and kind in (Path, list[str], options.Format)):
            return kind(value)
    return _by_typer(parameter, ctx, value)


_by_typer = _TyperParameter.process_value
_TyperParameter.process_value = _converted  # type: ignore[assignment]


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Left alone, an option given twice would keep its last value in silence."""
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for option in given:
            may_repeat = option.multiple or getattr(option, "is_flag", False)
            if given.count(option) > 1 and not may_repeat:
                raise InputError(
                    f"{option.opts[0]} is given twice, and takes one value. Give it once."
                )
        return super().parse_args(ctx, args)

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """The command's own options come first, and then the shared ones in their groups."""
        groups: dict[str, list[tuple[str, str]]] = {
            title: [] for title in ("Arguments", "Options", *options.GROUPS)
        }
        for parameter in self.get_params(ctx):
            usual = "Arguments" if parameter.param_type_name == "argument" else "Options"
            title = getattr(parameter, "rich_help_panel", None) or usual
            groups[title].append(help_record(parameter, ctx))
        for title, records in groups.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records)


app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _version(asked: bool) -> None:
    if asked:
        typer.echo(f"hangman {product_version()}")
        raise typer.Exit


@app.callback()
def hangman(
    _: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """A Hangman strategy laboratory. Start with `hangman run`.

    A strategy is the side that guesses letters. A defendant is the side that picks the word.
    """


_SETTINGS: dict[str, dict[str, Any]] = {
    "advise": {"ignore_unknown_options": True, "help_option_names": ["--help"]},  # As in -a--ing.
    "quarto": {"ignore_unknown_options": True, "allow_interspersed_args": False},
}
for command in (
    computing.Run,
    storing.Ingest,
    storing.Sql,
    computing.Simulate,
    computing.Solve,
    computing.Verify,
    interactive.Advise,
    applying.Rank,
    applying.Grade,
    applying.Export,
    applying.Tree,
    interactive.Play,
    computing.Report,
    computing.Quarto,
    storing.Status,
    storing.List,
    storing.Remove,
):
    verb = command.verb()
    settings = _SETTINGS.get(verb)
    add = app.command(verb, cls=_Command, help=command.__doc__, context_settings=settings)
    add(command.as_function())


def _fail(message: str, code: int) -> NoReturn:
    Progress().tell(message)
    sys.exit(code)


class _CtrlC:
    """`uv run` may pass one on twice, and the second would cut short the storing of results."""

    def __init__(self) -> None:
        self.last = -inf  # When it was pressed.
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, self._interrupt)

    def _interrupt(self, *_: object) -> None:
        if time.monotonic() - self.last > 1:
            self.last = time.monotonic()
            raise KeyboardInterrupt


def _run_command() -> int:
    program = copy(app)  # typer builds every command that it has, which takes a while.
    named = [command for command in app.registered_commands if command.name in sys.argv[1:2]]
    program.registered_commands = named or app.registered_commands
    try:
        return program(prog_name="hangman", standalone_mode=False, windows_expand_args=False) or 0
    except typer.TyperException as error:
        message = error.format_message()
        is_usage = message.startswith("Usage:")
        _fail(
            message if is_usage else f"Error: {message.rstrip('.')}. See --help.", error.exit_code
        )
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        where = f" '{error.filename}'" if error.filename else ""
        raise HangmanError(
            f"{error.strerror or error}{where}. Check the disk's space and permissions."
        ) from error


def main() -> None:
    ctrl_c = _CtrlC()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's other threads would only spin.
    # Collecting garbage while numba is imported, and again at exit, is a fifth of a short command.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):  # Files are UTF-8, whatever the locale.
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        code = _run_command()
    except Exception as error:
        if ctrl_c.last > -inf:  # A library that hears Ctrl-C may raise an error of its own.
            code = _INTERRUPTED
        elif isinstance(error, HangmanError):
            _fail(f"Error: {error}", error.exit_code)
        else:
            raise
    if code == _INTERRUPTED:
        resumes = _RESUMING.intersection(sys.argv[1:2])
        rest = " What was finished is stored. Run the same command to do the rest."
        _fail(f"Interrupted.{rest if resumes else ''}", code)
    sys.exit(code)
