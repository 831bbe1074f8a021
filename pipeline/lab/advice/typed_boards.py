"""Boards as people type them."""

import re
from collections.abc import Iterable

from pipeline.errors import InputError
from pipeline.game.board import Board
from pipeline.game.letters import Spelling, is_letter
from pipeline.game.lexicon import WordList
from pipeline.game.rules import BLANK, MAX_LENGTH


def read_pattern(text: str, marks: str = "") -> str:
    """`_`, `*`, `.` or `?` is a blank, and so is `-` if there is no other.

    Beside `_`, any of those is itself if it is among the list's `marks`. Places may be spaced out,
    with `/` or two spaces between words.
    """
    typed = text.strip().replace("…", "...")
    is_spaced_out = max(map(len, typed.split()), default=0) == 1
    if is_spaced_out:
        typed = " ".join(word.replace(" ", "") for word in re.split(r"\s*/\s*|\s{2,}", typed))
    elif "/" not in marks:
        typed = typed.replace("/", " ")
    blanks = set(typed) & set("_*.?")
    if BLANK in typed:
        blanks -= set(marks)
    blanks = blanks or {"-"}
    pattern = "".join(BLANK if symbol in blanks else symbol for symbol in " ".join(typed.split()))
    if not 0 < len(pattern) <= MAX_LENGTH or not pattern.isprintable():
        raise InputError(f"A pattern has 1 to {MAX_LENGTH} places, such as _a__ing.")
    return pattern


def read_board(
    pattern: str, missed: Iterable[str], words: WordList, spelling: Spelling, lives: int | None
) -> Board:
    try:
        pattern = "".join(pattern)
        missed = "".join(sorted(missed) if isinstance(missed, set | frozenset) else missed or "")
    except TypeError:
        raise InputError(
            "Give the board and the missed letters as text: '_a__ing', 'es'."
        ) from None
    shown = read_pattern(spelling.played(pattern), words.marks)
    wrong = sorted(set(re.sub(r"[\s,;]", "", spelling.played(missed))))
    for symbol in wrong:
        if not is_letter(symbol):
            raise InputError(
                f"{symbol!r} is not a letter. Write the missed letters like es or e,s."
            )
        if symbol in shown:
            raise InputError(f"{symbol!r} is both shown and missed. Take it out of one of them.")
    if lives is not None and len(wrong) >= lives:
        raise InputError(
            f"No lives are left: {len(wrong)} missed with {lives} lives is a hanging. "
            "--lives counts those at the start of the game."
        )
    if BLANK not in shown:
        raise InputError(f"{shown!r} has no blank left, so there is nothing to guess.")
    check_opened(shown, words)
    board = Board(shown, "".join(wrong), words.alphabet, words.given)
    if not board.unguessed:
        raise InputError("Every letter of the list has been guessed. Check the board and --words.")
    return board


def check_opened(pattern: str, words: WordList) -> None:
    places = [symbol for symbol in pattern if symbol == BLANK or is_letter(symbol)]
    for end, place in (("first", 0), ("last", -1)):
        if getattr(words.reveal, end) and places[place] == BLANK:
            raise InputError(f"The {end} letter is revealed in this game. Show it on the board.")
