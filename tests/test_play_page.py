"""The page's script against the Python game, on seeded boards."""

from random import Random

import plain
import pytest

from pipeline.assets import asset
from pipeline.game.board import Board

LETTERS = "abcdeä"


@pytest.fixture(scope="module")
def script(browser):
    page = browser.new_page()
    page.add_script_tag(path=asset("reports", "scripts", "game.js"))
    return page.evaluate


def seeded_words(random):
    return sorted({"".join(random.choices(LETTERS, k=3)) for _ in range(random.randint(2, 14))})


@pytest.mark.parametrize("seed", range(3))
def test_candidates_and_classes_are_the_python_games(script, seed):
    random = Random(seed)
    for _ in range(40):
        words, board = seeded_words(random), Board("___", "", LETTERS)
        secret, guesses = random.choice(words), random.sample(LETTERS, random.randint(0, 2))
        for letter in guesses:
            board = board.after(letter, secret)
        pattern, advice = script(
            """([words, secret, guesses]) => {
                const start = { pattern: "___", missed: "" };
                const board = guesses.reduce((board, c) => after(board, c, secret), start);
                return [board.pattern, new Lexicon({ given: "" }, { words }).advise(board)];
            }""",
            [words, secret, guesses],
        )
        fitting = [word for word in words if plain.fits(word, board.pattern, board.missed)]
        assert (pattern, advice["words"]) == (board.pattern, fitting)
        for row in advice["letters"]:
            classes = plain.classes(fitting, row["letter"]).values()
            assert sorted(row["classes"]) == sorted(map(list, classes))
        if splitting := plain.splitting(fitting):
            likeliest = max(splitting, key=lambda c: sum(c in word for word in fitting))
            assert advice["letters"][0]["letter"] == likeliest


@pytest.mark.parametrize("seed", range(3))
def test_the_cheat_never_loses_a_game_that_is_its_own(script, seed):
    random = Random(seed)
    for _ in range(25):
        words = seeded_words(random)
        lives = plain.forced_misses(tuple(words))
        forces, escapes = script(
            """([words, lives, letters]) => {
                const lexicon = new Lexicon({ given: "" }, { words, proof: words, length: 3 });
                const cheat = new Cheat(lexicon, lives, () => true);
                const escapes = (board, core) => board.missed.length < lives && (
                  !board.pattern.includes("_") || [...letters].some((c) => {
                    if ((board.pattern + board.missed).includes(c)) return false;
                    const kept = cheat.answer(board, c, core);
                    return escapes(after(board, c, kept.word), kept.core);
                  }));
                const start = { pattern: "___", missed: "" };
                return [[forces(words, lives), forces(words, lives + 1)], escapes(start, words)];
            }""",
            [words, lives, LETTERS],
        )
        assert (forces, escapes) == ([True, False], False)
