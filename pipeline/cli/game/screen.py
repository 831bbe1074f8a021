"""Drawing the gallows, and reading what the player types."""

from math import ceil

import polars as pl

from pipeline.game.board import Board
from pipeline.lab.adviser import likeliest
from pipeline.lab.boards import read_letters
from pipeline.lab.workspace import Workspace
from pipeline.progress import printable
from pipeline.reporting.formats import percent

UNDO = "undo"
_PARTS = [(3, 3, "O"), (4, 3, "|"), (4, 2, "/"), (4, 4, "\\"), (5, 2, "/"), (5, 4, "\\")]
_EXPLAINED_LETTERS, _EXPLAINED_CLASSES = 4, 3


class Screen:
    def __init__(self, workspace: Workspace, name: str, lives: int, explains: bool) -> None:
        self.workspace, self.name, self.lives, self.explains = workspace, name, lives, explains
        self.words, self.mask = workspace.words(name), workspace.mask(name)

    def say(self, text: str) -> None:
        print("\n".join(map(printable, self.mask(text).split("\n"))))

    def ask(self, prompt: str) -> str:
        typed = input(prompt).strip()
        if typed.lower() in ("quit", "exit"):
            raise EOFError
        return read_letters(typed, self.words, self.workspace.info(self.name).language)

    def draw(self, board: Board, wrong_words: int = 0) -> None:
        """With any number of lives, the last part comes with the last of them."""
        rows = [list(row.ljust(7)) for row in ("----", "|  |", "|", "|", "|", "|")]
        left = board.lives_left(self.lives - wrong_words)
        shown = min(ceil(len(_PARTS) * (self.lives - left) / self.lives), len(_PARTS) - (left > 0))
        for row, column, part in _PARTS[:shown]:
            rows[row][column] = part
        rows[0] += " ".join(board.missed)
        rows[2] += f"{left} {'life' if left == 1 else 'lives'} left"
        rows[5] += " ".join(self.mask(board.pattern).replace(" ", "/"))
        print("", *("  " + "".join(row).rstrip() for row in rows), "", sep="\n")

    def explain(self, board: Board, letters: pl.DataFrame, why: str) -> None:
        """The candidates, how the leading `letters` would split them, and why the first leads."""
        lexicon = self.words.lexicon(len(board.pattern))
        words = lexicon.candidates(board)
        self.say(f"Candidates: {len(words):,} ({likeliest(lexicon, words, 6, self.mask)})")
        leading = letters.select("letter", "hit_probability", "entropy").head(_EXPLAINED_LETTERS)
        for letter, hit, bits in leading.rows():
            parts = sorted(lexicon.partition(words, letter).values(), key=len, reverse=True)
            after = [
                board.after(letter, lexicon.words[part[0]]) for part in parts[:_EXPLAINED_CLASSES]
            ]
            classes = [
                f"{'miss' if letter in b.missed else b.pattern} {len(part):,}"
                for b, part in zip(after, parts, strict=False)
            ]
            more = f", and {len(parts) - len(classes)} more" * (len(parts) > len(classes))
            self.say(
                f"  {letter} hits {percent(hit):>7}, {bits:.2f} bits: {', '.join(classes)}{more}"
            )
        self.say(why)


def misses(count: int) -> str:
    return "1 miss" if count == 1 else f"{count} misses"
