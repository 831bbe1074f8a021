"""For a course whose students write a class with `guess(self, "_ p p _ e ")`.

The game keeps the letters tried in the object's list `guessed_letters`.
"""


def adapt(module, words):
    classes = [value for value in vars(module).values() if isinstance(value, type)]
    guessers = [found for found in classes if hasattr(found, "guess")]
    if not guessers:
        raise LookupError("the file has no class with a method guess")
    player = guessers[-1]()  # The last, since it may build on the others.
    player.guessed_letters = []

    def guess(board, candidates):
        letter = player.guess("".join(f"{place} " for place in board.pattern))
        player.guessed_letters.append(letter)
        return letter

    return guess
