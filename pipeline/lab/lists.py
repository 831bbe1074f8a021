"""Adding, finding and removing lists.

Under `--reveal`, `--category` or `--exclude`, a list is played as another list that is made from
it and named after those rules, so that results under different rules never mix.
"""

from dataclasses import replace as changed
from pathlib import Path

import polars as pl

from pipeline import defaults
from pipeline.assets import digest
from pipeline.errors import InputError, unknown
from pipeline.game.openings import Reveal
from pipeline.lab.ingesting import (
    as_list,
    bundled,
    file_checksum,
    find_category,
    narrowed,
    read,
    store,
)
from pipeline.lab.options import ListOptions
from pipeline.lab.workspace import Workspace
from pipeline.reading import ReadOptions
from pipeline.reporting.site import drop_reports
from pipeline.store.wordlists import ListInfo, list_rows, refresh_tables, remove_list, stored_lists

_MAX_NAME = 100


def stem(path: Path) -> str:
    return "stdin" if str(path) == "-" else Path(path.name.removesuffix(".gz")).stem


def as_file(words: str | Path) -> Path | None:
    name, path = str(words), Path(words).expanduser()
    return (
        path if name == "-" or (len(name) < 256 and path.exists() and not path.is_dir()) else None
    )


def ingest(
    workspace: Workspace,
    path: Path,
    name: str | None,
    options: ListOptions,
    replace: bool = False,
    secrets: bool = False,
) -> ListInfo:
    name = stem(path) if name is None else name
    if not name.strip() or not name.isprintable() or len(name) > _MAX_NAME:
        raise InputError(
            f"{name!r:.120} cannot name a list. Give --name 1 to {_MAX_NAME} printable characters."
        )
    reading = read(workspace, path, options.reading, secrets)
    info, rows, summary = as_list(reading, name, path, options.fold_accents)
    reveal = Reveal.parse(options.reveal, info.language)
    info, rows = narrowed(
        info, rows, reveal, options.category, excluded_words(workspace, options, info)
    )
    if name == defaults.LIST and not info.credit and not replace:
        find_list(workspace, name, ListOptions())  # The bundled list has that name even unused.
    added = store(workspace, info, rows, replace)
    left = f"\n  The rules leave {info.words:,} words." * (info.words < reading.words.height)
    workspace.progress.tell(summary + left if added else f"{name}: already stored, unchanged.")
    return info


def remove(workspace: Workspace, name: str, other_names: list[str]) -> None:
    if name not in (stored := stored_lists(workspace.database)):
        raise unknown("word list or class", name, [*stored, *other_names])
    for dropped in remove_list(workspace.database, name):
        drop_reports(workspace.database, dropped, workspace.progress)
        workspace.progress.tell(f"Removed {dropped} and its results.")


def find_list(
    workspace: Workspace,
    words: str | Path,
    options: ListOptions | None = None,
    replace: bool = False,
    secrets: bool = False,
) -> ListInfo:
    """The stored list of that name, or the file at that path, which is ingested if it is new."""
    options = options or workspace.options
    stored = stored_lists(workspace.database)
    name = str(words)
    reading, path = ListOptions(**vars(options.reading)), as_file(words)
    if path is None and name in stored:
        info = stored[name]
    elif path is None and name == defaults.LIST:
        info = ingest(workspace, bundled(), None, ListOptions())
    elif path is None and not Path(name).suffix and len(Path(name).parts) < 2:
        raise InputError(
            f"{unknown('word list', name, sorted({*stored, defaults.LIST}))} Or give a file."
        )
    else:
        old = stored.get(stem(path := path or Path(name)))
        same = old and old.file_checksum and old.file_checksum == file_checksum(path)
        is_read = same and options.reading == ReadOptions()
        info = old if old and is_read else ingest(workspace, path, None, reading, replace, secrets)
    if path is None and options.reading != ReadOptions() and options is workspace.options:
        workspace.progress.tell(
            f"{name} is stored already, so the reading options do not change it."
        )
    info = _under_rules(workspace, info, options)
    refresh_tables(workspace.database, info.wordlist)
    workspace.lists[info.wordlist] = info
    return info


def find_vocabulary(workspace: Workspace, words: str | Path) -> ListInfo:
    """The guesser's list, when the reading options are for the secrets."""
    try:
        return find_list(workspace, words, workspace.options.for_vocabulary())
    except InputError as error:
        if not str(error).startswith("Cannot read"):
            raise
        raise InputError(
            f"{error} Options here are for the secrets, so give it to `hangman ingest` first."
        ) from None


def _under_rules(workspace: Workspace, parent: ListInfo, options: ListOptions) -> ListInfo:
    reveal = Reveal.parse(f"{parent.reveal},{options.reveal or ''}", parent.language)
    if str(reveal) == parent.reveal and not (options.category or options.exclude):
        return parent
    rows = list_rows(workspace.database, parent.wordlist)
    excluded = excluded_words(workspace, options, parent)
    rules = {
        "category": options.category and find_category(rows.entries, options.category),
        "exclude": excluded is not None
        and f"{stem(Path(str(options.exclude)))}-{digest(excluded.to_list())[:4]}",
        "reveal": str(reveal) != parent.reveal and reveal,
    }
    name = f"{parent.wordlist}:" + ",".join(
        f"{key}={value}" for key, value in rules.items() if value
    )
    info, rows = narrowed(parent, rows, reveal, options.category, excluded)
    info = changed(info, wordlist=name, parent=parent.wordlist)
    old = stored_lists(workspace.database).get(name)
    if old != info:
        store(workspace, info, rows, replace=bool(old and old.parent))
    return info


def excluded_words(workspace: Workspace, options: ListOptions, info: ListInfo) -> pl.Series | None:
    if not options.exclude:
        return None
    alike = ReadOptions(
        weight_column="none", fold_accents=options.fold_accents, language=info.language
    )
    try:
        return read(workspace, Path(options.exclude).expanduser(), alike, True).words["word"]
    except InputError as error:
        cause = str(error).partition(". ")[0].removeprefix("Cannot read ")
        raise InputError(
            f"Cannot exclude {cause}. Give --exclude a UTF-8 file with one word a line."
        ) from None
