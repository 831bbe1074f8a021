"""How often the words of a list are used, when the list itself does not say."""

import logging
from collections import defaultdict
from collections.abc import Sequence

import wordfreq

from pipeline.errors import InputError
from pipeline.game.letters import normalize, without_accents

_DEFAULT = "en"
_FLOOR = 0.1  # An unknown word counts as this much of the rarest known one.
_PROBE = 10_000  # A language's commonest words: a list in that language has many of them.
_ENOUGH, _MARGIN = 20, 1.5


def check_language(language: str) -> str:
    """A tag such as `pt-BR`, as wordfreq names it."""
    code, known = language.lower().replace("_", "-").split("-")[0], wordfreq.available_languages()
    if code not in known:
        raise InputError(
            f"There are no word frequencies for the language {language!r}. Choose from "
            f"{', '.join(sorted(known))}; or leave --language out and give the list weights."
        )
    return code


def guess_language(words: Sequence[str]) -> str:
    """English, unless the list holds clearly more of another language's common words."""
    listed = set(words)

    def held(language: str) -> int:
        bands = wordfreq.read_cBpack(wordfreq.available_languages("small")[language])
        common = [word for band in bands for word in band if len(word) > 2][:_PROBE]
        return len(listed.intersection(common))

    english, plain = held(_DEFAULT), "".join(words).isascii()
    if english > _PROBE / 2 or (plain and len(listed) < _ENOUGH):
        return _DEFAULT
    enough = _ENOUGH if plain else min(_ENOUGH, 1 + len(listed) // 10)
    count, language = max((held(code), code) for code in wordfreq.available_languages("small"))
    return language if count >= max(enough, _MARGIN * english) else _DEFAULT


def usage_of(words: Sequence[str], language: str, fold_accents: bool) -> list[float]:
    logging.getLogger("wordfreq").setLevel(logging.ERROR)
    frequencies: dict[str, float] = wordfreq.get_frequency_dict(language)
    floor = _FLOOR * min(frequencies.values())
    if fold_accents:
        folded: dict[str, float] = defaultdict(float)
        for word, frequency in frequencies.items():
            folded[without_accents(normalize(word))] += frequency
        frequencies = folded
    # wordfreq's own spelling is case-folded: ß is ss there.
    return [frequencies.get(word) or frequencies.get(word.casefold(), floor) for word in words]
