"""A user's row holds real games: each played from the first guess, by a newly loaded file."""

from functools import partial

import pytest
from hypothesis import given
from plain import quick, word_lists

from pipeline.game.board import Board
from pipeline.game.lexicon import WordList
from pipeline.players.base import Setting
from pipeline.players.own import contained
from pipeline.players.own.allowances import Limits
from pipeline.players.registry import DEFENDANTS, STRATEGIES
from pipeline.players.spec import parse_spec
from pipeline.tournament.every_word import play_words
from pipeline.tournament.matchup import play_matchup
from pipeline.tournament.sampling import Dice

WORDS = "bad bed bid cab cad dab dad deb did ebb fad fed fee fib ice"
HELD = "def held(board, words): return [c for c in board.unguessed if any(c in w for w in words)]\n"
REMEMBERING = {
    "a set that is cleared": """
tried = set()
def guess(board, words):
    if not board.guessed: tried.clear()
    letter = max(board.unguessed, key=lambda c: (c not in tried) * sum(c in w for w in words))
    tried.add(letter)
    return letter""",
    "a count that is never reset": """
turn = 0
def guess(board, words):
    global turn
    turn += 1
    return held(board, words)[turn % len(held(board, words))]""",
    "an iterator": """
letters = iter("edcbaifghñжбä")
def guess(board, words): return next(c for c in letters if c in board.unguessed)""",
    "a default argument": """
def guess(board, words, seen=[]):
    seen.append(len(words))
    return held(board, words)[sum(seen) % len(held(board, words))]""",
    "an object": """
class Player:
    last = 0
    def guess(self, board, words):
        letter = held(board, words)[self.last % len(held(board, words))]
        self.last = len(words)
        return letter
guess = Player().guess""",
    "only in a rare game": """
panicked = []
def guess(board, words):
    if board.pattern.startswith("f"): panicked.append(1)
    return held(board, words)[-1 if len(panicked) > 1 else 0]""",
    "out of sight": """
import os
def guess(board, words):
    turn = len(os.environ.get("TURNS", "")) if board.guessed else 0
    os.environ["TURNS"] = "x" * (turn + 1)
    return held(board, words)[turn % len(held(board, words))]""",
}


def plain_misses(source, words, secret):
    player = {}
    exec(HELD + source, player)
    board = Board("_" * len(secret), "", "".join(sorted(set("".join(words)))))
    while not board.finished:
        letter = player["guess"](board, words)
        words = [word for word in words if board.after(letter, word) == board.after(letter, secret)]
        board = board.after(letter, secret)
    return len(board.missed)


def play(folder, source, words, limits=None):
    (folder / "mine.py").write_text(HELD + source, "utf-8")
    listed = WordList.of(words)
    setting = Setting(listed, listed, len(words[0]), 2, limits or Limits())
    with STRATEGIES.make(parse_spec("mine.py:guess", folder), setting) as strategy:
        return play_words(strategy, [2], Dice(0, 5, "", 0)), strategy.own.remembers


@pytest.mark.parametrize("can_fork", [True, False])
@pytest.mark.parametrize("kind", REMEMBERING)
def test_a_player_that_remembers_gets_its_real_games(tmp_path, monkeypatch, kind, can_fork):
    monkeypatch.setattr(contained, "CAN_FORK", can_fork)
    monkeypatch.setenv("TURNS", "")
    outcomes, _ = play(tmp_path, REMEMBERING[kind], WORDS.split())
    real = [plain_misses(REMEMBERING[kind], WORDS.split(), word) for word in WORDS.split()]
    assert (outcomes.method, outcomes.mean_misses.tolist()) == ("exact", real)


@quick(8)
@given(word_lists(14))
def test_shared_turns_equal_games_played_alone(tmp_path_factory, words):
    source = REMEMBERING["a default argument"]
    outcomes, _ = play(tmp_path_factory.mktemp("player"), source, words)
    assert outcomes.mean_misses.tolist() == [plain_misses(source, words, word) for word in words]


def test_a_player_without_memory_keeps_the_tree_walk(tmp_path):
    source = """
import functools, re
ORDER, PATTERN = list("edcbaif"), re.compile("_")
@functools.cache
def place(letter): return ORDER.index(letter)
def guess(board, words): return min(held(board, words), key=place)"""
    outcomes, remembers = play(tmp_path, source, WORDS.split())
    assert (outcomes.method, remembers) == ("exact", False)


@pytest.mark.slow
def test_a_player_that_is_too_slow_is_marked_on_a_seeded_sample(tmp_path):
    words = [a + b + c for a in "abcdefgh" for b in "abcdefgh" for c in "abcdefgh"]
    source = "import time\ndef guess(b, words):\n    time.sleep(0.004)\n    return b.unguessed[0]"
    outcomes, _ = play(tmp_path, source, words, Limits(allowance=1.5))
    assert outcomes.method == "sampled" and 16 <= len(outcomes.words) < len(words)
    expected = [ord(max(words[i])) - ord("a") + 1 - len(set(words[i])) for i in outcomes.words]
    assert outcomes.mean_misses.tolist() == expected


def test_a_cheat_that_is_too_slow_is_scored_on_the_games_that_it_finished(tmp_path):
    source = "import random, time\ndef cheat(board, words, letter):\n"
    (tmp_path / "slow.py").write_text(
        f"{source}    return time.sleep(0.002) or random.choice(words)"
    )
    words = WordList.of(["ab", "ac"])
    setting = Setting(words, words, 2, 1, Limits(allowance=1.5))
    strategy = STRATEGIES.make(parse_spec("frequency"), setting)
    with DEFENDANTS.make(parse_spec(f"{tmp_path / 'slow.py'}:cheat"), setting) as cheat:
        score = play_matchup(strategy, cheat, 1, None, Dice(0, 20_000, "frequency", 2))
    assert score.method == "sampled" and 16 <= score.cut_short_at < 1000
    assert score.ci_low < score.win_rate < score.ci_high
    assert score.win_rate == pytest.approx(0.5, abs=0.4)


def test_a_users_function_plays_every_move_and_ngram_is_named(hangman):
    hangman.file("back.py", "def guess(board, candidates): return max(board.unguessed)")
    known = hangman.words("abcdefghijklmnopqrstuvwxyz dog pig cat bat")
    game = (*known, "--secrets", hangman.file("secrets.txt", "cab"), "--defendant", "uniform")
    command = ("simulate", *game, "--strategy", "back.py:guess", "--strategy", "frequency")
    mine, ours = hangman.rows(*command)
    assert (mine["mean_misses"], mine["finished_by"], ours["finished_by"]) == (23, None, "ngram")
    assert "ngram guessed for frequency" in hangman(*command).err


def test_capitals_count_and_a_strange_letter_is_a_miss(hangman):
    source = (
        "def guess(board, _): return next(c for c in 'ZÉCAT' if c.lower() not in board.guessed)"
    )
    game = (*hangman.words("cat"), "--defendant", "uniform")
    [row] = hangman.rows("simulate", *game, "--strategy", hangman.file("a.py", source) + ":guess")
    assert row["mean_misses"] == 2


def test_a_player_runs_in_its_folder_and_its_data_files_count(hangman):
    source = """
import numpy
order = open(f"{'order'}.txt").read()
def guess(board, _): return next(c for c in order if c in board.unguessed)"""
    hangman.file("amy/player.py", source)
    game = (
        *hangman.words("ab ac"),
        "--defendant",
        "exploiter",
        "--strategy",
        "amy/player.py:guess",
    )
    for order, worst in (("abc", "ac"), ("acb", "ab")):
        hangman.file("amy/order.txt", order)
        assert hangman.value("SELECT count(*) FROM matchups WHERE NOT stale") == 0
        assert hangman.rows("simulate", *game)[0]["worst_word"] == worst
        assert hangman.rows("simulate", *game, "--dry-run")[0]["to_do"] == 0


@pytest.mark.slow
def test_different_functions_keep_different_rows(hangman):
    def by_order(order, board, candidates, start=""):
        return next(letter for letter in start + order if letter in board.unguessed)

    def make(order):
        return lambda board, candidates: by_order(order, board, candidates)

    alike = "a" * 40
    players = [partial(by_order, "abc", start=alike + end) for end in ("b", "c")]
    players += [partial(by_order, "abc"), partial(by_order, "acb"), make("abc"), make("acb")]
    game = {"words": ["ab", "ac"], "defendants": "exploiter"}
    for player in [*players, players[-2]]:
        hangman.lab.simulate(strategies=player, **game)
    rows = hangman.lab.sql("SELECT strategy, worst_word FROM matchups WHERE NOT stale")
    assert sorted(rows["worst_word"]) == ["ab"] * 3 + ["ac"] * 3
    assert rows.filter(strategy="<python>:lambda")["worst_word"].item() == "ac"  # The last given.
    together = hangman.lab.simulate(strategies=[make("bca"), make("cba")], **game)
    assert together["strategy"].n_unique() == 2
    hangman.lab.remove("<python>:lambda")
    assert (
        hangman.value("SELECT count(*) FROM word_results WHERE strategy = '<python>:lambda'") == 0
    )


def test_two_files_of_one_name_keep_different_rows(hangman, monkeypatch):
    lab = hangman.lab
    for folder, end in (("a", 0), ("b", -1)):
        hangman.file(f"{folder}/mine.py", f"def f(board, _): return board.unguessed[{end}]")
        monkeypatch.chdir(hangman.folder / folder)
        lab.simulate(words=["ab", "ac"], strategies="mine.py:f", defendants="uniform")
    assert lab.sql("SELECT count(DISTINCT strategy) FROM matchups WHERE NOT stale").item() == 2


def test_a_module_in_a_folder_named_like_the_environment_is_the_users():
    import sys

    from pipeline.players.own.installed import is_installed

    assert is_installed(pytest.__file__) and not is_installed(f"{sys.prefix}-project/helper.py")


def test_a_cheat_that_loops_is_stopped(hangman):
    hangman.file("loop.py", "def cheat(board, candidates, letter):\n    while True: pass")
    game = (*hangman.words("bat cat"), "--strategy", "frequency", "--seconds", 1)
    result = hangman("simulate", *game, "--defendant", "loop.py:cheat", "--defendant", "uniform")
    assert result.code == 1 and "stopped after 1 s at line 2 on ___" in result.err
    assert "uniform" in result.out
