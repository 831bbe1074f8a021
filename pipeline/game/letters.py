"""What counts as a letter and as a word, in lists, boards and guesses alike."""

import re
import unicodedata
from collections.abc import Container
from functools import cache

_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters of their own in a language that has other accents to drop.
_OWN = {"es": "ñ", "sv": "åäö", "fi": "åäö", "da": "å", "nb": "å", "ru": "й", "bg": "й", "uk": "йї"}
DOTLESS = ("tr", "az")
_SAME = dict(zip("ךםןףץ’‘ʼ‐‑–—", "כמנפצ'''----", strict=True))
_VOWELS = "aeiouæøœıаеиоуыэюяієαεηιουω"


def normalize(text: str, language: str | None = None) -> str:
    """`text` composed (NFC) and in lower case, with one letter for each that it had.

    İ becomes a plain i, not an i and a dot. Final sigma becomes σ, as both are Σ in capitals.
    """
    text = unicodedata.normalize("NFC", text)
    lower = (text.replace("I", "ı") if language in DOTLESS else text).lower()
    # Composed again, because some letters (ǰ, ΐ) have one code point only in lower case.
    return unicodedata.normalize("NFC", lower.replace("i\u0307", "i").replace("ς", "σ"))


def as_played(text: str, kept: Container[str] = "") -> str:
    """Normalized text as a board holds it, but for any `kept` letters, which an older list has."""
    return text if text.isascii() else "".join(c if c in kept else _played(c) for c in text)


@cache
def _played(letter: str) -> str:
    """Hebrew finals are their plain letters, joiners are nothing, and Korean is played by jamo."""
    if unicodedata.category(letter) == "Cf":
        return ""
    if "가" <= letter <= "힣":
        names = [
            unicodedata.name(jamo).split()[-1] for jamo in unicodedata.normalize("NFD", letter)
        ]
        parts = "-".join(names).split("-")
        return "".join(unicodedata.lookup(f"HANGUL LETTER {part}") for part in parts)
    return _SAME.get(letter, letter)


def without_accents(text: str, language: str | None = None) -> str:
    if own := _OWN.get(language or ""):
        return "".join(c if c in own else without_accents(c) for c in text)
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))


@cache
def is_letter(symbol: str) -> bool:
    """Marks that do not compose (Hindi, Thai) are letters. Anything else on a board is a *mark*."""
    return unicodedata.category(symbol)[0] in "LM" and symbol != "\ufe0f"


def is_word(text: str) -> bool:
    return bool(word := as_played(normalize(text))) and all(map(is_letter, word))


def is_vowel(letter: str) -> bool:
    return (without_accents(letter) in _VOWELS and letter != "й") or "ㅏ" <= letter <= "ㅣ"


def parts_of(text: str) -> list[re.Match[str]]:
    """The words of a phrase or of its board, with their places."""
    return list(
        re.finditer(r"[^ ]+", "".join(c if c == "_" or is_letter(c) else " " for c in text))
    )
