"""From a file to the rows of a list, and those rows into the workspace."""

import hashlib
from dataclasses import replace
from pathlib import Path

import polars as pl

from pipeline import defaults
from pipeline.assets import asset, digest
from pipeline.errors import InputError, unknown
from pipeline.game.letters import is_letter
from pipeline.game.openings import Reveal
from pipeline.lab.workspace import Workspace
from pipeline.masking import Mask
from pipeline.reading import Reading, ReadOptions, read_list
from pipeline.reporting.site import drop_reports
from pipeline.store.wordlists import ListInfo, ListRows, add_list

_CREDIT = (
    "The a-to-z entries of Debian's wamerican 2020.12.07, made from SCOWL "
    "(copyright Kevin Atkinson and others; permissive licence)."
)
ENTRY_COLUMNS = ["line", "entry", "word", "category", "hint", "cells"]


def bundled() -> Path:
    return asset("data", f"{defaults.LIST}.txt")


def file_checksum(path: Path) -> str | None:
    """None for a pipe, which can be read only once."""
    if str(path) == "-" or not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def read(workspace: Workspace, path: Path, options: ReadOptions, secrets: bool) -> Reading:
    from pipeline.lab import usage

    options = replace(options, language=options.language and usage.check_language(options.language))
    with workspace.progress.task(f"Reading {path.name}"):
        return read_list(path, options, secrets, usage.guess_language)


def as_list(
    reading: Reading, name: str, path: Path, fold_accents: bool
) -> tuple[ListInfo, ListRows, str]:
    """The list, and a summary of how it was read."""
    from pipeline.lab.usage import usage_of

    entries, found = reading.entries.filter(pl.col("reason").is_null()), 0
    words = reading.words.with_columns(length=pl.col("word").str.len_chars(), usage="weight")
    if reading.weight_column is None:
        spelt = entries.unique("word", keep="first").sort("word")["spelling"].to_list()
        used, found = usage_of(spelt, str(reading.language), fold_accents)
        words = words.with_columns(usage=pl.Series(used, dtype=pl.Float64))
    text, checksum = "\n".join(words["word"]), file_checksum(path)
    by_language = reading.weight_column is None and (reading.language, fold_accents)
    # Spaces part the words here, as in format 1, so those inside a phrase are told apart.
    joined = text.replace(" ", "\t").replace("\n", " ").encode()
    info = ListInfo(
        wordlist=name,
        words=words.height,
        alphabet=_alphabet(words),
        language=reading.language,
        weight_column=reading.weight_column,
        layout=reading.layout,
        duplicates=reading.duplicates,
        source=ascii(path.name)[1:-1] if not path.name.isprintable() else path.name,
        credit=_CREDIT if checksum == file_checksum(bundled()) else None,
        file_checksum=checksum,
        checksum=digest(joined, words["weight"].to_numpy().tobytes(), by_language),
    )
    return (
        info,
        ListRows(words, entries.select(ENTRY_COLUMNS), reading.rejected),
        _summary(info, reading, found),
    )


def _alphabet(words: pl.DataFrame) -> str:
    return "".join(sorted(filter(is_letter, set(words["word"].str.join().item()))))


def narrowed(
    info: ListInfo, rows: ListRows, reveal: Reveal, category: str | None, excluded: pl.Series | None
) -> tuple[ListInfo, ListRows]:
    """The list under these rules."""
    words, entries = rows.words, rows.entries
    if category:
        entries = entries.filter(category=find_category(entries, category))
        words = words.join(entries, on="word", how="semi")
    if excluded is not None:
        words, entries = (
            frame.filter(~pl.col("word").is_in(excluded.implode())) for frame in (words, entries)
        )
    if words.is_empty():
        raise InputError("--exclude leaves no word. Give a shorter file, or another list.")
    if str(reveal) or category or excluded is not None:
        checksum = digest(info.checksum, str(reveal), words["word"].sort().str.join("\n").item())
        info = replace(
            info,
            words=words.height,
            alphabet=_alphabet(words),
            checksum=checksum,
            reveal=str(reveal),
        )
    return info, ListRows(words, entries, rows.rejected_entries)


def find_category(entries: pl.DataFrame, asked: str) -> str:
    names = entries["category"].drop_nulls().unique().sort().to_list()
    if not names:
        raise InputError(
            "The list has no categories. Name their column with --category-column, or leave "
            "--category out."
        )
    for name in sorted(names, key=lambda name: name != asked):
        if name.casefold() == asked.casefold():
            return str(name)
    raise unknown("category", asked, names)


def store(workspace: Workspace, info: ListInfo, rows: ListRows, replace: bool) -> bool:
    """False if it was there already."""
    openings = Reveal.parse(info.reveal).openings(rows.words["word"].to_list())
    rows = rows._replace(words=rows.words.with_columns(opening=pl.Series(openings)))
    with workspace.progress.task(f"Building the tables of {info.wordlist}"):
        dropped = add_list(workspace.database, info, rows, replace)
    for name in dropped or ():
        drop_reports(workspace.database, name, workspace.progress)
    return dropped is not None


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
    if categories := reading.entries["category"].drop_nulls().n_unique():
        lacking = reading.entries.filter(pl.col("reason").is_null())["category"].null_count()
        lines[-1] += (
            f" Categories: {categories:,}"
            + f"; entries with none: {lacking:,}" * bool(lacking)
            + "."
        )
    if reading.rejected["reason"].str.starts_with("contains").any():
        lines[-1] += " --phrases would keep entries with marks."
    mask = Mask(info.language)
    lines += [
        f"  {count:,} set aside, {reason}: first on line {line}, {mask(entry[:40])!r}"
        for reason, count, line, entry in reasons.rows()
    ]
    return "\n".join(lines)
