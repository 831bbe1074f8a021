"""Commands about what is stored: ingest, sql, status, list and remove."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pipeline.cli import options as o
from pipeline.defaults import DEFAULT_LIST, DEFAULT_WORKSPACE
from pipeline.errors import InputError, unknown


def ingest(
    file: Annotated[Path, Argument(help="The list, or - for standard input.")],
    name: Annotated[str | None, Option(help="Its name. Default: the file's stem.")] = None,
    language: Annotated[
        str | None, Option(help="Its language, such as de, for word frequencies. Default: guessed.")
    ] = None,
    encoding: Annotated[str, Option(help="The text's encoding, such as cp1252.")] = "utf-8",
    word_column: Annotated[
        str | None, Option(help="A header, a number from 1, or 'all' if every cell is a word.")
    ] = None,
    weight_column: Annotated[
        str | None, Option(help="A header, a number from 1, or 'none'.")
    ] = None,
    fold_accents: Annotated[bool, Option("--fold-accents", help="Read café as cafe.")] = False,
    replace: o.Replace = False,
    form: o.Formatted = o.Format.TABLE,
    folder: o.Folder = DEFAULT_WORKSPACE,
) -> None:
    """Add a word list, and build its tables.

    Example: hangman ingest de_50k.txt --name german --language de
    """
    from pipeline.cli.output import emit
    from pipeline.lab import lists
    from pipeline.reading import ReadOptions
    from pipeline.reporting.site import prune_reports

    workspace = o.open_workspace(folder)
    options = ReadOptions(encoding, word_column, weight_column, fold_accents)
    info = lists.ingest(workspace, file, name, language, options, replace)
    if replace:
        prune_reports(workspace.database)
    query = """
        SELECT wordlist, words, duplicates,
            (SELECT count(*) FROM rejected_entries WHERE wordlist = $name) AS set_aside,
            language, weight_column
        FROM wordlists WHERE wordlist = $name"""
    emit(workspace.database.frame(query, name=info.wordlist), form)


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
    lengths: Annotated[int | None, Option(min=1, help="Sets the parameter length.")] = None,
    lives: Annotated[int | None, Option(min=1, help="Sets the parameter lives.")] = None,
    form: o.Formatted = o.Format.TABLE,
    output: o.Output = None,
    overwrite: o.Overwrite = False,
    folder: o.Folder = DEFAULT_WORKSPACE,
) -> None:
    """Run a read-only query.

    Example: hangman sql "FROM scores_at('american', '_a__ing', 'es')"
    """
    from pipeline.cli.output import check_output, emit
    from pipeline.lab.lists import find_list
    from pipeline.store.queries import run_query
    from pipeline.store.wordlists import stored_lists

    check_output(output, overwrite)
    text, parameters = _query_text(query), dict(map(_parameter, param or []))
    workspace = o.open_workspace(folder)
    stored = stored_lists(workspace.database)
    shared: dict[str, object] = {"length": lengths, "lives": lives}
    if words or not stored or (DEFAULT_LIST not in stored and f"'{DEFAULT_LIST}'" in text):
        only = len(stored) == 1 and "getvariable('wordlist')" in text
        words = words or (next(iter(stored)) if only else DEFAULT_LIST)
        shared["wordlist"] = find_list(workspace, words).wordlist
    parameters = {key: value for key, value in shared.items() if value} | parameters
    emit(run_query(workspace.database, text, parameters), form, output)


def _query_text(query: str) -> str:
    from pipeline.store.queries import saved_queries

    saved = saved_queries()
    if (name := query.replace("-", "_")) in saved:
        return saved[name]
    is_file = False
    with suppress(OSError, ValueError):  # SQL may be too long to be a file's name.
        is_file = Path(query).exists() and bool(query.strip())
    if query == "-" or is_file or (query.endswith(".sql") and " " not in query):
        try:
            data = sys.stdin.buffer.read() if query == "-" else Path(query).read_bytes()
            return data.decode("utf-8-sig")
        except OSError as error:
            raise InputError(f"Cannot read {query!r}: {error.strerror}. Check the path.") from error
        except UnicodeError as error:
            raise InputError(f"{query!r} is not UTF-8 text. Save it as UTF-8.") from error
    if name.isidentifier():
        raise unknown("saved query", query, saved)
    return query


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


def status(
    words: o.AnyWords = None,
    form: o.Formatted = o.Format.TABLE,
    folder: o.Folder = DEFAULT_WORKSPACE,
) -> None:
    """Show what is stored, stale and unfinished.

    Example: hangman status --words american
    """
    from pipeline.cli.output import emit
    from pipeline.lab.lists import find_list
    from pipeline.lab.status import status

    workspace = o.open_workspace(folder)
    name = words and find_list(workspace, words).wordlist
    rows = status(workspace.database)
    if rows.is_empty():
        workspace.progress.tell(f"Nothing is stored in '{folder}' yet. Start with `hangman run`.")
    emit(rows.filter(wordlist=name) if name else rows, form)


def list_(
    kind: Annotated[
        str | None, Argument(help="Only strategies, defendants, lists or queries.")
    ] = None,
    form: o.Formatted = o.Format.TABLE,
    folder: o.Folder = DEFAULT_WORKSPACE,
) -> None:
    """Name the strategies, defendants, word lists and saved queries.

    Example: hangman list strategies
    """
    import polars as pl

    from pipeline.cli.output import emit
    from pipeline.players.registry import DEFENDANTS, STRATEGIES
    from pipeline.store.queries import saved_queries
    from pipeline.store.wordlists import stored_lists

    kinds = {
        "strategies": "strategy",
        "defendants": "defendant",
        "lists": "list",
        "queries": "query",
    }
    if kind and kind not in kinds:
        raise unknown("kind", kind, kinds)
    stored = stored_lists(o.open_workspace(folder).database)
    lists = {DEFAULT_LIST: "the bundled list, ingested on first use"}
    lists |= {name: f"{info.words:,} words from {info.source}" for name, info in stored.items()}
    rows = [
        (side.role, name, entry.description)
        for side in (STRATEGIES, DEFENDANTS)
        for name, entry in side.entries.items()
    ]
    rows += [("list", *item) for item in lists.items()]
    rows += [("query", name, text.splitlines()[0][3:]) for name, text in saved_queries().items()]
    table = pl.DataFrame(rows, ["kind", "name", "description"], orient="row")
    emit(table.filter(kind=kinds[kind]) if kind else table, form)


def remove(
    name: Annotated[str, Argument(help="A stored list's name.")],
    folder: o.Folder = DEFAULT_WORKSPACE,
) -> None:
    """Drop a word list, with its results and its report.

    Example: hangman remove german
    """
    from pipeline.reporting.site import prune_reports
    from pipeline.store.wordlists import remove_list, stored_lists

    workspace = o.open_workspace(folder)
    if name not in (stored := stored_lists(workspace.database)):
        raise unknown("word list", name, stored)
    remove_list(workspace.database, name)
    prune_reports(workspace.database)
    workspace.progress.tell(f"Removed {name} and its results.")
