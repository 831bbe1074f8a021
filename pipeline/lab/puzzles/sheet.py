"""A designer's answers: read without being stored, and given back whole beside their results."""

import json
from dataclasses import dataclass, replace

import polars as pl

from pipeline import defaults
from pipeline.assets import digest
from pipeline.game.letters import without_accents
from pipeline.game.openings import Reveal
from pipeline.game.packing import PackedList
from pipeline.lab.lists.ingest import as_list, read
from pipeline.lab.lists.narrowing import Narrowing
from pipeline.lab.lists.origins import ListSource, Words, in_memory, name_of
from pipeline.lab.lists.ranked_sheets import RANKED
from pipeline.lab.lists.resolve import find_guessers_list, find_list
from pipeline.lab.workspace import Workspace
from pipeline.reading.read_options import ReadOptions
from pipeline.store.wordlists import ListInfo, ListRows, list_rows

_VOCABULARY = 30_000


@dataclass(frozen=True)
class Sheet:
    known: PackedList
    secrets: PackedList
    rows: pl.DataFrame  # Rows of `entries`, with the word as it is `played`.
    set_aside: pl.DataFrame | None  # The file's other rows, if the sheet's own columns are wanted.

    def around(self, results: pl.DataFrame) -> pl.DataFrame:
        """The results in their final columns, after the sheet's own."""
        has_categories = results["category"].count() > 0
        names = [name for name in RANKED if has_categories or name != "category_lives"]
        if self.set_aside is None:
            first = ["rank", "word", *["category"] * has_categories, "length", "tier"]
            return results.select(*first, *(name for name in names if name not in [*first, "line"]))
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
        for name in set(names).intersection(own.columns):
            free = ("own_" * n + name for n in range(1, own.width + 1))
            own = own.rename({name: next(new for new in free if new not in own.columns)})
        return own.hstack(rows.select(names))


def open_sheet(
    workspace: Workspace, source: ListSource, has_answers: bool, words: Words | None
) -> Sheet:
    """`source` is the list to rank. With `has_answers` it is another than the guesser's `words`."""
    aside: pl.DataFrame | None
    if has_answers:
        known = find_guessers_list(workspace, defaults.LIST if words is None else words, source)
    else:
        known = find_list(workspace, source)
    if has_answers and not isinstance(source.origin, str):
        known, info, rows, aside = _read_answers(workspace, source, known, words is None)
    else:
        info = find_list(workspace, source)
        rows = list_rows(workspace.database, info.wordlist)
        aside = rows.entries.clear() if has_answers else None
    plain = {c: without_accents(c) for c in sorted(set(info.alphabet) - set(known.alphabet))}
    plain = {c: base for c, base in plain.items() if len(base) == 1 and base in known.alphabet}
    if plain:
        workspace.progress.remark(
            f"The guesser's words have no {', '.join(plain)}, so each comes with its plain letter. "
            "To play that game, give `play` --fold-accents."
        )
    if strange := sorted(set(info.alphabet) - set(known.alphabet) - plain.keys()):
        workspace.progress.remark(
            f"The guesser's words have no {', '.join(strange[:20])}, so entries with one rank too "
            "hard. Give --language, or a vocabulary as --words."
        )
    secrets, entries = _as_played(known, info, rows, plain, merged=aside is None)
    return Sheet(workspace.packed(known.wordlist), secrets, entries, aside)


def _read_answers(
    workspace: Workspace, source: ListSource, known: ListInfo, is_default: bool
) -> tuple[ListInfo, ListInfo, ListRows, pl.DataFrame]:
    """The guesser's list, the sheet as a list under the rules, and the rows that it sets aside."""
    options = source.as_secrets().reading
    origin = source.origin
    assert not isinstance(origin, str)
    # How familiar an entry is comes from the language, so the sheet's numbers are left alone.
    language = options.language or (None if is_default else known.language)
    how = replace(options, columns=replace(options.columns, weight="none"), language=language)
    reading = read(origin, how, workspace.progress)
    found = str(reading.spelling.language)
    if found != known.language and is_default:
        from pipeline.lab.lists.usage import is_mostly_in

        if language or is_mostly_in(reading.entries["spelling"].to_list(), found):
            known = _commonest_words(workspace, source, found)
        else:
            reading = replace(reading, spelling=replace(reading.spelling, language=known.language))
    info, rows, summary = as_list(reading, name_of(origin), origin)
    workspace.progress.tell(f"{info.wordlist}: {summary}")
    rules = replace(source.rules, reveal=known.reveal)
    info, rows = Narrowing.of(rules, info, rows.entries, workspace.progress).apply(info, rows)
    is_played = pl.col("reason").is_null() & pl.col("word").is_in(rows.words["word"].implode())
    aside = reading.entries.filter(~is_played)
    if rules.category:
        aside = aside.filter(category=rows.entries["category"][0])
    why = "set aside: " + pl.col("reason").fill_null("excluded")
    return known, info, rows, aside.select("line", "entry", "cells", "category", why=why)


def _commonest_words(workspace: Workspace, source: ListSource, language: str) -> ListInfo:
    """A vocabulary for a sheet that is not in English."""
    from pipeline.lab.lists.usage import commonest

    reading = ReadOptions(language, fold_accents=source.reading.fold_accents)
    words = in_memory(
        pl.DataFrame({"word": commonest(language, _VOCABULARY)}), f"wordfreq-{language}"
    )
    known = find_list(workspace, ListSource(words, reading, replace(source.rules, category=None)))
    workspace.progress.remark(
        f"The guesser knows {known.wordlist}: the commonest words of {language!r}, by Robyn "
        "Speer's wordfreq (CC BY-SA 4.0). Change that with --words or --language."
    )
    return known


def _as_played(
    known: ListInfo, info: ListInfo, rows: ListRows, plain: dict[str, str], merged: bool
) -> tuple[PackedList, pl.DataFrame]:
    """With each accent that the guesser's words never have as its `plain` letter."""
    played = pl.col("word").str.replace_many(plain) if plain else pl.col("word")
    entries = rows.entries
    if entries.is_empty():  # A list from format 1.
        entries = pl.concat([entries, rows.words.select("word", entry="word")], how="diagonal")
    entries = (
        entries.unique(["word", "category"], keep="first") if merged else entries
    ).with_columns(played=played)
    usage = rows.words.group_by(played).agg(pl.col("usage").sum()).sort("word")
    if plain and not info.weight_column:  # People also write such a word without its accents.
        from pipeline.lab.lists.usage import usage_of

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
