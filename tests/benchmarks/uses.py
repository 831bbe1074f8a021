"""The other commands at full size: uv run python tests/benchmarks/uses.py [grade] [rank]"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import workspace

from pipeline.assets import asset

COUNTS = """from collections import Counter


def guess(board, candidates):
    held = Counter(letter for word in candidates for letter in set(word))
    return max(board.unguessed, key=held.__getitem__)
"""


def grade(hangman, folder):
    """Half of the class counts letters, and half hands in the starter."""
    starter = asset("data", "assignment", "known-words", "starter.py").read_text()
    for number in range(30):
        (folder / f"student{number}.py").write_text(COUNTS if number % 2 else starter)
    run = hangman("grade", folder, "--lengths", "5,8")
    assert {row["method"] for row in run.rows} == {"exact"}
    return run


def rank(hangman, folder):
    words = asset("data", "american.txt").read_text().split()
    (folder / "sheet.txt").write_text("\n".join(words[::3][:20_000]))
    hangman("rank", "--lengths", 1)  # Compiles.
    return hangman("rank", "--answers", folder / "sheet.txt")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("grade", "rank"):
        with TemporaryDirectory() as folder, workspace() as hangman:
            job = {"grade": grade, "rank": rank}[name]
            print(f"{name}: {job(hangman, Path(folder))}", flush=True)
