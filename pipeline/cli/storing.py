"""Commands about what is stored: ingest, sql, status, list and remove."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pipeline import defaults
from pipeline.cli import options as o
from pipeline.cli.command import Command, Printing, Writing
from pipeline.errors import InputError
from pipeline.files import check_output
from pipeline.ranges import query_numbers

_INGESTED = """
    SELECT wordlist, words, duplicates,
        (SELECT count(*) FROM rejected_entries WHERE wordlist = $name) AS set_aside,
        language, weight_column
    FROM wordlists WHERE wordlist = $name"""


class Ingest(Printing):
    """Add a word list, and build its tables.

    Example: hangman ingest de_50k.txt --name german --language de
    """

    file: Annotated[Path, Argument(help="The list, or - for standard input.")]
    name: Annotated[str | None, Option(help="Its name. Default: the file's stem.")] = None
    replace: o.Replace = False

    def perform(self) -> None:
        self.show(self.lab.sql(_INGESTED, name=self.call()))


class Sql(Writing):
    """Run a read-only query.

    Example: hangman sql "FROM scores_at('american', '_a__ing', 'es')"
    """

    query: Annotated[str, Argument(help="SQL, a file of it, a saved query's name, or - for stdin.")]
    param: Annotated[
        list[str] | None, Option("--param", "-p", metavar="NAME=VALUE", help="A value for $NAME.")
    ] = None
    words: Annotated[
        str | None, Option(metavar="LIST", help=f"{o.WORDS_HELP} Sets the parameter wordlist.")
    ] = None
    lengths: Annotated[
        str | None, Option(metavar="N", help="Sets the parameter length: 8, or 4-9.")
    ] = None
    lives: Annotated[
        str | None, Option(metavar="N", help="Sets the parameter lives: 6, or 4-8.")
    ] = None

    def perform(self) -> None:
        given = list(map(_parameter, self.param or []))
        if self.lengths:
            given.append(("length", query_numbers(self.lengths, "lengths")))
        if self.lives:
            given.append(("lives", query_numbers(self.lives, "lives")))
        if self.words:
            given.append(("wordlist", self.words))
        values: dict[str, object] = {}
        for key, value in given:
            if values.setdefault(key, value) != value:
                raise InputError(f"The parameter {key!r} is given twice. Give it once.")
        wordlist = str(values.get("wordlist", defaults.LIST))
        if self.output:
            check_output(self.output, self.overwrite, [wordlist])
        if self.words or self.list_options:
            values["wordlist"] = self.lab.find(wordlist, **self.list_options)
        self.show(self.lab.sql(self.query, values, protect_file=self.output))


def _parameter(text: str) -> tuple[str, object]:
    """A value is a number if it is written exactly as one, so `007` and `nan` stay text."""
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"Write --param {text!r} as NAME=VALUE.")
    for kind in (int, float):
        with suppress(ValueError):
            if value[-1:].isdigit() and str(kind(value)) == value:
                return name, kind(value)
    return name, value


class Status(Printing):
    """Show what is stored, stale and unfinished.

    Example: hangman status --words american
    """

    words: o.AnyWords = None


class List(Printing):
    """Name the strategies, defendants, word lists and saved queries.

    Example: hangman list strategies
    """

    kind: Annotated[str | None, Argument(help="Only strategies, defendants, lists or queries.")] = (
        None
    )
    takes_list_options = False


class Remove(Command):
    """Drop a word list with its results and reports, a graded class, or a player of your own.

    Example: hangman remove german
    """

    name: Annotated[
        str, Argument(help="A stored list, a class such as 'graded class', or your own player.")
    ]
    takes_list_options = False
