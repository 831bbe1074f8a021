"""The work that fixed searches take. A refactoring changes none of it; a new cut-off does."""

import pytest

SIGNATURE = [
    ("demon", {"lengths": 3}, 66_144_453),
    ("demon", {"lengths": 8}, 1_421_074),
    ("prior", {"lengths": 2}, 11_165),
    ("prior", {"lengths": 3, "defendant": "common", "lives": 4}, 161_729),
    ("prior", {"lengths": 10, "defendant": "hard", "lives": 3}, 7_950_697),
    ("nash", {"lengths": 2}, 57_935_000),
    ("nash", {"lengths": 9, "lives": 5}, 33_518_116),
]


@pytest.mark.parametrize(("game", "options", "work"), SIGNATURE)
def test_the_work_is_as_it_was(hangman, game, options, work):
    hangman.lab.solve(game, **options)
    assert hangman.value("SELECT work FROM solutions") == work
