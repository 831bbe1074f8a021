"""Numbers as options take them: `8`, `4-9` or `3,5`."""

import re
from collections.abc import Collection, Iterable

from pipeline.errors import InputError
from pipeline.game.rules import MAX_LETTERS

Numbers = int | str | Iterable[int | str]


def parse_ranges(numbers: Numbers, name: str) -> list[range]:
    items = [numbers] if isinstance(numbers, int | str) else list(numbers)
    ranges = []
    for part in ",".join(map(str, items)).split(","):
        found = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", part)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not span or span.start < 1:
            raise InputError(
                f"Cannot use {part!r} for {name}. Give whole numbers from 1 up: 6, 4-9 or 3,5."
            )
        ranges.append(span)
    return ranges


def parse_lives(numbers: Numbers) -> list[int]:
    ranges = parse_ranges(numbers, "lives")
    if max(span[-1] for span in ranges) > MAX_LETTERS:
        raise InputError(f"No game can use more than {MAX_LETTERS} lives. Give fewer.")
    return sorted({lives for span in ranges for lives in span})


def single_lives(numbers: Numbers) -> int:
    lives, *others = parse_lives(numbers)
    if others:
        raise InputError("Give one number of lives here. `simulate` and `solve` take several.")
    return lives


def choose_lengths(numbers: Numbers | None, present: Collection[int], name: str) -> list[int]:
    """The lengths asked for that the list `name` has. Each number or range must find one."""
    chosen = set(present) if numbers is None else set()
    for span in () if numbers is None else parse_ranges(numbers, "lengths"):
        found = [length for length in present if length in span]
        if not found:
            asked = span.start if len(span) == 1 else f"{span.start}-{span[-1]}"
            raise InputError(
                f"{name!r} has no words of length {asked}. Choose from {format_ranges(present)}."
            )
        chosen.update(found)
    return sorted(chosen)


def format_ranges(numbers: Collection[int]) -> str:
    starts = sorted(n for n in set(numbers) if n - 1 not in numbers)
    ends = sorted(n for n in set(numbers) if n + 1 not in numbers)
    return ",".join(f"{a}" if a == b else f"{a}-{b}" for a, b in zip(starts, ends, strict=True))


def numbers(given: object, what: str) -> int | list[int]:
    """For a query: one number as itself, and several as a list."""
    text = ",".join(map(str, given)) if isinstance(given, list | tuple | range) else str(given)
    found = sorted({n for span in parse_ranges(text, what) for n in span[:1000]})
    return found if len(found) > 1 else found[0]
