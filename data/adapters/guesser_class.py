"""For a course whose students write a class with `guess(self, "_ p p _ e ")`.

A game starts with no `guessed_letters`, and with all of `full_dictionary` as `current_dictionary`.
The game adds each letter that is tried to `guessed_letters`.
"""

from inspect import signature


def adapt(module, words):
    player = guesser_class(module)()
    player.guessed_letters = []
    if hasattr(player, "full_dictionary"):
        player.current_dictionary = player.full_dictionary
    # A `start_game` with arguments is the one that plays a whole game against the course's server.
    if hasattr(player, "start_game") and not signature(player.start_game).parameters:
        player.start_game()

    def guess(board, candidates):
        letter = player.guess("".join(f"{place} " for place in board.pattern))
        player.guessed_letters.append(letter)
        return letter

    return guess


def guesser_class(module):
    """The only class with a method `guess`, apart from those that it builds on."""
    classes = {value for value in vars(module).values() if isinstance(value, type)}
    guessers = {found for found in classes if hasattr(found, "guess")}
    guessers -= {base for found in guessers for base in found.__mro__[1:]}
    if len(guessers) != 1:
        names = ", ".join(sorted(found.__name__ for found in guessers)) or "none"
        raise LookupError(f"the file needs one class with a method guess, and has {names}")
    return guessers.pop()
