"""The commands as a user meets them."""

import csv
import io
import signal
import subprocess
import sys
import time

import pexpect
import polars as pl
import pytest
import typer
from conftest import PROGRAM

from pipeline import Lab
from pipeline.cli.main import app


@pytest.mark.parametrize(
    ("arguments", "fix"),
    [
        ("ingest nowhere.txt", "Check the path"),
        ("simulate --words nowhere.txt", "Check the path"),
        ("simulate --words tay", "Did you mean 'toy'"),
        ("simulate --strategy entrpy", "Did you mean 'entropy'"),
        ("simulate --defendant demons", "Did you mean 'demon'"),
        ("simulate --strategy entropy:prio=hard", "Did you mean 'prior'"),
        ("simulate --lives 0", "from 1 up"),
        ("simulate --samples 1", "from 2"),
        ("simulate --seed -1", "from 0"),
        ("simulate --workers 0", "--workers"),
        ("simulate --words toy --lengths 9", "Choose from 3"),
        ("simulate --lengths 9-4", "4-9"),
        ("run --lives 0", "from 1 up"),
        ("run --effort quik", "Did you mean 'quick'"),
        ("solve nsah", "Did you mean 'nash'"),
        ("solve demon --gap 0.1", "Only the game 'nash'"),
        ("solve prior --defendant demon", "uniform, common, hard"),
        ("solve nash --seconds 0", "seconds"),
        ("sql best_openng", "Did you mean 'best_opening'"),
        ("sql nowhere.sql", "Check the path"),
        ("ingest toy.txt --language klingon", "Choose from"),
        ("rank --words toy --target 90", "such as 0.9"),
        ("rank --words toy --output toy.txt", ".csv"),
        ("status --format yaml", "csv"),
        ("status --workspace toy.txt", "a folder"),
        ("play --defendant demon --strategy entropy", "not both"),
        ("frobnicate", "--help"),
    ],
)
def test_bad_input_gets_one_line_with_the_fix(hangman, arguments, fix):
    hangman.words("cat dog")
    assert fix in hangman.refuses(*arguments.split())


@pytest.mark.parametrize(
    "command",
    [
        "--help",
        "sql board",
        "status",
        "list",
        "advise _at --words toy",
        "advise _at --words toy --strategy entropy",
        "run --words toy --no-report",
    ],
)
def test_commands_load_only_what_they_use(hangman, command):
    hangman.rows("run", *hangman.words("bat cat dog"), "--no-report")
    line = [sys.executable, "-X", "importtime", PROGRAM, *command.split()]
    loaded = subprocess.run(line, capture_output=True, text=True, check=True).stderr.split()
    assert "typer" in loaded and not {"numba", "altair", "wordfreq"} & set(loaded)
    assert ("polars" in loaded) == (command != "--help")


def test_lab_is_the_one_door(hangman, monkeypatch):
    monkeypatch.setenv("HOME", str(hangman.folder / "home"))
    lab = Lab("~/lab")
    assert (hangman.folder / "home/lab/hangman.duckdb").is_file()
    assert set(typer.main.get_command(app).commands) - set(vars(Lab)) == {"play"}
    toy = hangman.words("bat cat hat mat dog")
    assert lab.rank("toy.txt").to_dicts() == hangman.rows("rank", *toy)
    assert set(lab.rank("toy")["overall_lives"]) == {4}


def test_ingest_says_what_it_read(hangman):
    result = hangman("ingest", hangman.file("pets.txt", "cat\nCat\ncat\ndog\n[red]x\nyo-yo\n"))
    assert "kept 2 words" in result.err and "merged 2 duplicates" in result.err
    assert "2 set aside, contains punctuation or a symbol: first on line 5, '[red]x'" in result.err
    assert hangman.rows("sql", "SELECT word, weight FROM words") == [
        {"word": "cat", "weight": 3},
        {"word": "dog", "weight": 1},
    ]
    assert [row["line"] for row in hangman.rows("sql", "FROM rejected_entries")] == [5, 6]


def test_usage_is_the_lists_own_weights_or_its_languages(hangman):
    german = (
        "aber alle auch dann dass diese doch eine einen haben hier immer jetzt kann mehr mich "
        "nach nicht noch oder schon sehr sein sich sind über wenn werden wird straße xqzzy"
    )
    hangman.words(german, "german")
    hangman.rows("ingest", hangman.file("own.csv", "word,count\nthe,5\nzebra,50\n"))
    usage = dict(hangman.lab.sql("SELECT word, usage FROM words").rows())
    assert hangman.value("SELECT language FROM wordlists WHERE wordlist = 'german'") == "de"
    hangman.words("кот кит дом слон", "russian")
    assert hangman.value("SELECT language FROM wordlists WHERE wordlist = 'russian'") == "ru"
    assert usage["nicht"] > usage["straße"] > 1000 * usage["xqzzy"] > 0
    assert (usage["the"], usage["zebra"]) == (5, 50)


def test_sql_takes_text_a_file_standard_input_and_parameters(hangman):
    hangman.words("cat dog")
    query, expected = "SELECT word FROM words WHERE word > $after", [{"word": "dog"}]
    assert hangman.rows("sql", query, "-p", "after=cat' --") == expected
    assert hangman.rows("sql", hangman.file("q.sql", "\ufeff" + query), "-p", "after=d") == expected
    process = hangman.start("sql", "-", "--format", "csv", stdin=subprocess.PIPE)
    assert process.communicate("SELECT sum(length) AS n FROM words;")[0] == "n\n6\n"
    assert "--param after=" in hangman.refuses("sql", query)
    values = hangman.rows("sql", "SELECT $a a, $b b, $c c", "-pa=007", "-pb=nan", "-pc=8")
    assert values == [{"a": "007", "b": "nan", "c": 8}]


@pytest.mark.parametrize(
    "query", ["DELETE FROM words", "COPY words TO 'toy.txt'", "DROP TABLE words"]
)
def test_sql_is_read_only(hangman, query):
    hangman.words("cat dog")
    assert "read-only" in hangman.refuses("sql", query)
    assert hangman.value("SELECT count(*) FROM words") == 2


def test_a_sql_error_shows_duckdbs_message(hangman):
    hangman.words("cat dog")
    result = hangman("sql", "SELECT wrd FROM words")
    assert result.code == 2 and "Binder Error" in result.err


def test_sql_writes_files_but_not_over_others(hangman):
    hangman.words("cat dog")
    assert hangman("sql", "FROM words", "-o", "out.parquet").code == 0
    assert pl.read_parquet("out.parquet")["word"].to_list() == ["cat", "dog"]
    assert "--overwrite" in hangman.refuses("sql", "SELECT 1", "-o", "out.parquet")


@pytest.mark.parametrize("form", ["table", "csv", "json"])
def test_sql_prints_every_type(hangman, form):
    hangman.words("cat")
    query = "SELECT [1, 2], {'a': 1}, 1.5, now(), INTERVAL 1 DAY, NULL, 'nan'::DOUBLE, uuid(), 7, 7"
    result = hangman("sql", query, "--format", form)
    assert result.code == 0 and "1.5" in result.out


def test_names_stay_text(hangman):
    name = "=x'); DROP TABLE words; [bold]<b>:smile:"
    result = hangman("ingest", hangman.file("a.txt", "cat\ndog\n@cmd\n\x1b[2J\n"), "--name", name)
    assert name in result.err and name in result.out and "\x1b" not in result.err
    assert hangman.rows("run", "--words", name, "--no-report")[0]["wordlist"] == name
    query = "SELECT wordlist, entry, -1 FROM rejected_entries"
    assert list(csv.reader(io.StringIO(hangman("sql", query, "--format", "csv").out)))[1] == [
        f"'{name}",
        "'@cmd",
        "-1",
    ]
    assert "\x1b" not in hangman("sql", query).out


def test_an_unchanged_run_computes_nothing(hangman):
    command = ("run", *hangman.words("bat cat hat mat dog at to"), "--no-report", "--lives", 2)
    first = hangman.rows(*command)
    assert {row["game"] for row in first} == {"demon", "prior", "nash"}
    assert hangman.value("SELECT count(*) FROM matchups") == 2 * 13 * 7
    stored = (hangman.workspace / "hangman.duckdb").read_bytes()
    assert hangman.rows(*command) == first
    assert (hangman.workspace / "hangman.duckdb").read_bytes() == stored
    assert all(row["stale"] == row["unfinished"] == 0 for row in hangman.rows("status"))


def test_a_stopped_solver_says_how_to_go_on(hangman):
    command = ("solve", "nash", "--lengths", 2)
    result = hangman(*command, "--budget", "1e6")
    assert "hangman solve nash --words american --lengths 2 --lives 6" in result.err
    hangman.rows(
        "simulate", "--lengths", 2, "--strategy", "equilibrium", "--defendant", "exploiter"
    )
    [row] = hangman.rows(*command)
    assert row["stopped"] == "gap" and row["upper"] - row["lower"] <= 0.001
    rounds = hangman.lab.sql("FROM solution_rounds ORDER BY round")
    assert all(rounds[column].is_sorted() for column in ("lower", "work"))
    assert hangman.lab.status().filter(kind="matchups")["stale"].item() == 1
    [row] = hangman.rows("solve", "nash", "--lengths", 4, "--seconds", 0.5)
    assert row["stopped"] == "seconds" and row["lower"] < 0.33 < row["upper"]
    assert hangman("verify").code == 0


def test_ctrl_c_stores_the_bounds(hangman):
    terminal = pexpect.spawn(PROGRAM, ["solve", "nash", "--lengths", "4"], dimensions=(24, 160))
    terminal.expect(r"nash 4: 0\.\d+", timeout=240)
    terminal.kill(signal.SIGINT)
    terminal.expect("Interrupted")
    terminal.expect(pexpect.EOF)
    while terminal.isalive():
        time.sleep(0.01)
    assert terminal.exitstatus == 130
    assert hangman.value("SELECT stopped FROM solutions") == "interrupt"
    assert hangman("verify").code == 0
