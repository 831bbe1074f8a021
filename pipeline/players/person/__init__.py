"""A model of how people guess. docs/players.md says what it was and was not checked against."""
