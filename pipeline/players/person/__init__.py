"""A model of how people guess. docs/players.md says what it was and was not checked against."""

from pipeline.players.person.difficulty import GAMES_AN_ENTRY, Entry, Prediction, predict
from pipeline.players.person.player import Person
from pipeline.players.person.reasons import reasons

__all__ = ["GAMES_AN_ENTRY", "Entry", "Person", "Prediction", "predict", "reasons"]
