"""Play-tests, the flaws of a sheet, and the page for a design team."""

import numpy as np
import polars as pl
import pytest

from pipeline.errors import InputError
from pipeline.lab.puzzles.flaws import find_flaws
from pipeline.lab.puzzles.playtests import correct
from pipeline.lab.puzzles.team_page import team_page

MISSES = np.arange(21)
CHANCES = np.tile(0.75**MISSES / (0.75**MISSES).sum(), (3, 1))
KNOWN = {"elephant": 1e-5, "receive": 1e-4, "mail": 1e-4, "the": 0.05, "cafe": 1e-5}


def corrected(lives=6, entries="abc", **games):
    return correct(list(entries), CHANCES, pl.DataFrame(games), lives)


def test_an_entry_moves_as_far_as_its_games_warrant_and_the_rest_follow_the_level():
    few, many = (corrected(entry=["a"] * n, misses=[9] * n) for n in (1, 60))
    before = CHANCES[0] @ MISSES
    assert before < few.chances[1] @ MISSES < few.chances[0] @ MISSES < 7
    assert many.chances[0] @ MISSES == pytest.approx(9, abs=1.5)
    assert many.games.tolist() == [60, 0, 0] and many.level > few.level > 0
    assert np.allclose(many.chances.sum(axis=1), 1)


def test_games_that_bear_the_prediction_out_change_little_even_if_they_stop_at_a_hanging():
    misses = np.random.default_rng(0).choice(MISSES, 3000, p=CHANCES[0])
    for games in ({"misses": misses}, {"misses": misses.clip(max=6)}, {"won": misses < 6}):
        found = corrected(entry=list("abc") * 1000, **games)
        assert found.chances @ MISSES == pytest.approx(CHANCES @ MISSES, abs=0.3)


def test_a_hanging_means_that_many_misses_or_more():
    lost = corrected(entry=["a"] * 30, won=[False] * 30)
    assert np.allclose(corrected(entry=["a"] * 30, misses=[6] * 30).chances, lost.chances)
    assert lost.chances[0] @ MISSES > 9


def test_games_on_other_entries_are_named_and_repeated_rows_share_theirs():
    found = corrected(entry=["z"], won=[True])
    assert found.unmatched == ["z"] and (found.chances == CHANCES).all()
    games = {"entry": ["a"] * 5, "misses": [0] * 5}
    twice = corrected(entries="aac", **games)
    assert twice.games.tolist() == [5, 5, 0]
    assert np.allclose(twice.chances[2], corrected(**games).chances[2])


@pytest.mark.parametrize(
    ("games", "fault"),
    [
        ({"misses": [-1]}, "below 0"),
        ({}, "neither"),
        ({"misses": [7], "won": [True]}, "--tested-lives"),
    ],
)
def test_an_impossible_game_is_refused(games, fault):
    with pytest.raises(InputError, match=fault):
        corrected(entry=["a"], **games)


def flaws(**categories):
    rows = [(word, name) for name, words in categories.items() for word in words.split(",")]
    sheet = pl.DataFrame(rows, ["word", "category"], orient="row").with_row_index("line", 2)
    return find_flaws(sheet, KNOWN, lambda word: {"mali": 5e-6, "recieve": 6e-7}.get(word, 0))


def test_each_kind_of_flaw_is_found():
    found = flaws(
        places="iran,iraq,iceland,ireland,mali,ice land",
        plaecs="peru",
        other="the elephent,recieve,tbd,iram,café",
    )
    assert found.select("kind", "lines").rows() == [
        ("placeholder", [11]),
        ("typo", [9]),
        ("typo", [10]),
        ("category", [8]),
        ("duplicate", [4, 7]),
        ("look-alike", [2, 3]),
        ("look-alike", [4, 5]),
    ]
    assert "“elephant”" in found["message"][1] and "i_eland" in found["message"][-1]


def test_a_foreign_word_is_no_typo():
    assert flaws(food="théa,maïl").is_empty()


def test_a_sound_sheet_has_no_flaws():
    names = ["level 1", "level 2", "set a", "set b", "war i", "war ii"]
    words = ["tooth,booth", "cat", "bat", "test", "r2d2", "r3d3"]
    assert flaws(**dict(zip(names, words, strict=True))).is_empty()


def test_the_page_keeps_a_designers_text_as_text():
    text = "</script><b>damn"
    rows = pl.DataFrame(
        {
            "entry": [text, "1984"],
            "tier": [1, None],
            "difficulty": [2.5, None],
            "win_rate": [0.8, None],
        }
    )
    wins = {text: np.array([0.3, 0.8, 0.95]), "Free vowels": np.array([np.nan, 0.9, np.nan])}
    found = flaws(a=f"{text},{text}")
    page = team_page(text, rows, wins, found, lives=2, target=0.9, notes=[text])
    assert text not in page and page.count("</script>") == 1 and page.count("damn") == 7
    assert "<b>3 lives</b> to win 90%" in page and "1 set aside" in page
    assert "src=" not in page and "http" not in page
