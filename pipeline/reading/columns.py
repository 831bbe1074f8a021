"""Chooses the columns of words, weights and categories."""

import polars as pl

from pipeline.errors import InputError
from pipeline.game.letters import is_word, normalize
from pipeline.reading.cells import Table, sample
from pipeline.reading.read_options import NeedsOption
from pipeline.reading.weights import NUMBER, holds_numbers

_DATE_OR_TIME = r"^(\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}:\d\d)([ T:].*)?$"
_NO_TEXT = rf"{NUMBER}|^\P{{L}}*$|^\p{{L}}+[-_]?\d+$|^<(true|false|null)>$"  # Such as 12 and Q12.
_MANY_ROWS = 10  # From here on, a pattern in a column of numbers is no accident.


def word_column(table: Table, asked: str | None) -> int:
    """The column asked for, else the one named as words, else the first if it holds the words."""
    by_keys = asked == "keys" and asked not in (table.header or [])
    if by_keys or (len(table.columns) == 1 and asked in (None, "all")):
        return 0
    if asked is not None:
        return _find(table, asked, "--word-column")
    samples = list(map(sample, table.columns))
    text = [i for i, cells in enumerate(samples) if _holds_text(cells)]
    named = [i for i in table.named("words") if not samples[i].str.contains(NUMBER).all()]
    found = [i for i in named if normalize(table.label(i)) == "word"] or named
    if not found:
        beside = table.named("categories", "hints", "notes")
        found = [i for i in text if i not in beside] or text or [0]
        first, *later = [i for i in found if not _repeats(table.columns[i])] or found
        rivals = [samples[i] for i in later if not holds_numbers(samples[i])]
        if all(_likeness(samples[first]) > _likeness(cells) for cells in rivals):
            return first
    if len(found) == 1:
        return found[0]
    fix = "Give " + " or ".join(f"--word-column {place + 1}" for place in found[:3])
    if table.header_line == 0:
        fix += f", with --header {table.lines[0]} if that row names the columns"
    if table.unit == "line":
        fix += ". For every cell, give --word-column all"
        fix += ", or --phrases to keep them together" if table.layout.endswith("spaces") else ""
    if table.unit != "entry":
        fix += ". If each column is a category, give --category-column header"
    raise NeedsOption(f"the words could be in {_describe(table, found)}.", f"{fix}.")


def _likeness(cells: pl.Series) -> int:
    """How much they look like entries. Puzzles are often phrases in capitals; hints are not."""
    if 2 * sum(map(is_word, cells)) >= len(cells):
        return 1
    return 2 if cells.str.contains(r"^\p{Lu}[\p{Lu}\s\p{P}]+$").all() else 0


def weight_column(table: Table, words: int, asked: str | None) -> int | None:
    """The column asked for, else the one named as weights, else the only unnamed numbers."""
    if asked is not None:
        column = None if asked.lower() == "none" else _find(table, asked, "--weight-column")
        if column == words:
            raise InputError("--weight-column names the column of words. Choose another, or none.")
        return column
    found = [i for i in table.named("weights") if i != words]
    sure = True
    if not (found or table.named("categories", "hints")):  # Puzzles have points, not weights.
        undated = [sample(cells).str.replace(_DATE_OR_TIME, "date") for cells in table.columns]
        others = [i for i in table.named(None) if holds_numbers(undated[i])]
        numbering = {i: _is_numbering(table.columns[i], i < words) for i in others if i != words}
        found = [i for i in numbering if not numbering[i]]
        sure = not any(numbering[i] is None or (table.header and table.header[i]) for i in found)
    if len(found) > 1 or not sure:
        raise NeedsOption(
            f"cannot tell whether {_describe(table, found)} holds weights.",
            f"Say which does, as in --weight-column {found[0] + 1}, or give --weight-column none.",
        )
    return found[0] if found else None


def _is_numbering(cells: pl.Series, before_words: bool) -> bool | None:
    """Whether a column is ranks or dice rolls. None if it only rises, as counts may too."""
    whole = cells.filter(cells.str.contains(r"^[#(]?[0-9]+(-[1-6])*[.):]?$"))
    digits = whole.str.replace_all("[^0-9]", "")
    numbers = digits.cast(pl.Int64, strict=False).drop_nulls()
    if len(numbers) < max(0.9 * len(cells), 2):
        return False
    rises = (numbers.diff().drop_nulls() > 0).all()
    is_long = len(numbers) >= _MANY_ROWS or (before_words and rises)
    are_dice = numbers.is_unique().all() and digits.str.contains("^[1-6]{2,}$").all()
    # Ranks may tie, start anywhere, and be shuffled by sorting the words. Counts fall.
    are_ranks = (numbers - numbers.rank("min")).n_unique() == 1 and (numbers.diff() > 0).any()
    if is_long and (are_ranks or (are_dice and digits.str.len_bytes().n_unique() == 1)):
        return True
    return None if rises and (is_long or (are_ranks and len(numbers) > 2)) else False


def category_column(table: Table, words: int, asked: str | None) -> int | None:
    """The column asked for, else the one named so, else the only unnamed text that repeats."""
    if asked is not None:
        unused = asked.lower() == "none" or (asked == "header" and table.headings is not None)
        return None if unused else _find(table, asked, "--category-column")
    if table.header:
        return next((i for i in table.named("categories") if i != words), None)
    text = [i for i, cells in enumerate(table.columns) if _holds_text(sample(cells))]
    found = [i for i in text if i != words and _repeats(table.columns[i])]
    return found[0] if len(found) == 1 else None


def _holds_text(some: pl.Series) -> bool:
    return not some.is_empty() and 2 * some.str.contains(_NO_TEXT).sum() <= len(some)


def _repeats(cells: pl.Series) -> bool:
    filled = cells.filter(cells != "")
    return 0 < 2 * filled.n_unique() <= len(filled)


def _find(table: Table, asked: str, option: str) -> int:
    every = list(range(len(table.columns)))
    if asked.isdecimal() and len(asked) < 9 and int(asked) - 1 in every:
        return int(asked) - 1
    named = [i for i, name in enumerate(table.header or []) if normalize(name) == normalize(asked)]
    if len(named) != 1:
        raise InputError(
            f"{option} {asked!r} matches {'several columns' if named else 'no column'}. "
            f"Give the name or number of {_describe(table, named or every)}."
        )
    return named[0]


def _describe(table: Table, columns: list[int]) -> str:
    """Columns by number, each with its name if it has one, and its first value."""
    names = [name and f"{name[:30]}: " for name in table.header or [""] * len(table.columns)]
    values = ["".join(sample(cells).head(1))[:30] for cells in table.columns]
    shown = " or ".join(f"column {i + 1} ({names[i]}{values[i]!r})" for i in columns[:8])
    return shown + (" or a later one" if len(columns) > 8 else "")
