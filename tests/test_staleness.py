"""Nothing stale is shown unmarked, and nothing current is done again."""

import html

import duckdb
import pytest

from pipeline import assets
from pipeline.reporting.pages import write_draft
from pipeline.reporting.results import Subject
from pipeline.store.database import Database


def test_an_edited_players_rows_are_marked_in_queries_and_left_out_of_pages(hangman):
    hangman.file("mine.py", "def bold(board, _): return board.unguessed[0]")
    toy = hangman.words("bat cat dog")
    hangman.rows(
        "simulate",
        *toy,
        "--strategy",
        "mine.py:bold",
        "--strategy",
        "entropy",
        "--defendant",
        "uniform",
    )
    hangman.file("mine.py", "def bold(board, _): return board.unguessed[-1]")
    rows = hangman.rows("sql", "leaderboard", "--lengths", 3)
    assert {row["strategy"]: row["stale"] for row in rows} == {
        "entropy": False,
        "mine.py:bold": True,
    }
    assert all(
        row["stale"] for row in hangman.rows("sql", "hardest_words", "-pstrategy=mine.py:bold")
    )
    draft = write_draft(Database(hangman.workspace), Subject("toy", 6, 0))
    for page in (*draft.pages.values(), draft.book):
        assert "Stale results are left out" in page
    assert html.unescape(draft.pages["tournament"]).count("mine.py:bold") == 1


def test_a_solver_that_goes_on_marks_the_games_of_its_old_policy(hangman):
    hangman.rows("solve", "nash", "--lengths", 2, "--budget", "1e6")
    hangman.rows(
        "simulate",
        "--lengths",
        2,
        "--defendant",
        "exploiter",
        "--strategy",
        "equilibrium",
        "--strategy",
        "entropy",
    )
    hangman.rows("solve", "nash", "--lengths", 2)
    with duckdb.connect(hangman.workspace / "hangman.duckdb") as bare:
        marks = bare.sql("SELECT strategy, stale FROM exploitability ORDER BY ALL").fetchall()
    assert marks == [("entropy", False), ("equilibrium", True)]


def test_a_prior_does_not_outlive_its_weights(hangman):
    toy = hangman.words("bat cat hat mat")
    for prior in ("common", "uniform"):
        hangman.rows("solve", "prior", *toy, "--defendant", prior, "--lives", 1)
    with duckdb.connect(hangman.workspace / "hangman.duckdb") as connection:
        connection.execute("UPDATE words SET usage = if(word = 'mat', 7, 1)")
    assert dict(hangman.lab.sql("SELECT defendant, stale FROM solutions").rows()) == {
        "common": True,
        "uniform": False,
    }
    assert hangman.lab.status()["stale"].sum() == 1
    assert "Left out as stale: prior (common)" in hangman("verify").err
    with duckdb.connect(hangman.workspace / "hangman.duckdb") as connection:
        connection.execute("DELETE FROM solutions WHERE NOT stale")
    assert "Left out as stale" in hangman.refuses("verify")
    [row] = hangman.rows("solve", "prior", *toy, "--defendant", "common", "--lives", 1)
    assert row["lower"] == row["upper"] == 0.7


@pytest.mark.parametrize(
    ("module", "file"),
    [
        ("solvers.search.branching", "game/encoding.py"),
        ("players.ngram.walk", "game/rules.py"),
        ("players.ngram.beam", "players/ngram/automaton.py"),
        ("players.priors", "game/scoring.py"),
        ("lab.studies", "lab/studies.py"),
        ("jobs.playing", "players/ngram/beam.py"),
    ],
)
def test_a_checksum_of_code_covers_all_that_it_imports(monkeypatch, module, file):
    real, edited = assets._source, (assets.PACKAGE / file).read_text("utf-8")
    before = assets.code_digest(f"pipeline.{module}")
    monkeypatch.setattr(assets, "_source", lambda name: real(name) + "#" * (real(name) == edited))
    assert assets.code_digest.__wrapped__(f"pipeline.{module}") != before
