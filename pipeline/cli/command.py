"""What commands have in common: the workspace, the list options, and where their rows go."""

from collections.abc import Callable
from functools import cached_property
from inspect import Parameter, Signature, get_annotations
from typing import TYPE_CHECKING, Any

from pipeline import defaults
from pipeline.cli import options as o
from pipeline.errors import HangmanError, InputError, Interrupted
from pipeline.files import check_output, write_file

if TYPE_CHECKING:
    from polars import DataFrame

    from pipeline.lab.door import Lab

_NOT_FOR_LAB = ("workspace", "form", "output", "overwrite")
_INPUTS = ("words", "secrets", "answers", "games", "exclude", "query")  # Each may name a file.


class Command:
    """A command's docstring is its help, and its annotated attributes are its options."""

    workspace: o.Workspace = defaults.WORKSPACE
    takes_list_options = True

    def __init__(self, given: dict[str, Any]) -> None:
        vars(self).update(given)
        self.keywords = {k: v for k, v in given.items() if v is not None and k not in _NOT_FOR_LAB}
        self.list_options = {k: v for k, v in self.keywords.items() if k in o.LIST_OPTIONS}
        self._remarks: list[str] = []

    @classmethod
    def verb(cls) -> str:
        return cls.__name__.lower()

    @classmethod
    def as_function(cls) -> Callable[..., None]:
        """For typer, which reads the options from a signature. Remarks come below the rows."""

        def function(**given: Any) -> None:
            command = cls(given)
            try:
                command.perform()
            finally:
                for remark in command._remarks:
                    command.lab.progress.tell(remark)

        options = {}
        for kind in cls.__mro__:
            for name, option in get_annotations(kind).items():
                default = getattr(cls, name, Parameter.empty)
                options[name] = o.parameter(name, option, default)
        if cls.takes_list_options:
            options |= o.LIST_OPTIONS
        function.__signature__ = Signature(list(options.values()))  # type: ignore[attr-defined]
        return function

    @cached_property
    def lab(self) -> "Lab":
        from pipeline.lab.door import Lab

        lab = Lab(self.workspace, quiet=False)
        lab.progress.remarks = self._remarks
        return lab

    def perform(self) -> None:
        self.call()

    def call(self, **changed: object) -> Any:
        """Pass every option that has a value to the method of `Lab` with this name."""
        return getattr(self.lab, self.verb())(**self.keywords | changed)


class Printing(Command):
    """A command that prints rows."""

    form: o.Formatted = o.Format.TABLE

    def perform(self) -> None:
        self.show(self.call())

    def call(self, **changed: object) -> Any:
        """If it fails or is stopped, the rows that it did finish are still shown."""
        try:
            return super().call(**changed)
        except (HangmanError, Interrupted) as error:
            if error.rows is not None:
                self.show(error.rows)
            raise

    def show(self, rows: "DataFrame") -> None:
        from pipeline.cli.output import print_rows

        is_read = self.form not in (o.Format.CSV, o.Format.JSON)
        print_rows(self._for_a_person(rows) if is_read else rows, self.form)

    def _for_a_person(self, rows: "DataFrame") -> "DataFrame":
        from pipeline.cli.for_people import BY_COMMAND

        reshape = BY_COMMAND.get(self.verb())
        return reshape(rows, self.lab) if reshape else rows


class Writing(Printing):
    """A command that can write its rows to a file instead."""

    form: o.Formatted  # Again, to come first in the help.
    output: o.Output = None
    overwrite: o.Overwrite = False
    drawings = tuple[str, ...]()  # The suffixes of what else it can write.

    def __init__(self, given: dict[str, Any]) -> None:
        super().__init__(given)
        self.suffix = self.output.suffix.lower() if self.output else ""
        suffixes = [*self.drawings, *o.FORMAT_OF]
        if not self.output:
            if self.overwrite:
                raise InputError("--overwrite is for the file that --output names. Give one.")
        elif self.suffix not in suffixes:
            endings = ", ".join(suffixes)
            raise InputError(f"Cannot tell the format of '{self.output}'. End it in {endings}.")
        elif self.form not in (o.Format.TABLE, o.FORMAT_OF.get(self.suffix)):
            raise InputError(f"The name '{self.output}' says its format. Leave --format out.")
        else:
            check_output(self.output, self.overwrite, map(self.keywords.get, _INPUTS))

    def show(self, rows: "DataFrame") -> None:
        from pipeline.cli.output import file_content

        if self.output:
            is_read = self.suffix in (".md", ".tex")
            shown = self._for_a_person(rows) if is_read else rows
            write_file(self.output, file_content(shown, self.suffix))
        else:
            super().show(rows)
