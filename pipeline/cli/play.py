"""The command that plays a game in the terminal."""

from typing import Annotated, Any

from typer import Option

from pipeline import defaults
from pipeline.cli import options as o
from pipeline.errors import InputError


@o.with_list_options
def play(
    defendant: Annotated[
        str | None, Option(help="You guess, against this defendant. Default: common.")
    ] = None,
    strategy: Annotated[
        str | None, Option(help="You think of a word, and this strategy guesses.")
    ] = None,
    words: o.Words = defaults.LIST,
    lengths: Annotated[
        str | None, Option(metavar="N", help="The word's length, or a range to draw it from.")
    ] = None,
    lives: o.Lives = str(defaults.LIVES),
    seed: Annotated[int | None, Option(help="Makes the game repeatable.")] = None,
    explain: Annotated[
        bool, Option("--explain", help="Show the candidates, the classes and why.")
    ] = False,
    replace: o.Replace = False,
    folder: o.Folder = defaults.WORKSPACE,
    options: Any = None,
) -> None:
    """Play a game, on either side.

    Example: hangman play --defendant demon
    """
    from random import Random

    from pipeline.cli.game import choosing, guessing
    from pipeline.cli.game.screen import Screen
    from pipeline.lab.lists import find_list
    from pipeline.lab.options import ListOptions
    from pipeline.lab.workspace import Workspace
    from pipeline.players.registry import DEFENDANTS, STRATEGIES
    from pipeline.progress import Progress
    from pipeline.ranges import single_lives

    if defendant and strategy:
        raise InputError("You play one side. Give --defendant or --strategy, not both.")
    spec = STRATEGIES.parse(strategy) if strategy else DEFENDANTS.parse(defendant or "common")
    count = single_lives(lives)
    workspace = Workspace(folder.expanduser(), Progress(), ListOptions(**options))
    name = find_list(workspace, words, replace=replace).wordlist
    try:
        screen = Screen(workspace, name, count, explain)
        (choosing if strategy else guessing).play(screen, spec, lengths, Random(seed))
    except (EOFError, KeyboardInterrupt):
        print("\nGoodbye.")
