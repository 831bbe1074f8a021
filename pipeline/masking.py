"""Slurs and obscenities, kept off screens and pages. data/README.md credits the words."""

import gzip
import json
import re
from functools import cache

from pipeline.assets import asset
from pipeline.game.letters import as_played, normalize, without_accents

_WORD = re.compile(r"\w+")
# A harmless word that holds this needs no stars, but nobody wants it on a projector.
_UNSIGHTLY = re.compile("nigg", re.IGNORECASE)
_ENDINGS = {
    "en": ("s", "es", "ed", "ing"),
    "de": ("e", "em", "en", "er", "es", "n", "s"),
}
# Everyday words that the lists hold as bad translations, or that only look like inflections.
# They are model-labelled, and only these two languages were read through.
_HARMLESS = {
    "en": """
        assess assessed assesses assessing bloodying butted buttes butting chinked chinking cocked
        cocking coked cokes coking crapes damning diked dikes diking escort flange japed japes
        japing pricked pricking pubs raps retarding scats scatted scatting skeet snatched snatches
        snatching spaced spaces spacing spiced spices spicing sucked sucking
    """,
    "de": """
        abstand balltasche bellend blasen blutig bälle deich esel flansch hölle horen hündin
        hündinnen kippe lust lümmel misten mister mose moses rosette samen schluchzen schmutz
        schnappen schrauben spalt stechen stiche verzögern wang waschbär
    """,
}


def _inflections(word: str, language: str) -> set[str]:
    stems = {word}
    if language == "en":
        stems |= {word.removesuffix("e"), word + word[-1]}
    return {stem + ending for stem in stems for ending in _ENDINGS.get(language, ())}


@cache
def _offensive(language: str | None) -> frozenset[str]:
    lists = _published_lists()
    if language is None:
        return frozenset().union(*map(_offensive, lists))
    if language not in lists:
        return _offensive("en")
    harmless = set(_HARMLESS.get(language, "").split())
    words = set(normalize(" ".join(lists[language])).split()) - harmless
    words |= {form for word in words for form in _inflections(word, language)}
    words |= set(map(as_played, words))
    words |= set(map(without_accents, words))
    return frozenset(words - harmless)


@cache
def _borrowed() -> frozenset[str]:
    """English obscenities turn up in any language. A short one may be a harmless word there."""
    return frozenset(word for word in _offensive("en") if len(word) >= 7)


@cache
def _published_lists() -> dict[str, list[str]]:
    return json.loads(gzip.decompress(asset("data", "offensive.json.gz").read_bytes()))


class Mask:
    """For one language, or for all of them if it is None."""

    def __init__(self, language: str | None) -> None:
        self._words = _offensive(language) | _borrowed()

    def __call__(self, text: str) -> str:
        """The text with stars inside each offensive word."""
        return _WORD.sub(lambda found: self._starred(found[0]), text)

    def is_clean(self, text: str) -> bool:
        """Whether the text is fit to be chosen as an example or a secret."""
        if _UNSIGHTLY.search(text):
            return False
        return self._words.isdisjoint(_WORD.findall(text.lower()))

    def _starred(self, word: str) -> str:
        if word.lower() not in self._words:
            return word
        if len(word) <= 2:
            return word[0] + "*"
        return word[0] + "*" * (len(word) - 2) + word[-1]
