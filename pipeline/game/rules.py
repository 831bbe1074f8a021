"""The constants of the game."""

BLANK = "_"
MAX_LETTERS = 250  # Distinct letters in a list: a letter's code fits a byte.
MAX_LENGTH = 63  # Letters in a word: its places fit the bits of a signed 64-bit number.
