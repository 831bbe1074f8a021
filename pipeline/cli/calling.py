"""Opening the laboratory for one command, and printing its rows with its remarks below them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.cli.options import Format
from pipeline.errors import HangmanError, Interrupted

if TYPE_CHECKING:
    import polars as pl

    from pipeline.lab.door import Lab

Reshape = Callable[["pl.DataFrame", "Lab"], "pl.DataFrame"]


class Printer:
    """Where a command's rows go. `for_a_person` reshapes those that go to a table on the screen."""

    def __init__(
        self,
        form: Format,
        for_a_person: Reshape | None = None,
        output: Path | None = None,
        overwrite: bool = False,
        inputs: Iterable[str | Path | None] = (),
    ) -> None:
        from pipeline.cli.output import check_output

        if output:
            check_output(output, overwrite, [Path(path).expanduser() for path in inputs if path])
        self._form = form
        self._for_a_person = for_a_person
        self._output = output

    def show(self, rows: "pl.DataFrame", lab: "Lab") -> None:
        from pipeline.cli.output import print_rows, write_rows

        if self._output:
            write_rows(rows, self._output)
        elif self._for_a_person and self._form is Format.TABLE:
            print_rows(self._for_a_person(rows, lab), self._form)
        else:
            print_rows(rows, self._form)


@contextmanager
def laboratory(folder: Path, printer: Printer | None = None) -> Iterator["Lab"]:
    """If the command fails or is stopped, the rows that it did finish are still printed."""
    from pipeline.lab.door import Lab

    lab = Lab(folder, quiet=False)
    remarks: list[str] = []
    lab.progress.remarks = remarks
    try:
        yield lab
    except (HangmanError, Interrupted) as error:
        if printer and error.rows is not None:
            printer.show(error.rows, lab)
        raise
    finally:
        for remark in remarks:
            lab.progress.tell(remark)
