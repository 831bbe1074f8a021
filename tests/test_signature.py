"""The work that fixed searches take. A refactoring changes none of it; a new cut-off does."""

import pytest

SIGNATURE = [
    ("demon", {"lengths": 3}, 114_300_809),
    ("demon", {"lengths": 8}, 1_796_460),
    ("prior", {"lengths": 2}, 34_074),
    ("prior", {"lengths": 3, "defendant": "common", "lives": 4}, 255_462),
    ("prior", {"lengths": 9, "defendant": "hard", "lives": 4}, 72_960_177),
    ("nash", {"lengths": 2}, 16_065_225),
    ("nash", {"lengths": 9, "lives": 5}, 9_399_421),
]


@pytest.mark.parametrize(("game", "options", "work"), SIGNATURE)
def test_the_work_is_as_it_was(hangman, game, options, work):
    hangman.lab.solve(game, **options)
    assert hangman.value("SELECT work FROM solutions") == work
