"""Messages and progress bars on standard error. Bars appear only on a terminal."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.console import Console
from rich.table import Column

from pipeline.errors import HangmanWarning


def printable(text: str) -> str:
    """Text with its control characters spelt out, so that it cannot drive a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


class Task:
    """One bar."""

    def __init__(self, display: bars.Progress, title: str, total: float | None) -> None:
        self._display = display
        self._id = display.add_task(printable(title), total=total, detail="")

    def advance(self, amount: float = 1) -> None:
        self._display.advance(self._id, amount)

    def show(self, detail: str) -> None:
        self._display.update(self._id, detail=printable(detail))


class Progress:
    def __init__(self, silent: bool = False) -> None:
        self.silent = silent
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False)
        self._live = not silent and sys.stderr.isatty()
        self.remarks: list[str] | None = None
        self._hinted: set[str] = set()

    def tell(self, message: str) -> None:
        if not self.silent:
            self._console.print("\n".join(map(printable, message.split("\n"))), soft_wrap=True)

    def remark(self, message: str) -> None:
        """Tell something about a result, below the result if `remarks` is collecting them."""
        if self.remarks is None:
            self.tell(message)
        else:
            self.remarks.append(message)

    def warn(self, message: str) -> None:
        """A remark that nobody should miss. Where messages are off, it is a Python warning."""
        if self.silent:
            warnings.warn(message, HangmanWarning, stacklevel=2)
        else:
            self.remark(message)

    def hint(self, message: str) -> None:
        """Say why there is a wait: once, and only to someone who is watching."""
        if self._live and message not in self._hinted:
            self._hinted.add(message)
            self.tell(message)

    @contextmanager
    def task(self, title: str, total: float | None = None) -> Iterator[Task]:
        if not self._live:
            self.tell(f"{title}...")
        with bars.Progress(
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(bar_width=12),
            bars.TimeElapsedColumn(),
            *([bars.TimeRemainingColumn(), bars.TextColumn("left")] if total else []),
            bars.TextColumn(
                "{task.fields[detail]}", markup=False, table_column=Column(ratio=1, no_wrap=True)
            ),
            expand=True,
            console=self._console,
            transient=True,
            redirect_stdout=False,
            speed_estimate_period=300,
            disable=not self._live,
        ) as display:
            yield Task(display, title, total)
