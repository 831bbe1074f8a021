"""Drawing the gallows, and reading what the player types."""

from math import ceil

from pipeline.game.board import Board
from pipeline.lab.advice.play import Games
from pipeline.progress import printable

UNDO = "undo"
LEAVING = ("quit", "exit")
_GALLOWS = ("----", "|  |", "|", "|", "|", "|")
# Each part of the figure, with its row and its column.
_PARTS = [(3, 3, "O"), (4, 3, "|"), (4, 2, "/"), (4, 4, "\\"), (5, 2, "/"), (5, 4, "\\")]


class Screen:
    def __init__(self, games: Games, explains: bool) -> None:
        self.games = games
        self.explains = explains

    def say(self, text: str) -> None:
        print("\n".join(map(printable, self.games.mask(text).split("\n"))))

    def read(self, prompt: str) -> str:
        typed = input(prompt).strip()
        return typed.lower() if typed.lower() in LEAVING else self.games.spell(typed)

    def ask(self, prompt: str) -> str:
        """As `read`, but the words for leaving end the game."""
        typed = self.read(prompt)
        if typed in LEAVING:
            raise EOFError
        return typed

    def draw(self, board: Board) -> None:
        """With any number of lives, the last part comes with the last of them."""
        lives = self.games.lives
        left = board.lives_left(lives)
        shown = ceil(len(_PARTS) * (lives - left) / lives)
        if left:
            shown = min(shown, len(_PARTS) - 1)
        rows = [list(row.ljust(7)) for row in _GALLOWS]
        for row, column, part in _PARTS[:shown]:
            rows[row][column] = part
        rows[0] += " ".join(board.missed)
        rows[2] += "1 life left" if left == 1 else f"{left} lives left"
        rows[5] += " ".join(self.games.mask(board.pattern).replace(" ", "/"))
        print("", *("  " + "".join(row).rstrip() for row in rows), "", sep="\n")


def misses(count: int) -> str:
    return "1 miss" if count == 1 else f"{count} misses"
