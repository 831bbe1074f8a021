"""Commands for a person with a board in front of them: advise and play."""

import re
from typing import Annotated

from typer import Argument, Option

from pipeline import defaults
from pipeline.cli import options as o
from pipeline.cli.command import Command, Printing
from pipeline.errors import InputError

_OPTION = re.compile(r"--\w\w")


class Advise(Printing):
    """Score every letter on a board, the best first.

    Example: hangman advise _a__ing --missed es --lives 6
    """

    pattern: Annotated[list[str], Argument(help="The board, with _ * . ? or - for a blank.")]
    missed: Annotated[list[str] | None, Option(metavar="LETTERS", help="The letters missed.")] = (
        None
    )
    lives: Annotated[
        str | None, Option(metavar="N", help=f"{o.LIVES_HELP} Adds the chance of winning.")
    ] = None
    strategy: Annotated[str | None, Option(help=f"{o.STRATEGY_HELP} It ranks the letters.")] = None
    defendant: Annotated[str | None, Option(help=f"{o.DEFENDANT_HELP} Default: uniform.")] = None
    effort: o.Effort = "quick"
    words: o.Words = defaults.LIST

    def perform(self) -> None:
        stray = list(filter(_OPTION.match, self.pattern))
        if len(self.pattern) > 1 and stray:
            raise InputError(f"No such option: {stray[0]}. See --help.")
        self.show(self.call(pattern=" ".join(self.pattern)))


class Play(Command):
    """Play a game, on either side.

    Example: hangman play --defendant demon
    """

    defendant: Annotated[
        str | None, Option(help=f"{o.DEFENDANT_HELP} You guess against it. Default: common.")
    ] = None
    strategy: Annotated[
        str | None, Option(help=f"{o.STRATEGY_HELP} It guesses a word that you think of.")
    ] = None
    words: o.Words = defaults.LIST
    lengths: Annotated[
        str | None, Option(metavar="N", help="The word's length, or a range to draw it from.")
    ] = None
    lives: o.Lives = str(defaults.LIVES)
    seed: Annotated[int | None, Option(help="Makes the game repeatable.")] = None
    explain: Annotated[
        bool, Option("--explain", help="Show the candidates, the classes and why.")
    ] = False
    replace: o.Replace = False

    def perform(self) -> None:
        from pipeline.cli.terminal import choosing, guessing
        from pipeline.cli.terminal.screen import Screen

        if self.defendant and self.strategy:
            raise InputError("You play one side. Give --defendant or --strategy, not both.")
        self.lab.progress.remarks = None  # There are no rows for them to wait for.
        games = self.lab.play(
            self.words, lives=self.lives, seed=self.seed, replace=self.replace, **self.list_options
        )
        screen = Screen(games, self.explain)
        try:
            if self.strategy:
                choosing.play(screen, self.strategy, self.lengths)
            else:
                guessing.play(screen, self.defendant or "common", self.lengths)
        except (EOFError, KeyboardInterrupt):
            print("\nGoodbye.")
