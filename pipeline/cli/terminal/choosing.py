"""The person thinks of a word."""

from pipeline.cli.terminal.screen import LEAVING, UNDO, Screen, misses
from pipeline.errors import InputError
from pipeline.game.rules import MAX_LENGTH
from pipeline.lab.advice.choosing_game import ChoosingGame
from pipeline.players.registry import STRATEGIES
from pipeline.ranges import parse_ranges


def play(screen: Screen, strategy: str, lengths: str | None) -> None:
    games = screen.games
    spec = STRATEGIES.parse(strategy)
    opening = _opening(screen, lengths)
    game = games.guessed_by(spec, opening)
    kind = f"of {len(opening)} letters" if games.words.is_plain else f"that fits {opening}"
    screen.say(f"Think of a word {kind}. {spec} will guess it.")
    print("Answer no, or the places (2 5), or the board (_e__e); undo to go back, quit to leave.")
    screen.draw(game.board)
    had_candidates = True
    while not game.is_over:
        has_candidates = len(game.candidates) > 0
        if had_candidates and not has_candidates:
            who = "ngram guesses by spelling from here" if game.hands_over else "I guess on"
            screen.say(f"No word of {games.name} fits, so {who}. If you mistyped, type undo.")
        had_candidates = has_candidates
        if screen.explains and has_candidates:
            screen.say(game.explanation())
        _take_answer(screen, game)
    if game.board.finished:
        screen.say(f"I win with {misses(game.board.misses)}: {game.board.pattern}.")
    elif len(game.candidates):
        screen.say(f"You win. Was it {game.likeliest()}?")
    else:
        _check_answers(screen, game, opening)


def _take_answer(screen: Screen, game: ChoosingGame) -> None:
    while True:
        typed = screen.ask(f"Is there {game.letter}? ")
        try:
            if typed == UNDO:
                game.undo()
            else:
                game.answer(typed)
        except InputError as error:
            screen.say(str(error))
        else:
            screen.draw(game.board)
            return


def _opening(screen: Screen, lengths: str | None) -> str:
    games = screen.games
    spans = parse_ranges(lengths, "lengths") if lengths else []
    is_one_length = len(spans) == 1 and len(spans[0]) == 1 and spans[0][0] <= MAX_LENGTH
    if is_one_length and not str(games.words.reveal):
        return games.opening_board(str(spans[0][0]))
    question = "Type the board as it starts, with _ for each hidden letter: "
    if games.words.is_plain:
        question = f"How many letters has your word (1 to {MAX_LENGTH})? "
    while True:
        try:
            return games.opening_board(screen.ask(question))
        except InputError as error:
            screen.say(str(error))


def _check_answers(screen: Screen, game: ChoosingGame, opening: str) -> None:
    """The answers fit no word of the list, so the win stands only if they fit the person's."""
    name = screen.games.name
    question = f"No word of {name} fits your answers. What was it ({opening})? "
    while not game.could_be(word := screen.read(question)):
        if word in LEAVING:
            raise EOFError
        print(f"That does not fit {opening}, which has {len(opening)} places.")
    if wrong := game.wrong_answer(word):
        screen.say(f"That is no win: {wrong}.")
    else:
        screen.say(f"You win. Your answers were right, and {word} is not in {name}.")
