"""How format-2.tar.xz was made. Run it with the Python of commit 57edd3a, in an empty folder.

Quarto is replaced by a script that writes empty pages, and Vega's bundle and figures are deleted,
to keep the archive small and free of others' code.
"""

import os
import shutil
import tarfile
from pathlib import Path

from pipeline import Lab
from pipeline.assets import asset
from pipeline.store.outbox import Outbox

QUARTO = """#!/bin/sh
echo 1.9
[ "$1" = render ] && mkdir _site || exit 0
for q in *.qmd; do touch "_site/${q%.qmd}.html" "${q%.qmd}.html" "${q%.qmd}.pdf"; done
"""
MINE = """def first(board, candidates):
    return board.unguessed[0]


def no_a(words):
    return {word: 1 if "a" in word else 3 for word in words}
"""

if __name__ == "__main__":
    short = [w for w in asset("data", "american.txt").read_text().split() if len(w) == 2]
    rows = [f"{word},short," for word in short] + [f"{c}at,rhymes,ends in at" for c in "bchm"]
    Path("toy.csv").write_text("\n".join(["word,category,hint", *rows, "A-1,marks,", "3,marks,"]))
    Path("class").mkdir()
    Path("class/mine.py").write_text(MINE)
    Path("class/broken.py").write_text("def guess(board, candidates):\n    return 1 / 0\n")
    Path("quarto").write_text(QUARTO)
    Path("quarto").chmod(0o755)
    os.environ["PATH"] = f"{Path.cwd()}{os.pathsep}{os.environ['PATH']}"

    lab, toy = Lab("hangman-out"), {"words": "toy", "workers": 1}
    lab.ingest("toy.csv", phrases=True)
    lab.run(lengths=3, lives=2, effort="quick", report=False, **toy)
    lab.solve("nash", lengths=2, budget=1e6, **toy)
    lab.solve("prior", lengths=2, defendant="class/mine.py:no_a", **toy)
    lab.solve("demon", lengths=3, reveal="last", **toy)
    lab.grade("class", lengths=3, **toy)
    lab.report("toy", lives=2)

    # From here on, finished work is left waiting, as when another program holds the database.
    Outbox.send = lambda outbox, parcels: list(map(outbox._keep, parcels))
    Outbox.flush = lambda outbox: None
    lab.solve("nash", lengths=2, lives=3, budget=3e5, **toy)

    next(Path("hangman-out").rglob("vega.js")).unlink()
    for figures in Path("hangman-out").rglob("figures"):
        shutil.rmtree(figures)
    with tarfile.open("format-2.tar.xz", "w:xz") as archive:
        for name in ("hangman-out", "class", "toy.csv"):
            archive.add(name)
