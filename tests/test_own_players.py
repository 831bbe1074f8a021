"""Users' players as students write them: with dice, sets, prints and files beside them."""

import json
import os

import pytest

from pipeline import Lab

TOY = "bat cat hat tab cab bob hot cot"
PLAYERS = """
import os, random, secrets
import numpy as np

own, numpys, fixed, turns = random.Random(), np.random.default_rng(), random.Random(4), [0]

def held(board, candidates): return sorted(set("".join(candidates)) - board.guessed)
def by_set(board, candidates):
    return max(set("".join(candidates)) - board.guessed, key="".join(candidates).count)
def late(board, candidates):
    letters = held(board, candidates)
    return random.choice(letters) if len(board.missed) > 2 else letters[0]
def by_own(board, candidates): return own.choice(held(board, candidates))
def by_fixed(board, candidates): return fixed.choice(held(board, candidates))
def by_numpy(board, candidates): return np.random.choice(held(board, candidates))
def by_generator(board, candidates): return numpys.choice(held(board, candidates))
def by_fresh(board, candidates): return np.random.default_rng().choice(held(board, candidates))
def by_new(board, candidates): return random.Random().choice(held(board, candidates))
def by_secrets(board, candidates): return secrets.choice(held(board, candidates))
def by_turns(board, candidates):
    turns[0] += 1
    return held(board, candidates)[turns[0] % len(held(board, candidates))]
def evenly(board, candidates): return dict.fromkeys(held(board, candidates), 1)

def any_word(words): return random.choice(words)
def any_answer(board, candidates, letter): return random.choice(candidates)
"""
DICEY = [
    "late",
    "by_own",
    "by_fixed",
    "by_numpy",
    "by_generator",
    "by_fresh",
    "by_new",
    "by_secrets",
]


def by_players(rows):
    return {(r["strategy"][8:], r["defendant"].removeprefix("mine.py:")): r for r in rows}


@pytest.mark.slow
def test_the_same_command_gives_the_same_rows(hangman):
    hangman.file("mine.py", PLAYERS)
    hangman.file("toy.txt", TOY.replace(" ", "\n"))
    command = ["simulate", "--words", "toy.txt", "--lives", 3, "--format", "json"]
    command += [f"--strategy=mine.py:{name}" for name in ("by_set", "by_turns", "evenly", *DICEY)]
    defendants = ["uniform", "exploiter", "demon", "mine.py:any_word", "mine.py:any_answer"]
    against_all = [*command, "--samples", 4, *(f"--defendant={name}" for name in defendants)]
    outputs = []
    for run in "12":
        variables = os.environ | {"PYTHONHASHSEED": run}
        job = hangman.start(*against_all, "--workspace", run, "--workers", run, env=variables)
        outputs.append(json.loads(job.communicate()[0]))
    assert outputs[0] == outputs[1] and len(outputs[0]) == 11 * 5
    rows = by_players(outputs[0])
    for (strategy, defendant), row in rows.items():
        rolls = strategy in DICEY or defendant.startswith("any")
        assert row["method"] == ("sampled" if rolls else "exact"), (strategy, defendant)
    many = hangman(*command, "--samples=60", "--defendant=uniform", "--defendant=mine.py:any_word")
    rows = by_players(json.loads(many.out))
    truth = rows["evenly", "uniform"]["win_rate"]
    for key in [*((name, "uniform") for name in DICEY[1:]), ("evenly", "any_word")]:
        assert rows[key]["win_rate"] == pytest.approx(truth, abs=0.08), key


def test_advice_from_a_player_that_depends_on_a_sets_order_repeats(hangman):
    hangman.file("mine.py", PLAYERS)
    command = ("advise", "_at", *hangman.words(TOY), "--strategy", "mine.py:by_set")
    jobs = [hangman.start(*command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "123"]
    [output] = {job.communicate()[0] for job in jobs}
    assert "guess_probability" in output


def test_what_a_players_subprocess_prints_stays_out_of_the_rows(hangman):
    hangman.file(
        "loud.py",
        "import os\nos.system('echo loading')\n"
        "def f(board, _):\n    os.system('echo hi')\n    return board.unguessed[0]\n",
    )
    command = ("simulate", *hangman.words("at to"), "--strategy", "loud.py:f", "--format", "json")
    out, err = hangman.start(*command, "--defendant", "uniform").communicate()
    assert len(json.loads(out)) == 1 and "hi" in err


def test_files_beside_a_player_are_its_own_and_their_edits_count(hangman):
    for folder, end in (("a", 0), ("b", -1)):
        hangman.file(
            f"{folder}/mine.py",
            "def f(board, _):\n    import helper\n    return board.unguessed[helper.END]",
        )
        hangman.file(f"{folder}/helper.py", "from parts.ends import END")
        hangman.file(f"{folder}/parts/ends.py", f"END = {end}")
    lab = Lab("hangman-out")
    games = {"words": hangman.words("ab ac az")[1], "defendants": "exploiter", "workers": 1}
    games["strategies"] = ["a/mine.py:f", "b/mine.py:f"]
    assert lab.simulate(**games)["worst_word"].to_list() == ["az", "ab"]
    hangman.file("a/parts/ends.py", "END = -1")
    for query in ("FROM matchups", "FROM word_results"):
        assert dict(lab.sql(query).select("strategy", "stale").rows()) == {
            "a/mine.py:f": True,
            "b/mine.py:f": False,
        }
    assert lab.simulate(**games)["worst_word"].to_list() == ["ab", "ab"]
    assert not lab.sql("FROM word_results")["stale"].any()


def test_a_free_letter_may_not_be_guessed(hangman):
    hangman.file("mine.py", "def u(board, _): return 'u'")
    game = (*hangman.words("cat dog husk"), "--lengths", 3, "--defendant", "uniform")
    result = hangman("simulate", *game, "--strategy", "mine.py:u", "--reveal", "u")
    assert result.code == 1 and "(missed: none) guessed 'u' again" in result.err
