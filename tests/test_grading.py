"""Grading a class, in which each accident costs only its own row."""

from pipeline.assets import asset
from pipeline.reporting.pages import write_draft
from pipeline.reporting.results import Subject
from pipeline.store.database import Database

WORDS = "bat cat hat mat rat dog fog log bog bag ally beta cool deal"
HEAD = "def guess(board, candidates):\n"
GOOD = "    return min(set(candidates[0]) - board.guessed)\n"
# As on a busy machine: more than the limit goes by, but little of it is work.
WAITS = """import os, time
if not os.environ.get("WAITED"):
    os.environ["WAITED"], end = "yes", time.process_time() + 1
    while time.process_time() < end: pass
    time.sleep(5.5)
"""
CLASS = {
    "starter": (asset("data", "assignment", "starter.py").read_text(), "ok", ""),
    "loud": (
        f"def count(letter, words):\n    print('x\\n' * 1000)\n{HEAD}    count(1, 2)\n{GOOD}",
        "ok",
        "",
    ),
    "syntax": ("x = 1\ndef (", "failed", "SyntaxError at line 2"),
    "imports": (f"import no_such\n{HEAD}{GOOD}", "failed", "ModuleNotFoundError at line 1"),
    "asks": (f"{HEAD}    return input()", "failed", "EOFError at line 2 on ___"),
    "dies": (f"import os\n{HEAD}    os._exit(7)", "failed", "code 7"),
    "exits": (f"import sys\n{HEAD}    sys.exit()", "failed", "SystemExit at line 3 on ___"),
    "naps": (f"import time\n{HEAD}    time.sleep(999)", "timeout", "at line 3 on ___"),
    "waits": (f"{WAITS}{HEAD}{GOOD}", "ok", ""),
    "eats": (f"{HEAD}    return [0] * 10**10", "failed", "MemoryError at line 2 on ___"),
    "loops": (f"{HEAD}    while True: pass", "timeout", "at line 2 on ___"),
    "two": (f"{HEAD}{GOOD}def other(board, words):\n    return 1", "failed", "--function"),
}


def test_a_class_is_graded_and_only_changed_files_are_played_again(hangman):
    toy = hangman.words(WORDS)
    for name, (source, _, _) in CLASS.items():
        hangman.file(f"class/{name}.py", source)
    command = ("grade", "class", *toy, "--lives", 3, "--seconds", 6)
    rows = hangman.rows(*command)
    for row in rows:
        _, status, reason = CLASS[row["file"].removesuffix(".py")]
        assert (row["status"], row["rank"] is None) == (status, status != "ok"), row
        assert reason in (row["reason"] or ""), row
    assert len(rows) == len(CLASS)
    assert rows[0]["rank"] == 1
    games = hangman.lab.simulate(
        words="toy", lives=3, strategies=f"class/{rows[0]['file']}:guess", defendants="uniform"
    )
    assert abs(rows[0]["win_rate"] - games["win_rate"].dot([10, 4]) / 14) < 1e-9

    assert hangman.lab.status()["unfinished"].sum() == 0

    logs = hangman.workspace / "logs" / "class"
    assert (logs / "loud.log").read_text().count("x") > 1000
    for log in logs.iterdir():
        log.unlink()
    code, out, err = hangman(*command, "--function", "guess")
    assert (code, "x\nx" in out + err, "Yardstick: frequency wins" in err) == (0, False, True)
    assert {log.name for log in logs.iterdir()} == {"imports.log", "two.log"}


def test_folders_of_students_get_fair_marks_that_show_in_one_place_until_removed(hangman):
    toy = (*hangman.words(WORDS), "--lives", 2, "--lengths", 3)
    dice = f"import random\n{HEAD}    return random.choice(board.unguessed)"
    hangman.file("a/class/Bo Kim_76/SOLUTION.PY", dice)
    hangman.file("a/class/amy/solution.py", dice)
    hangman.file("a/class/amy/notes.txt", "")
    hangman.file("a/class/cy.ipynb", "")
    hangman.file("b/class/dee/solution.py", f"import tools\n{HEAD}{GOOD}")
    hangman.file("b/class/dee/tools.py", "")
    result = hangman("grade", "a/class", *toy, "--defendant", "exploiter")
    assert ": cy.ipynb." in result.err and "luck" in result.err
    hangman.rows("grade", "b/class", *toy)
    rows = hangman.lab.sql(
        "SELECT file, rank, mean_misses FROM grades WHERE rank > 0 ORDER BY file"
    ).rows()
    assert [row[0] for row in rows] == [
        "Bo Kim_76/SOLUTION.PY",
        "amy/solution.py",
        "dee/solution.py",
    ]
    assert rows[0][1:] == rows[1][1:]

    def mentions():
        pages = write_draft(Database(hangman.workspace), Subject("toy", 2, 0)).pages
        return {name: page.count("amy") for name, page in pages.items() if "amy" in page}

    hangman.rows("solve", "nash", *toy)
    assert mentions() == {"tournament": 1}
    assert hangman("remove", "graded a/class").code == 0
    assert mentions() == {}
    assert hangman.value("SELECT count(*) FROM word_results WHERE strategy LIKE 'a/%'") == 0
    assert "module of dee/solution.py" in hangman.value("SELECT max(reason) FROM grades")


def test_a_folder_without_files_is_refused(hangman):
    assert "Check the path" in hangman.refuses("grade", "none", *hangman.words(WORDS))


def test_saved_queries_take_ranges_and_say_what_they_assumed(hangman):
    toy = hangman.words(WORDS)
    hangman.rows("simulate", *toy, "--strategy", "frequency", "--defendant", "uniform")
    assert [r["length"] for r in hangman.rows("sql", "leaderboard", "--lengths", "3,4")] == [3, 4]
    assert [r["length"] for r in hangman.rows("sql", "best_opening", "--lengths", "4-9")] == [4]
    assert "Assumed defendant=uniform, length=8, lives=6" in hangman("sql", "leaderboard").err
