"""Values as Markdown. `Markup` is ready for the page, and everything else is mere text."""

import json
import math
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from markupsafe import Markup

from pipeline.ranges import format_ranges

_ACTIVE = re.compile(r"[\x00-\x1f!-/:-@\[-`{-~]")
_PLAIN_CODE = re.compile(r"[^\s`{}<>|\\]+")
_NOISE = 1e-9


def text(value: object) -> Markup:
    """Punctuation as character references, which Quarto, Markdown and HTML all leave as text."""
    if isinstance(value, Markup):
        return value
    return Markup(_ACTIVE.sub(lambda found: f"&#{ord(found[0])};", str(value)))


def code(value: str) -> Markup:
    """In a fixed-width font, unless something in it would come alive between backticks."""
    return Markup(f"`{value}`") if _PLAIN_CODE.fullmatch(value) else text(value)


def typst_string(value: str) -> Markup:
    return Markup('"' + _ACTIVE.sub(lambda found: f"\\u{{{ord(found[0]):x}}}", value) + '"')


def compact_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def number(value: float) -> str:
    """A whole number with separators, and any other to two places."""
    return f"{value:,.0f}" if abs(value - round(value)) < _NOISE else f"{value:,.2f}"


def decimal(value: float, places: int = 2) -> str:
    return f"{value:,.{places}f}".replace("-", "−")


def percent(share: float) -> str:
    """Only a certainty is 0% or 100%."""
    if min(share, 1 - share) < 1e-12:
        return f"{abs(share):.0%}"
    if min(share, 1 - share) < 0.0001 - 1e-12:
        return "under 0.01%" if share < 0.5 else "over 99.99%"
    return f"{share:.2%}"


def outwards(bound: float, way: Callable[[float], int], scale: float = 1e4) -> float:
    """A bound rounded by `floor` or `ceil`. Float error must not cost it its last digit."""
    return way(round(bound * scale, 8)) / scale


def bounds(ends: Sequence[float]) -> str:
    """A range of chances, rounded outwards so that it is still proven."""
    low, high = ends
    if low == high:
        return percent(low)
    return f"{100 * outwards(low, math.floor):.2f}–{100 * outwards(high, math.ceil):.2f}%"


def interval(ends: Sequence[float]) -> str:
    return "exact" if ends[0] == ends[1] else bounds(ends)


def span(ends: Sequence[float]) -> str:
    return " to ".join(dict.fromkeys(map(number, ends)))


def counted(amount: float | Sequence[float], one: str, many: str = "") -> str:
    """`1 word`, `2 words` or `2 to 3 words`."""
    written = span(amount) if isinstance(amount, Sequence) else number(amount)
    return f"{written} {one if written == '1' else many or one + 's'}"


def ranges(numbers: Iterable[int]) -> str:
    return format_ranges(set(numbers)).replace("-", "–").replace(",", ", ")


def lengths(numbers: Iterable[int]) -> str:
    distinct = set(numbers)
    return f"{'length' if len(distinct) == 1 else 'lengths'} {ranges(distinct)}"


def series(items: Iterable[str], most: int = 12) -> Markup:
    """`a`, `b` and `c`, with a count in place of those past `most`."""
    written = [code(item) for item in items]
    if len(written) > most + 1:
        written[most:] = [text(f"{len(written) - most:,} more")]
    *rest, last = written
    return Markup(f"{', '.join(rest)} and {last}") if rest else last


def words(items: Sequence[str], most: int = 12) -> Markup:
    """Words side by side, for a table's cell."""
    most += len(items) == most + 1
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return Markup(" ".join(map(code, items[:most])) + more)


_LEFT: dict[str, Callable[[Any], str]] = {f.__name__: f for f in (text, code, words, ranges)}
_RIGHT: dict[str, Callable[[Any], str]] = {
    f.__name__: f for f in (number, decimal, percent, bounds, interval, span)
}


def pipe_table(rows: Iterable[dict[str, Any]], columns: dict[str, str]) -> Markup:
    """Each column is given as `Heading|format`. The format is `text` if none is named."""
    headings, _, kinds = zip(*(column.partition("|") for column in columns.values()), strict=True)
    writers = [(_LEFT | _RIGHT)[kind or "text"] for kind in kinds]
    lines = [headings, tuple("--:" if kind in _RIGHT else ":--" for kind in kinds)]
    lines += [
        tuple(
            "–" if row[name] is None else text(write(row[name]))
            for name, write in zip(columns, writers, strict=True)
        )
        for row in rows
    ]
    return Markup("\n".join(f"| {' | '.join(line)} |" for line in lines))


FILTERS: dict[str, Callable[..., str]] = (
    _LEFT | _RIGHT | {f.__name__: f for f in (counted, lengths, series, pipe_table, typst_string)}
)
