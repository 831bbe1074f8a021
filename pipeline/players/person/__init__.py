"""A model of how people guess. docs/players.md says what it was and was not checked against."""

from pipeline.players.person.player import Person

__all__ = ["Person"]
