"""The page's script against the Python game, on seeded boards."""

import re
from random import Random

import plain
import pytest

from pipeline.assets import asset
from pipeline.game.board import Board
from pipeline.reporting.pages import write_draft
from pipeline.reporting.results import Subject
from pipeline.store.database import Database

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


def test_a_sheets_game_shows_its_category_and_keeps_its_word_and_clue_back(browser, hangman):
    sheet = hangman.file("sheet.csv", "word,category,hint\nPolar bear,<i>beasts,on ice\n")
    draft = write_draft(Database(hangman.workspace), Subject(hangman.lab.find(sheet), 6, 0))
    for name, content in draft.files.items():
        (hangman.folder / name).write_bytes(content)
    hangman.file("play.html", re.findall(r"(?s)<form.*</script>", draft.pages["play"])[0])
    page = browser.new_page()
    page.goto((hangman.folder / "play.html").as_uri())
    page.keyboard.type("q")
    shown = page.inner_text("#play")
    assert "Category: <i>beasts" in shown and "missed: q" in shown
    assert "polar" not in shown and "on ice" not in shown
    page.click("#clue summary")
    assert "on ice" in page.inner_text("#play")
    page.select_option("#mode", "advise")
    page.fill("#pattern", "_o___ / _e__")
    assert page.inner_text("#candidates") == "1 left: polar bear"
