"""Getting a word list into the workspace, and finding the one that `--words` names."""

import hashlib
from pathlib import Path

import polars as pl

from pipeline import defaults
from pipeline.assets import asset, digest
from pipeline.errors import InputError, unknown
from pipeline.lab.workspace import Workspace
from pipeline.masking import Mask
from pipeline.reading import Reading, ReadOptions, read_list
from pipeline.reporting.site import drop_reports
from pipeline.store.wordlists import ListInfo, add_list, refresh_tables, remove_list, stored_lists

_CREDIT = (
    "The a-to-z entries of Debian's wamerican 2020.12.07, made from SCOWL "
    "(copyright Kevin Atkinson and others; permissive licence)."
)
_MAX_NAME = 100


def _bundled() -> Path:
    return asset("data", f"{defaults.LIST}.txt")


def _stem(path: Path) -> str:
    return "stdin" if str(path) == "-" else Path(path.name.removesuffix(".gz")).stem


def _file_checksum(path: Path) -> str | None:
    """None for a pipe, which can be read only once."""
    if str(path) == "-" or not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def ingest(
    workspace: Workspace,
    path: Path,
    name: str | None = None,
    options: ReadOptions = ReadOptions(),  # noqa: B008
    replace: bool = False,
) -> ListInfo:
    from pipeline.lab import usage

    name = _stem(path) if name is None else name
    if not name.strip() or not name.isprintable() or len(name) > _MAX_NAME:
        raise InputError(
            f"{name!r:.120} cannot name a list. Give --name 1 to {_MAX_NAME} printable characters."
        )
    language = options.language and usage.check_language(options.language)
    with workspace.progress.task(f"Reading {path.name}"):
        reading = read_list(path, options)
        words = reading.words.with_columns(length=pl.col("word").str.len_chars(), usage="weight")
        spelt = words["word"].to_list()
        language, found = language or usage.guess_language(spelt), 0
        if reading.weight_column is None:
            used, found = usage.usage_of(spelt, language, options.fold_accents)
            words = words.with_columns(usage=pl.Series(used, dtype=pl.Float64))
    text, file_checksum = " ".join(spelt), _file_checksum(path)
    is_bundled = file_checksum == _file_checksum(_bundled())
    by_language = reading.weight_column is None and (language, options.fold_accents)
    info = ListInfo(
        wordlist=name,
        words=len(spelt),
        alphabet="".join(sorted(set(text) - {" "})),
        language=language,
        weight_column=reading.weight_column,
        layout=reading.layout,
        duplicates=reading.duplicates,
        source=ascii(path.name)[1:-1] if not path.name.isprintable() else path.name,
        credit=_CREDIT if is_bundled else None,
        file_checksum=file_checksum,
        checksum=digest(text.encode(), words["weight"].to_numpy().tobytes(), by_language),
    )
    if name == defaults.LIST and not is_bundled and not replace:
        find_list(
            workspace, defaults.LIST
        )  # The bundled list has that name even before it is used.
    with workspace.progress.task(f"Building the tables of {name}"):
        added = add_list(workspace.database, info, words, reading.rejected, replace)
    if added and replace:
        drop_reports(workspace.database, name, workspace.progress)
    workspace.progress.tell(
        _summary(info, reading, found) if added else f"{name}: already stored, unchanged."
    )
    return info


def remove(workspace: Workspace, name: str) -> None:
    if name not in (stored := stored_lists(workspace.database)):
        raise unknown("word list", name, stored)
    remove_list(workspace.database, name)
    drop_reports(workspace.database, name, workspace.progress)
    workspace.progress.tell(f"Removed {name} and its results.")


def _summary(info: ListInfo, reading: Reading, found: int) -> str:
    weights = (
        f"Weights are from {info.weight_column}."
        if info.weight_column
        else f"No weights; usage is from wordfreq for {info.language!r} (change with --language), "
        f"which knows {found:,} of the words."
    )
    lines = [
        f"{info.wordlist}: kept {info.words:,} words in {len(info.alphabet)} letters; "
        f"merged {info.duplicates:,} duplicates; set aside {reading.rejected.height:,} entries.",
        f"  Read as {info.layout}. {weights}",
    ]
    reasons = reading.rejected.group_by("reason", maintain_order=True).agg(
        pl.len(), pl.all().first()
    )
    mask = Mask(info.language)
    lines += [
        f"  {count:,} set aside, {reason}: first on line {line}, {mask(entry[:40])!r}"
        for reason, count, line, entry in reasons.rows()
    ]
    return "\n".join(lines)


def find_list(workspace: Workspace, words: str | Path, replace: bool = False) -> ListInfo:
    """The stored list of that name, or the file at that path, which is ingested if it is new."""
    stored, name, path = stored_lists(workspace.database), str(words), Path(words).expanduser()
    is_file = name == "-" or (len(name) < 4096 and path.exists() and not path.is_dir())
    if name in stored and not is_file:
        info = stored[name]
    elif name == defaults.LIST and not is_file:
        info = ingest(workspace, _bundled())
    elif not is_file and not path.suffix and len(path.parts) < 2:
        raise InputError(
            f"{unknown('word list', name, sorted({*stored, defaults.LIST}))} Or give a file."
        )
    else:
        old = stored.get(_stem(path))
        same = old and old.file_checksum and old.file_checksum == _file_checksum(path)
        info = old if old and same else ingest(workspace, path, replace=replace)
    refresh_tables(workspace.database, info.wordlist)
    workspace.lists[info.wordlist] = info
    return info
