"""Commands for a person with a board in front of them: advise and play."""

import re
from typing import Annotated, Unpack

from typer import Argument, Option

from pipeline import defaults
from pipeline.cli import for_people
from pipeline.cli import options as o
from pipeline.cli.calling import Printer, laboratory
from pipeline.errors import InputError
from pipeline.reading.read_options import ListOptions

_OPTION = re.compile(r"--\w\w")


def advise(
    pattern: Annotated[list[str], Argument(help="The board, with _ * . ? or - for a blank.")],
    missed: Annotated[
        list[str] | None, Option(metavar="LETTERS", help="The letters missed.")
    ] = None,
    lives: Annotated[
        str | None, Option(metavar="N", help=f"{o.LIVES_HELP} Adds the chance of winning.")
    ] = None,
    strategy: Annotated[str | None, Option(help=f"{o.STRATEGY_HELP} It ranks the letters.")] = None,
    defendant: Annotated[str | None, Option(help=f"{o.DEFENDANT_HELP} Default: uniform.")] = None,
    effort: o.Effort = "quick",
    words: o.Words = defaults.LIST,
    form: o.Formatted = o.Format.TABLE,
    folder: o.Folder = defaults.WORKSPACE,
    **options: Unpack[ListOptions],
) -> None:
    """Score every letter on a board, the best first.

    Example: hangman advise _a__ing --missed es --lives 6
    """
    stray = list(filter(_OPTION.match, pattern))
    if len(pattern) > 1 and stray:
        raise InputError(f"No such option: {stray[0]}. See --help.")
    with laboratory(folder) as lab:
        rows = lab.advise(
            " ".join(pattern),
            missed or "",
            words=words,
            lives=lives,
            strategy=strategy,
            defendant=defendant,
            effort=effort,
            **options,
        )
        Printer(form, for_people.advice).show(rows, lab)


def play(
    defendant: Annotated[
        str | None, Option(help=f"{o.DEFENDANT_HELP} You guess against it. Default: common.")
    ] = None,
    strategy: Annotated[
        str | None, Option(help=f"{o.STRATEGY_HELP} It guesses a word that you think of.")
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
    **options: Unpack[ListOptions],
) -> None:
    """Play a game, on either side.

    Example: hangman play --defendant demon
    """
    from pipeline.cli.terminal import choosing, guessing
    from pipeline.cli.terminal.screen import Screen
    from pipeline.lab.door import Lab

    if defendant and strategy:
        raise InputError("You play one side. Give --defendant or --strategy, not both.")
    games = Lab(folder, quiet=False).play(words, lives=lives, seed=seed, replace=replace, **options)
    try:
        if strategy:
            choosing.play(Screen(games, explain), strategy, lengths)
        else:
            guessing.play(Screen(games, explain), defendant or "common", lengths)
    except (EOFError, KeyboardInterrupt):
        print("\nGoodbye.")
