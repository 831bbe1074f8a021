"""Commands that put the analysis to use: rank, export, tree and grade."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pipeline import defaults
from pipeline.cli import options as o
from pipeline.cli.command import Printing, Writing


class Rank(Writing):
    """Order words by simulated difficulty, the hardest first. --output NAME.html writes a page.

    Example: hangman rank --answers puzzles.csv --output tiers.html
    """

    words: Annotated[
        str | None,
        Option(metavar="LIST", help="The guesser's list. Default: by the answers' language."),
    ] = None
    answers: Annotated[
        str | None,
        Option("--answers", "--secrets", metavar="LIST", help="The words to rank, if not all."),
    ] = None
    lengths: o.Lengths = None
    lives: o.Lives = str(defaults.LIVES)
    target: Annotated[float, Option(help="The win rate that lives_needed reaches.")] = (
        defaults.TARGET
    )
    tiers: Annotated[int, Option(help="Tiers of equal size; 1 is the easiest.")] = defaults.TIERS
    top: Annotated[int | None, Option(min=1, help="Only so many of the hardest.")] = None
    closed: Annotated[
        bool, Option("--closed", help="Players know every answer that a category could have.")
    ] = False
    games: Annotated[
        Path | None, Option(help="Play-test results: a row a game, with entry, and misses or won.")
    ] = None
    tested_lives: Annotated[
        int | None, Option(min=1, help="The lives that the play-testers had, if not 6.")
    ] = None
    played_out: Annotated[
        bool, Option("--played-out", help="The play-testers went on after a hanging.")
    ] = False
    strategy: Annotated[str, Option(help=o.STRATEGY_HELP)] = "person"
    workers: o.Workers = None
    seed: o.Seed = defaults.SEED
    samples: Annotated[int | None, Option(help="Games for each entry.")] = None
    drawings = (".html",)

    def perform(self) -> None:
        page = self.output if self.suffix == ".html" else None
        as_sheet = bool(self.answers) and self.suffix in (".csv", ".xlsx")
        rows = self.call(as_sheet=as_sheet, page=page)
        if not page:
            self.show(rows)


class Export(Printing):
    """Write stored solutions and strategies as plain files, with a program that checks them.

    With no --game and no --strategy, it writes every stored solution.

    Example: hangman export proofs --lengths 8 --game nash --strategy frequency
    """

    folder: Annotated[Path, Argument(metavar="FOLDER", help="A new or empty folder.")]
    words: o.Words = defaults.LIST
    lengths: o.Lengths = None
    lives: o.Lives = str(defaults.LIVES)
    games: Annotated[
        list[str] | None,
        Option("--game", metavar="NAME[:LENGTHS]", help="Export this game's solutions. Repeat it."),
    ] = None
    defendants: Annotated[
        list[str] | None,
        Option("--defendant", help="Of prior and misses, only those for this one. Repeat it."),
    ] = None
    strategies: Annotated[
        list[str] | None,
        Option("--strategy", help="Export this strategy, built in or your own. Repeat it."),
    ] = None


class Tree(Writing):
    """Draw a strategy's decision tree. --output also takes .svg, .png and .pdf.

    Example: hangman tree --lengths 8 --depth 2
    """

    words: o.Words = defaults.LIST
    strategies: Annotated[
        list[str] | None,
        Option("--strategy", help=f"{o.STRATEGY_HELP} Repeat it. Default: expected-win."),
    ] = None
    lengths: Annotated[
        str | None,
        Option("--lengths", "--length", metavar="N", help="One length, if the list has several."),
    ] = None
    lives: o.Lives = str(defaults.LIVES)
    depth: Annotated[int | None, Option(help="Stop after so many guesses.")] = None
    drawings = defaults.FIGURES

    def perform(self) -> None:
        from pipeline.cli.for_people import drawn_trees

        figure = self.output if self.suffix in self.drawings else None
        rows = self.call(figure=figure)
        if self.form is o.Format.TABLE and not self.output:
            print(drawn_trees(rows, self.lab))
        elif not figure:
            self.show(rows)


class Grade(Writing):
    """Play and rank the work of a class. Its limits stop bugs, and not malicious code.

    Example: hangman grade class --lengths 5,8
    """

    folder: Annotated[
        Path, Argument(metavar="FOLDER", help="A Python file or a folder for each student.")
    ]
    words: o.Words = defaults.LIST
    secrets: o.Secrets = None
    lengths: o.Lengths = None
    lives: o.Lives = str(defaults.LIVES)
    by: Annotated[str, Option(metavar="wins|misses", help="What ranks the class.")] = "wins"
    side: Annotated[
        str,
        Option(metavar="strategy|defendant", help="What the students wrote: a guesser or a cheat."),
    ] = "strategy"
    defendants: Annotated[
        list[str] | None,
        Option("--defendant", help=f"{o.DEFENDANT_HELP} Repeat it. Default: uniform."),
    ] = None
    strategies: Annotated[
        list[str] | None,
        Option("--strategy", help="A guesser for students' cheats. Repeat it. Default: frequency."),
    ] = None
    function: Annotated[
        str | None, Option(help="The function to mark. Default: guess, or cheat.")
    ] = None
    file: Annotated[
        str | None,
        Option(metavar="NAME", help="The file to mark in every student's folder, at any depth."),
    ] = None
    adapter: Annotated[
        Path | None, Option(help="A file whose adapt(module, words) fits a course's convention.")
    ] = None
    repeats: Annotated[str, Option(metavar="fault|miss", help="What a repeated letter is.")] = (
        "fault"
    )
    seconds: Annotated[
        float, Option(help="The time for a length's games, after which they are sampled.")
    ] = defaults.PLAYER_SECONDS
    feedback: Annotated[
        Path | None, Option(metavar="FOLDER", help="Write a Markdown file for each student.")
    ] = None
    workers: o.Workers = None
