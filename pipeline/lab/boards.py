"""Boards as people type them."""

import re

from pipeline.errors import InputError
from pipeline.game.board import Board
from pipeline.game.letters import is_word, normalize
from pipeline.game.rules import BLANK, MAX_LENGTH


def read_pattern(text: str) -> str:
    """`_`, `.`, `?` or `-` for a blank, in any case, with or without spaces."""
    typed = normalize(text).replace("…", "...").replace("—", "--").replace("–", "--")
    pattern = re.sub(r"[.?\-]", BLANK, "".join(typed.split()))
    _require_letters(pattern.replace(BLANK, ""), "Write letters, and _ . ? or - for each blank")
    if not 0 < len(pattern) <= MAX_LENGTH:
        raise InputError(f"A pattern has 1 to {MAX_LENGTH} places, such as _a__ing.")
    return pattern


def read_board(pattern: str, missed: str, alphabet: str, lives: int | None) -> Board:
    shown, wrong = read_pattern(pattern), set(re.sub(r"[\s,;]", "", normalize(missed)))
    _require_letters("".join(sorted(wrong)), "Write the missed letters like es or e,s")
    if both := sorted(wrong.intersection(shown)):
        raise InputError(f"{both[0]!r} is both shown and missed. Take it out of one of them.")
    if lives is not None and len(wrong) >= lives:
        raise InputError(
            f"No lives are left: {len(wrong)} missed with {lives} lives is a hanging. "
            "--lives counts those at the start of the game."
        )
    if BLANK not in shown:
        raise InputError(f"{shown!r} has no blank left, so there is nothing to guess.")
    board = Board(shown, "".join(sorted(wrong)), alphabet)
    if not board.unguessed:
        raise InputError("Every letter of the list has been guessed. Check the board and --words.")
    return board


def _require_letters(letters: str, fix: str) -> None:
    for letter in letters:
        if not is_word(letter):
            raise InputError(f"{letter!r} is not a letter. {fix}.")
