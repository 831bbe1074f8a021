"""Drawing the gallows, and reading what the player types."""

from math import ceil

from pipeline.game.board import Board
from pipeline.game.letters import normalize
from pipeline.masking import Mask

UNDO = "undo"
_PARTS = [(3, 3, "O"), (4, 3, "|"), (4, 2, "/"), (4, 4, "\\"), (5, 2, "/"), (5, 4, "\\")]


def draw(board: Board, lives: int, mask: Mask) -> None:
    """With any number of lives, the last part comes with the last of them."""
    rows = [list(row.ljust(7)) for row in ("----", "|  |", "|", "|", "|", "|")]
    misses, left = len(board.missed), board.lives_left(lives)
    shown = min(ceil(len(_PARTS) * misses / lives), len(_PARTS) - (left > 0))
    for row, column, part in _PARTS[:shown]:
        rows[row][column] = part
    rows[0] += " ".join(board.missed)
    rows[2] += f"{left} {'life' if left == 1 else 'lives'} left"
    rows[5] += " ".join(mask(board.pattern))
    print("", *("  " + "".join(row).rstrip() for row in rows), "", sep="\n")


def ask(prompt: str) -> str:
    answer = normalize(input(prompt).strip())
    if answer in ("quit", "exit"):
        raise EOFError
    return answer


def misses(board: Board) -> str:
    return "1 miss" if len(board.missed) == 1 else f"{len(board.missed)} misses"
