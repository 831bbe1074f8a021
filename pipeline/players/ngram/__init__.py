"""A letter model, for secrets that the word list does not hold."""

from pipeline.players.ngram.model import LetterModel

__all__ = ["LetterModel"]
