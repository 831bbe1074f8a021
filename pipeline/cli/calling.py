"""Calling `Lab` with a command's options, and printing its rows with its remarks below them."""

from collections.abc import Callable
from typing import Any

from pipeline.cli.options import Format
from pipeline.errors import HangmanError, Interrupted


def call(method: str | Callable[..., Any], given: dict[str, Any], table: Any = None) -> Any:
    """`given` are the command's `locals()`. All but those about output go to the method.

    `table` makes the rows fit for a person to read.
    """
    from pipeline.cli.output import check_output, emit
    from pipeline.lab.door import Lab

    given |= given.pop("options", {})
    form, output = given.pop("form", None), given.pop("output", None)
    inputs = filter(None, map(given.get, ("words", "answers", "exclude")))
    check_output(output, given.pop("overwrite", False), inputs)
    lab, rows = Lab(given.pop("folder"), quiet=False), None
    lab.progress.remarks = remarks = list[str]()
    try:
        rows = (getattr(Lab, method) if isinstance(method, str) else method)(lab, **given)
    except (HangmanError, Interrupted) as error:
        rows = error.rows
        raise
    finally:
        if form and rows is not None:
            for_a_person = table and form is Format.TABLE and not output
            emit(table(rows, lab, given) if for_a_person else rows, form, output)
        for remark in remarks:
            lab.progress.tell(remark)
    return rows
