"""Commands about what is stored: ingest, sql, status, list and remove."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Unpack

from typer import Argument, Option

from pipeline import defaults
from pipeline.cli import options as o
from pipeline.cli.calling import Printer, laboratory
from pipeline.errors import InputError
from pipeline.ranges import query_numbers
from pipeline.reading.read_options import ListOptions

_INGESTED = """
    SELECT wordlist, words, duplicates,
        (SELECT count(*) FROM rejected_entries WHERE wordlist = $name) AS set_aside,
        language, weight_column
    FROM wordlists WHERE wordlist = $name"""


def ingest(
    file: Annotated[Path, Argument(help="The list, or - for standard input.")],
    name: Annotated[str | None, Option(help="Its name. Default: the file's stem.")] = None,
    replace: o.Replace = False,
    form: o.Formatted = o.Format.TABLE,
    folder: o.Folder = defaults.WORKSPACE,
    **options: Unpack[ListOptions],
) -> None:
    """Add a word list, and build its tables.

    Example: hangman ingest de_50k.txt --name german --language de
    """
    with laboratory(folder) as lab:
        stored = lab.ingest(file, name, replace=replace, **options)
        Printer(form).show(lab.sql(_INGESTED, name=stored), lab)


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
    **options: Unpack[ListOptions],
) -> None:
    """Run a read-only query.

    Example: hangman sql "FROM scores_at('american', '_a__ing', 'es')"
    """
    given = list(map(_parameter, param or []))
    if lengths:
        given.append(("length", query_numbers(lengths, "lengths")))
    if lives:
        given.append(("lives", query_numbers(lives, "lives")))
    if words:
        given.append(("wordlist", words))
    files = [query, options.get("exclude"), *(str(v) for key, v in given if key == "wordlist")]
    printer = Printer(form, None, output, overwrite, files)
    with laboratory(folder) as lab:
        values: dict[str, object] = {}
        for key, value in given:
            if values.setdefault(key, value) != value:
                raise InputError(f"The parameter {key!r} is given twice. Give it once.")
        if words or any(value is not None for value in options.values()):
            values["wordlist"] = lab.find(str(values.get("wordlist", defaults.LIST)), **options)
        printer.show(lab.sql(query, values, protect_file=output), lab)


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


def status(
    words: o.AnyWords = None,
    form: o.Formatted = o.Format.TABLE,
    folder: o.Folder = defaults.WORKSPACE,
    **options: Unpack[ListOptions],
) -> None:
    """Show what is stored, stale and unfinished.

    Example: hangman status --words american
    """
    with laboratory(folder) as lab:
        rows = lab.status(words, **options)
        Printer(form).show(rows, lab)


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
    with laboratory(folder) as lab:
        Printer(form).show(lab.list(kind), lab)


def remove(
    name: Annotated[
        str, Argument(help="A stored list, a class such as 'graded class', or your own player.")
    ],
    folder: o.Folder = defaults.WORKSPACE,
) -> None:
    """Drop a word list with its results and reports, a graded class, or a player of your own.

    Example: hangman remove german
    """
    with laboratory(folder) as lab:
        lab.remove(name)
