"""Commands about what is stored: ingest, sql, status, list and remove."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from pipeline import defaults
from pipeline.cli import options as o
from pipeline.cli.calling import call
from pipeline.errors import InputError
from pipeline.ranges import numbers

_INGESTED = """
    SELECT wordlist, words, duplicates,
        (SELECT count(*) FROM rejected_entries WHERE wordlist = $name) AS set_aside,
        language, weight_column
    FROM wordlists WHERE wordlist = $name"""


@o.with_list_options
def ingest(
    file: Annotated[Path, Argument(help="The list, or - for standard input.")],
    name: Annotated[str | None, Option(help="Its name. Default: the file's stem.")] = None,
    replace: o.Replace = False,
    form: o.Formatted = o.Format.TABLE,
    folder: o.Folder = defaults.WORKSPACE,
    options: Any = None,
) -> None:
    """Add a word list, and build its tables.

    Example: hangman ingest de_50k.txt --name german --language de
    """
    call(lambda lab, **asked: lab.sql(_INGESTED, name=lab.ingest(**asked)), locals())


@o.with_list_options
def sql(
    query: Annotated[
        str, Argument(help="SQL, a file of it, a saved query's name, or - for stdin.")
    ],
    param: Annotated[
        list[str] | None, Option("--param", "-p", metavar="NAME=VALUE", help="A value for $NAME.")
    ] = None,
    words: Annotated[
        str | None, Option(metavar="LIST", help=f"{o.WORDS_HELP} Sets the parameter wordlist.")
    ] = None,
    lengths: Annotated[
        str | None, Option(metavar="N", help="Sets the parameter length: 8, or 4-9.")
    ] = None,
    lives: Annotated[
        str | None, Option(metavar="N", help="Sets the parameter lives: 6, or 4-8.")
    ] = None,
    form: o.Formatted = o.Format.TABLE,
    output: o.Output = None,
    overwrite: o.Overwrite = False,
    folder: o.Folder = defaults.WORKSPACE,
    options: Any = None,
) -> None:
    """Run a read-only query.

    Example: hangman sql "FROM scores_at('american', '_a__ing', 'es')"
    """
    call(_sql, locals())


def _sql(
    lab: Any,
    query: str,
    param: list[str] | None,
    words: str,
    lengths: str | None,
    lives: str | None,
    **options: object,
) -> Any:
    shared = {
        "wordlist": (words or options) and lab.find(words or defaults.LIST, **options),
        "length": lengths and numbers(lengths, "lengths"),
        "lives": lives and numbers(lives, "lives"),
    }
    values: dict[str, object] = {key: value for key, value in shared.items() if value}
    for name, value in map(_parameter, param or []):
        if values.setdefault(name, value) != value:
            raise InputError(f"The parameter {name!r} is given twice. Give it once.")
    return lab.sql(query, values)


def _parameter(text: str) -> tuple[str, object]:
    """A value is a number if it is written exactly as one, so `007` and `nan` stay text."""
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"Write --param {text!r} as NAME=VALUE.")
    for kind in (int, float):
        with suppress(ValueError):
            if value[-1:].isdigit() and str(number := kind(value)) == value:
                return name, number
    return name, value


@o.with_list_options
def status(
    words: o.AnyWords = None,
    form: o.Formatted = o.Format.TABLE,
    folder: o.Folder = defaults.WORKSPACE,
    options: Any = None,
) -> None:
    """Show what is stored, stale and unfinished.

    Example: hangman status --words american
    """
    call("status", locals())


def list_(
    kind: Annotated[
        str | None, Argument(help="Only strategies, defendants, lists or queries.")
    ] = None,
    form: o.Formatted = o.Format.TABLE,
    folder: o.Folder = defaults.WORKSPACE,
) -> None:
    """Name the strategies, defendants, word lists and saved queries.

    Example: hangman list strategies
    """
    call("list", locals())


def remove(
    name: Annotated[
        str, Argument(help="A stored list's name, or a class's, such as 'graded class'.")
    ],
    folder: o.Folder = defaults.WORKSPACE,
) -> None:
    """Drop a word list, with its results and its report; or a graded class.

    Example: hangman remove german
    """
    call("remove", locals())
