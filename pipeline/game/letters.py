"""What counts as a letter and as a word, in lists, boards and guesses alike."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache

# Accents, Hebrew points and Arabic vowel marks. A hamza is part of its letter.
_ACCENTS = re.compile(
    "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u064b-\u0652\u0670]"
)
_SHAPED = re.compile("[\u0640\ufb50-\ufdff\ufe70-\ufefc]")  # Arabic's forms and its joining line.
_LIGATURES = {"œ": "oe", "æ": "ae"}
# Letters of their own in a language that has other accents to drop.
_OWN_LETTERS = {
    "es": "ñ",
    "sv": "åäö",
    "fi": "åäö",
    "da": "åæ",
    "nb": "åæ",
    "is": "æ",
    "ru": "й",
    "bg": "й",
    "uk": "йї",
}
# One letter that a language's writers type in two ways.
_VARIANTS = {"ro": {"ş": "ș", "ţ": "ț"}}
_SAME = dict(zip("ךםןףץ’‘ʼ‐‑–—", "כמנפצ'''----", strict=True))
_VOWELS = frozenset("aeiouæøœıаеиоуыэюяієαεηιουω")
KNOWN_VOWELS = r"[\p{Latin}\p{Greek}\p{Cyrillic}\p{Hangul}]"  # The scripts that `is_vowel` knows.


@dataclass(frozen=True)
class Spelling:
    """How one list writes its words. Its entries, boards, guesses and exclusions all follow it."""

    language: str | None = None
    fold_accents: bool = False
    kept: str = ""  # The letters of a stored list, which always stand for themselves.

    @property
    def changes_letters(self) -> bool:
        """Whether it writes any word differently from a list of no known language."""
        return self.fold_accents or self.language in ("tr", *_VARIANTS)

    def usual(self, text: str) -> str:
        """As a dictionary would list it."""
        text = normalize(_SHAPED.sub(self._unshaped, text), self.language)
        if text.isascii() or not self.changes_letters:
            return text
        return "".join(map(self._usual_letter, text))

    def played(self, text: str) -> str:
        """As a board holds it."""
        return as_played(self.usual(text), self.kept)

    def _unshaped(self, form: re.Match[str]) -> str:
        plain = unicodedata.normalize("NFKC", form[0]).strip(" \u0640")
        return form[0] if form[0] in self.kept else plain

    def _usual_letter(self, letter: str) -> str:
        language = self.language or ""
        if letter in self.kept or letter in _OWN_LETTERS.get(language, ""):
            return letter
        if self.fold_accents:
            return "".join(_LIGATURES.get(part, part) for part in without_accents(letter))
        return _VARIANTS.get(language, {}).get(letter, letter)


def normalize(text: str, language: str | None = None) -> str:
    """`text` composed (NFC) and in lower case, with one letter for each that it had.

    İ becomes a plain i, not an i and a dot. Final sigma becomes σ, as both are Σ in capitals.
    """
    text = unicodedata.normalize("NFC", text)
    if language == "tr":
        text = text.replace("I", "ı")
    lower = text.lower().replace("i\u0307", "i").replace("ς", "σ")
    # Composed again, because some letters (ǰ, ΐ) have one code point only in lower case.
    return unicodedata.normalize("NFC", lower)


def as_played(text: str, kept: str = "") -> str:
    """Normalized text as a board holds it. The `kept` letters stay as they are."""
    if text.isascii():
        return text
    return "".join(letter if letter in kept else _played(letter) for letter in text)


@cache
def _played(letter: str) -> str:
    """Hebrew finals are their plain letters, joiners are nothing, and Korean is played by jamo."""
    if unicodedata.category(letter) == "Cf":
        return ""
    if "가" <= letter <= "힣":
        jamo = unicodedata.normalize("NFD", letter)
        names = [unicodedata.name(part).split()[-1] for part in jamo]
        parts = "-".join(names).split("-")
        return "".join(unicodedata.lookup(f"HANGUL LETTER {part}") for part in parts)
    return _SAME.get(letter, letter)


def without_accents(text: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))


@cache
def is_letter(symbol: str) -> bool:
    """Marks that do not compose (Hindi, Thai) are letters. Anything else on a board is a *mark*."""
    return unicodedata.category(symbol)[0] in "LM" and symbol != "\ufe0f"


def is_word(text: str) -> bool:
    word = as_played(normalize(text))
    return bool(word) and all(map(is_letter, word))


def is_vowel(letter: str) -> bool:
    return (without_accents(letter) in _VOWELS and letter != "й") or "ㅏ" <= letter <= "ㅣ"


def parts_of(text: str) -> list[re.Match[str]]:
    """The words of a phrase or of its board, with their places."""
    spaced = "".join(symbol if symbol == "_" or is_letter(symbol) else " " for symbol in text)
    return list(re.finditer(r"[^ ]+", spaced))
