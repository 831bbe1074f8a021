"""A letter model, for secrets that the word list does not hold."""
