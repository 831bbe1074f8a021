"""How format-1.tar.xz was made. Run it with the Python of commit ca6a67c, in an empty folder.

Quarto is replaced by a script that copies the pages, and Vega's bundle and figures are deleted,
to keep the archive small and free of others' code.
"""

import os
import shutil
import tarfile
from pathlib import Path

import duckdb

from pipeline import Lab
from pipeline.assets import asset
from pipeline.progress import Progress
from pipeline.reporting.site import render_reports
from pipeline.store.database import Database
from pipeline.store.outbox import Outbox

QUARTO = """#!/bin/sh
mkdir _site
for page in *.qmd; do cp "$page" "_site/${page%.qmd}.html"; cp "$page" "${page%.qmd}.pdf"; done
"""
MINE = """
CREATE TABLE mine (id INTEGER PRIMARY KEY, note VARCHAR DEFAULT 'none', tags VARCHAR[]);
INSERT INTO mine VALUES (1, 'größe', ['a', 'b']), (2, NULL, []);
COMMENT ON TABLE mine IS 'My notes.';
CREATE VIEW my_wins AS SELECT strategy, win_rate FROM matchups;
CREATE MACRO twice(x) AS 2 * x;
CREATE SCHEMA drafts;
CREATE TABLE drafts.later AS SELECT 7 AS seven;
"""

short = [w for w in asset("data", "american.txt").read_text().split() if len(w) == 2]
words = [*short, "bat", "cat", "hat", "mat", "dog", "yo-yo"]
Path("toy.csv").write_text(
    "word,count\n" + "".join(f"{word},{1 + i % 7}\n" for i, word in enumerate(words))
)
Path("mine.py").write_text("def first(board, candidates):\n    return board.unguessed[0]\n")
Path("quarto").write_text(QUARTO)
Path("quarto").chmod(0o755)
os.environ["PATH"] = f"{Path.cwd()}{os.pathsep}{os.environ['PATH']}"

lab, toy = Lab("hangman-out"), {"words": "toy.csv", "workers": 1}
lab.solve("demon", lengths=3, **toy)
lab.solve("prior", defendant="common", **toy)
lab.solve("nash", lengths=3, lives=2, **toy)
lab.solve("nash", lengths=2, budget=1e6, **toy)
lab.simulate(strategies=["mine.py:first", "proportional"], defendants="common", **toy)
render_reports(Database(Path("hangman-out")), "toy", 6, 0, Progress())
with duckdb.connect("hangman-out/hangman.duckdb") as connection:
    connection.execute(MINE)

# From here on, finished work is left waiting, as when another program holds the database.
Outbox.send = lambda outbox, parcels: list(map(outbox._keep, parcels))
Outbox.flush = lambda outbox: None
lab.solve("nash", lengths=2, lives=3, budget=3e5, **toy)

next(Path("hangman-out").rglob("vega.js")).unlink()
for figures in Path("hangman-out").rglob("figures"):
    shutil.rmtree(figures)
with tarfile.open("format-1.tar.xz", "w:xz") as archive:
    for name in ("hangman-out", "mine.py", "toy.csv"):
        archive.add(name)
