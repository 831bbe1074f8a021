"""A designer's answers: read without being stored, and given back whole beside their results."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from pipeline.assets import digest
from pipeline.game.letters import without_accents
from pipeline.game.openings import Reveal
from pipeline.jobs.packing import PackedList
from pipeline.lab import lists
from pipeline.lab.ingesting import as_list, narrowed, read
from pipeline.lab.workspace import Workspace
from pipeline.store.wordlists import ListInfo, ListRows, list_rows

_RESULTS = (
    "word difficulty rank tier length margin win_rate lives_needed tier_lives "
    "category_lives overall_lives known family family_size rare_letters why method"
)


@dataclass(frozen=True)
class Sheet:
    known: PackedList
    secrets: PackedList
    rows: pl.DataFrame  # Rows of `entries`, with the word as it is `played`.
    set_aside: pl.DataFrame | None  # The file's other rows, if the sheet's own columns are wanted.

    def around(self, results: pl.DataFrame) -> pl.DataFrame:
        """The results in their final columns, after the sheet's own."""
        has_categories = results["category"].count() > 0
        names = [n for n in _RESULTS.split() if has_categories or n != "category_lives"]
        if self.set_aside is None:
            first = ["rank", "word", *["category"] * has_categories, "length", "tier"]
            return results.select(*first, *(name for name in names if name not in first))
        rows = pl.concat([results, self.set_aside], how="diagonal_relaxed")
        typed = [
            json.loads(cells) if cells else {"entry": entry}
            for cells, entry in rows.select("cells", "entry").rows()
        ]
        own = pl.DataFrame(typed, infer_schema_length=None)
        if has_categories and not any(
            set(results["category"].drop_nulls()) <= set(cells) for cells in own
        ):
            own = own.with_columns(category=rows["category"])
        own = own.rename(lambda name: f"own_{name}" if name in {*names, "line"} else name)
        return own.hstack(rows.select(*names, "line"))


def open_sheet(workspace: Workspace, words: str | Path, answers: str | Path | None) -> Sheet:
    options, aside = workspace.options, None
    known = (lists.find_vocabulary if answers else lists.find_list)(workspace, words)
    if answers and (path := lists.as_file(answers)):
        # How familiar an entry is comes from the language, so the sheet's numbers are left alone.
        how = replace(
            options.reading, weight_column="none", language=options.language or known.language
        )
        reading = read(workspace, path, how, secrets=True)
        info, rows, summary = as_list(reading, lists.stem(path), path, options.fold_accents)
        workspace.progress.tell(summary)
        excluded = lists.excluded_words(workspace, options, info)
        info, rows = narrowed(info, rows, Reveal.parse(known.reveal), options.category, excluded)
        aside = reading.entries.filter(pl.col("reason").is_not_null() & (not options.category))
        aside = aside.select(
            "line", "entry", "cells", "category", why="set aside: " + pl.col("reason")
        )
    else:
        info = lists.find_list(workspace, answers) if answers else known
        rows = list_rows(workspace.database, info.wordlist)
        aside = rows.entries.clear() if answers else None
    return Sheet(
        workspace.packed(known.wordlist), *_as_played(known, info, rows, aside is None), aside
    )


def _as_played(
    known: ListInfo, info: ListInfo, rows: ListRows, merged: bool
) -> tuple[PackedList, pl.DataFrame]:
    """An accent that the guesser's words never have comes with its plain letter."""
    plain = {c: without_accents(c) for c in set(info.alphabet) - set(known.alphabet)}
    plain = {c: base for c, base in plain.items() if len(base) == 1 and base in known.alphabet}
    played = pl.col("word").str.replace_many(plain) if plain else pl.col("word")
    entries = rows.entries
    if entries.is_empty():  # A list from format 1.
        entries = pl.concat([entries, rows.words.select("word", entry="word")], how="diagonal")
    entries = (
        entries.unique(["word", "category"], keep="first") if merged else entries
    ).with_columns(played=played)
    usage = rows.words.group_by(played).agg(pl.col("usage").sum()).sort("word")
    if plain and not info.weight_column:  # People also write such a word without its accents.
        from pipeline.lab.usage import usage_of

        unaccented = usage_of(usage["word"].to_list(), str(info.language), fold_accents=True)[0]
        usage = usage.with_columns(usage=pl.max_horizontal("usage", pl.Series(unaccented)))
    members = (
        entries.drop_nulls("category").group_by("category").agg(pl.col("played").unique().sort())
    )
    categories, text = dict(sorted(members.rows())), usage["word"].str.join("\n").item()
    weights = usage["usage"].to_numpy(writable=True)
    mark = digest(text, weights.tobytes(), categories)
    return PackedList(
        info.wordlist, mark, mark, text, weights, Reveal.parse(known.reveal), categories
    ), entries
