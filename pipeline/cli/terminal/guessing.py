"""The person guesses."""

from pipeline.cli.terminal.screen import LEAVING, UNDO, Screen, misses
from pipeline.errors import InputError
from pipeline.lab.advice.guessing_game import GuessingGame

_HINTS = ("?", "hint")


def play(screen: Screen, defendant: str, lengths: str | None) -> None:
    game = screen.games.against(defendant, lengths)
    category = f" Category: {game.category}." if game.category else ""
    screen.say(
        f"The defendant, {defendant}, has a word of {game.letters} letters "
        f"from {screen.games.name}.{category}"
    )
    print("Type a letter or the whole word; ? for a hint, undo to go back, quit to leave.")
    _show(screen, game)
    while not game.is_over:
        try:
            _take_turn(screen, game)
        except InputError as error:
            screen.say(str(error))
    if game.board.finished:
        screen.say(f"You win with {misses(game.board.misses)}: {game.word}.")
    else:
        screen.say(f"Hanged. The word was {game.word}.")
    _look_back(screen, game)


def _show(screen: Screen, game: GuessingGame) -> None:
    screen.draw(game.board)
    if screen.explains and not game.is_over:
        screen.say(game.explanation())


def _take_turn(screen: Screen, game: GuessingGame) -> None:
    typed = screen.read("Your guess: ")
    is_command = typed in (*_HINTS, UNDO, *LEAVING)
    if is_command and game.is_whole_word(typed):
        is_command = screen.ask(f"Is {typed!r} your guess at the word (y/n)? ") not in ("y", "yes")
    if not is_command:
        penalties = game.board.penalties
        game.guess(typed)
        if game.board.penalties > penalties:
            print("That is not it, and it costs a life.")
        _show(screen, game)
    elif typed in LEAVING:
        raise EOFError
    elif typed == UNDO:
        game.undo()
        _show(screen, game)
    else:
        screen.say(game.hint())


def _look_back(screen: Screen, game: GuessingGame) -> None:
    if game.cheats and (dodges := game.dodges()):
        screen.say("\n  ".join(["\nThe defendant never chose a word. How it dodged:", *dodges]))
    heading = "\nLooking back, had it picked a word evenly:" if game.cheats else "\nLooking back:"
    mistakes = game.mistakes() or ["No guess was clearly better than yours."]
    screen.say("\n  ".join([heading, *mistakes]))
