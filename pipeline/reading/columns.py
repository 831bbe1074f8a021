"""Chooses the column of words and the column of weights."""

import polars as pl

from pipeline.errors import InputError
from pipeline.game.letters import is_word, normalize
from pipeline.reading.cells import Table
from pipeline.reading.headers import (
    names_categories,
    names_hints,
    names_weights,
    names_words,
    rules_out_weights,
)
from pipeline.reading.weights import holds_numbers

_DATE_OR_TIME = r"^(\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}:\d\d)([ T:].*)?$"
_MANY_ROWS = 10  # From here on, a pattern in a column of numbers is no accident.


def word_column(table: Table, asked: str | None) -> int:
    """The column asked for, else the one named as words, else the only one that holds words."""
    if asked is not None and not (asked == "all" and len(table.columns) == 1):
        return _find(table, asked, "--word-column")
    names = [normalize(name) for name in table.header or [""] * len(table.columns)]
    text = [
        i for i, cells in enumerate(table.columns) if cells.head(1000).str.contains(r"\p{L}").any()
    ]
    found = (
        [i for i, name in enumerate(names) if name == "word"]
        or [i for i in text if names_words(names[i])]
        or text
    )
    for is_likely in (
        lambda i: not holds_numbers(table.columns[i]),
        lambda i: not (names_categories(names[i]) or names_hints(names[i])),
        lambda i: not _repeats(table.columns[i]),
        lambda i: _are_entries(table.columns[i]),
    ):
        found = list(filter(is_likely, found)) or found
    # Puzzles are often written in capitals, and what stands beside them is not.
    in_capitals = [i for i in found if _in_capitals(table.columns[i])]
    if in_capitals == found[:1] and found and _word_share(table.columns[found[0]]) < 0.5:
        return found[0]
    if len(found) > 1:
        raise _which_column(table, found)
    return found[0] if found else 0


def _are_entries(cells: pl.Series) -> bool:
    return _word_share(cells) >= 0.5 or _in_capitals(cells)


def _in_capitals(cells: pl.Series) -> bool:
    """Whether they are words or phrases with no small letter, unlike codes such as N1."""
    filled = cells.filter(cells != "")
    return bool(filled.str.contains(r"^\p{Lu}[\p{Lu}\s\p{P}]+$").all())


def _which_column(table: Table, found: list[int]) -> InputError:
    advice = f"Choose one with --word-column, such as --word-column {found[0] + 1}"
    if table.unit == "line":
        advice += ", or --word-column all for every cell"
    if table.unit != "entry":
        advice += ". If each column is a category, give --category-column header"
    return InputError(f"the words could be in {_describe(table, found)}. {advice}.")


def weight_column(table: Table, words: int, asked: str | None) -> int | None:
    """The column asked for, else the one named as weights, else the only unnamed numbers."""
    if asked is not None:
        column = None if asked.lower() == "none" else _find(table, asked, "--weight-column")
        if column == words:
            raise InputError("--weight-column names the column of words. Choose another, or none.")
        return column
    names = table.header or [""] * len(table.columns)
    others = [i for i, name in enumerate(names) if i != words and not rules_out_weights(name)]
    if named := [i for i in others if names_weights(names[i])]:
        found = named
        sure = True
    elif any(names_categories(name) or names_hints(name) for name in names):
        return None  # A sheet of puzzles, whose numbers are such as points and prices.
    else:
        numbers = [i for i in others if _holds_amounts(table.columns[i])]
        found = [i for i in numbers if not _is_numbering(table.columns[i], i < words)]
        sure = not any(names[i] or _may_be_numbering(table.columns[i], i < words) for i in found)
    if len(found) > 1 or not sure:
        raise InputError(
            f"cannot tell whether {_describe(table, found)} holds weights. "
            f"Say which does, as in --weight-column {found[0] + 1}, or give --weight-column none."
        )
    return found[0] if found else None


def category_column(table: Table, words: int, asked: str | None) -> int | None:
    """The column asked for, else the one named so, else the only unnamed text that repeats."""
    if asked is not None:
        unused = asked.lower() == "none" or (asked == "header" and table.headings is not None)
        return None if unused else _find(table, asked, "--category-column")
    others = [i for i in range(len(table.columns)) if i != words]
    if table.header:
        return next((i for i in others if names_categories(table.header[i])), None)
    found = [
        i for i in others if _repeats(table.columns[i]) and not holds_numbers(table.columns[i])
    ]
    return found[0] if len(found) == 1 else None


def hint_column(table: Table) -> int | None:
    return next((i for i, name in enumerate(table.header or []) if names_hints(name)), None)


def _holds_amounts(cells: pl.Series) -> bool:
    """Numbers, but not dates or times of day."""
    return (
        holds_numbers(cells) and 2 * cells.str.contains(_DATE_OR_TIME).sum() < (cells != "").sum()
    )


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
    """Columns by number, each with its header or first cell."""
    names = table.header or [cells[0] for cells in table.columns]
    shown = " or ".join(f"column {i + 1} ({names[i][:30]!r})" for i in columns[:8])
    return shown + (" or a later one" if len(columns) > 8 else "")


def _word_share(cells: pl.Series) -> float:
    """The share of words among the filled cells, from an even sample."""
    filled = cells.filter(cells != "")
    sample = filled.gather_every(len(filled) // 1000 + 1)
    return sum(map(is_word, sample)) / max(len(sample), 1)


def _whole_numbers(cells: pl.Series) -> pl.Series:
    """The cells that are like 12, `12.`, `12)` or 1-2-3; none if a tenth are anything else."""
    whole = cells.filter(cells.str.contains(r"^[#(]?[0-9]+(-[1-6])*[.):]?$"))
    numbers = whole.str.replace_all("[^0-9]", "").cast(pl.Int64, strict=False).drop_nulls()
    return numbers if len(numbers) >= 0.9 * len(cells) else numbers.clear()


def _rises(numbers: pl.Series) -> bool:
    return len(numbers) > 1 and bool((numbers.diff().drop_nulls() > 0).all())


def _is_numbering(cells: pl.Series, before_words: bool) -> bool:
    """Whether a column is plainly ranks or dice rolls."""
    numbers = _whole_numbers(cells)
    many = len(numbers) >= _MANY_ROWS
    if not (many or (before_words and _rises(numbers))):
        return False
    digits = numbers.cast(pl.String)
    same_length = digits.str.len_bytes().n_unique() == 1
    if same_length and digits.str.contains("^[1-6]{2,}$").all() and numbers.is_unique().all():
        return True
    # Ranks may tie, start anywhere, and be shuffled by sorting the words. Counts fall.
    ranked = (numbers - numbers.rank("min")).n_unique() == 1
    return ranked and not numbers.is_sorted(descending=True)


def _may_be_numbering(cells: pl.Series, before_words: bool) -> bool:
    """Whether a column rises like ranks with gaps, or is a few rows of 1, 2, 3."""
    numbers = _whole_numbers(cells)
    counting = len(numbers) > 2 and numbers[0] == 1 and numbers[-1] == len(numbers)
    return _rises(numbers) and (before_words or counting or len(numbers) >= _MANY_ROWS)
