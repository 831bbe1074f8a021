"""What a header's name says about its column."""

import re

from pipeline.game.letters import normalize

_WORD = re.compile(
    r"words?|word.?form|headword|terms?|tokens?|lemma|entry|answers?|phrases?|puzzles?|solutions?"
    r"|wort|wörter|mots?|palabras?|parol[ae]|palavras?|woord|ord|słowo|слово"
)
_WEIGHT = re.compile(
    r"fr[eé]q|count(?![ry])|weight|occurr|probab|^(n|cnt|prob)$"
    r"|anzahl|häufigkeit|gewicht|poids|frecuencia|peso|aantal|frekven|частота"
)
_NOT_WEIGHT = re.compile(
    r"rank|length|letter|syllab|(\b|_)(id|index|no|nr|len|rang|position|dice|roll|year|date)(\b|_)"
    r"|^#$|^unnamed"
)
_CATEGORY = re.compile(r"[ck]at[eé]g|^(topic|theme|thema|thème|tema|genre|rubrik|категория)s?$")
_HINT = re.compile(r"\b(hints?|clues?|definitions?|hinweis|tipp|indice|pista|подсказка)\b")
_BESIDE_ANSWERS = frozenset(["category", "hint", "clue", "kategorie"])


def names_categories(name: str) -> bool:
    return bool(_CATEGORY.match(normalize(name)))


def names_hints(name: str) -> bool:
    return bool(_HINT.match(normalize(name)))


def names_a_column(name: str) -> bool:
    """Whether a cell can only be a header's."""
    return names_words(name) or normalize(name) in _BESIDE_ANSWERS


def heads_a_sheet(cells: list[str]) -> bool:
    """Whether a row names both a column of words and one of categories or hints."""
    return any(map(names_words, cells)) and not _BESIDE_ANSWERS.isdisjoint(map(normalize, cells))


def names_words(name: str) -> bool:
    return bool(_WORD.fullmatch(normalize(name)))


def names_weights(name: str) -> bool:
    return bool(_WEIGHT.search(normalize(name))) and not rules_out_weights(name)


def rules_out_weights(name: str) -> bool:
    return bool(_NOT_WEIGHT.search(normalize(name)))


def is_header(cells: list[str]) -> bool:
    """Whether a row names both a column of words and a column of weights."""
    names = [cell.strip(' "') for cell in cells]
    return any(map(names_words, names)) and any(map(names_weights, names))
