import sys
import unicodedata

import pytest

from pipeline.game.letters import is_word, normalize


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Vogel", "vogel"),
        ("Straße", "straße"),
        ("STRAẞE", "straße"),
        ("İzmir", "izmir"),
        ("I\u0307zmir", "izmir"),
        ("i\u0307zmir", "izmir"),
        ("cafe\u0301", "café"),
        ("ΟΔΟΣ", "οδοσ"),
        ("οδος", "οδοσ"),
        ("J\u030c", "ǰ"),
        ("_Σ_", "_σ_"),
    ],
)
def test_normalize(text: str, word: str) -> None:
    assert normalize(text) == word
    assert normalize(word) == word


def test_no_capital_changes_length() -> None:
    for letter in filter(str.isupper, map(chr, range(sys.maxunicode))):
        assert len(normalize(letter)) == len(unicodedata.normalize("NFC", letter)), letter


@pytest.mark.parametrize("text", ["cat", "Bär", "cafe\u0301", "ЖУК", "हिन्दी", "น้ำ", "ि"])
def test_words(text: str) -> None:
    assert is_word(text)


@pytest.mark.parametrize("text", ["", "yo-yo", "it's", "ice cream", "ISO9000", "a_", "x²", "❤️"])
def test_not_words(text: str) -> None:
    assert not is_word(text)
