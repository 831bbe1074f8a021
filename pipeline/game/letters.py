"""What counts as a letter and as a word, in lists, boards and guesses alike."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")


def normalize(text: str) -> str:
    """`text` composed (NFC) and in lower case, with one letter for each that it had.

    İ becomes a plain i, not an i and a dot. Final sigma becomes σ, as both are Σ in capitals.
    """
    lower = unicodedata.normalize("NFC", text).lower()
    # Composed again, because some letters (ǰ, ΐ) have one code point only in lower case.
    return unicodedata.normalize("NFC", lower.replace("i\u0307", "i").replace("ς", "σ"))


def without_accents(text: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))


def is_word(text: str) -> bool:
    """Whether `text` is all letters. Marks that do not compose (Hindi, Thai) are letters."""
    word = normalize(text)
    return word.isalpha() or {unicodedata.category(c)[0] for c in word} in ({"M"}, {"L", "M"})
