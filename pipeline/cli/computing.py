"""Commands that compute: run, simulate, solve, verify, report and quarto."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pipeline import defaults
from pipeline.cli import options as o
from pipeline.cli.command import Command, Printing
from pipeline.errors import HangmanError
from pipeline.names import ListName


class Run(Printing):
    """Do the whole job: ingest, solvers, tournament, reports. Redoes only what is stale.

    Example: hangman run --effort quick
    """

    words: o.Words = defaults.LIST
    lengths: o.Lengths = None
    lives: o.Lives = str(defaults.LIVES)
    effort: o.Effort = "standard"
    seed: o.Seed = defaults.SEED
    workers: o.Workers = None
    scheduler: o.Scheduler = None
    replace: o.Replace = False
    report: Annotated[bool, Option(help="Render the reports.")] = True
    classes: o.Classes = False


class Report(Command):
    """Render the reports from what is stored. Pages say what is not computed yet.

    Example: hangman report --words german --lives 8
    """

    words: o.Words = defaults.LIST
    lives: o.Lives = str(defaults.LIVES)
    seed: Annotated[int, Option(help="Of results sampled with several seeds, show this one.")] = (
        defaults.SEED
    )
    classes: o.Classes = False
    pages: Annotated[
        list[Path] | None,
        Option(
            "--page", metavar="FILE.qmd", help="Add your Quarto document to the site. Repeat it."
        ),
    ] = None

    def perform(self) -> None:
        print(self.call())


class Quarto(Command):
    """Run the product's Quarto, with the product's Python for Python cells.

    Example: hangman quarto render my-lecture.qmd
    """

    arguments: Annotated[
        list[str] | None, Argument(help="Quarto's own, such as render FILE.qmd.")
    ] = None
    takes_list_options = False


class Simulate(Printing):
    """Play strategies against defendants, and print rows of matchups.

    Example: hangman simulate --strategy frequency --strategy mine.py:bold --lengths 5-8
    """

    batch: Annotated[Path | None, Argument(help="A TOML file. Options override its keys.")] = None
    strategies: Annotated[
        list[str] | None, Option("--strategy", help=f"{o.STRATEGY_HELP} Repeat it. Default: all.")
    ] = None
    defendants: Annotated[
        list[str] | None, Option("--defendant", help=f"{o.DEFENDANT_HELP} Repeat it. Default: all.")
    ] = None
    words: Annotated[
        list[str] | None,
        Option(metavar="LIST", help=f"{o.WORDS_HELP} Repeat it. Default: {defaults.LIST}."),
    ] = None
    secrets: o.Secrets = None
    lengths: o.Lengths = None
    lives: Annotated[
        str | None,
        Option(metavar="N", help=f"{o.LIVES_HELP} Or several: 4-8. Default: {defaults.LIVES}."),
    ] = None
    seed: Annotated[
        int | None, Option(help=f"The seed of sampled games. Default: {defaults.SEED}.")
    ] = None
    samples: Annotated[
        int | None, Option(help=f"Games for each word, when sampled. Default: {defaults.SAMPLES}.")
    ] = None
    effort: Annotated[
        str | None,
        Option(metavar="LEVEL", help=f"{o.EFFORT_HELP} Default: as stored, else standard."),
    ] = None
    seconds: Annotated[
        float | None,
        Option(
            help="The time that a player of your own may take to load, or for one answer. "
            f"Default: {defaults.PLAYER_SECONDS:g}."
        ),
    ] = None
    name: Annotated[str | None, Option(help="The batch's name in the results.")] = None
    workers: o.Workers = None
    scheduler: o.Scheduler = None
    dry_run: Annotated[bool, Option("--dry-run", help="Show the plan, and play nothing.")] = False

    def perform(self) -> None:
        from pipeline.cli.for_people import overall

        words = list(map(ListName, self.words)) if self.words else None
        name = self.name or (None if self.batch else "command line")
        rows = self.call(words=words, name=name)
        self.show(rows)
        if not self.dry_run and rows["length"].n_unique() > 1:
            self.lab.progress.remark(overall(rows, self.lab))


class Solve(Printing):
    """Prove bounds on a game's value, and print rows of solutions. Ctrl-C keeps the bounds so far.

    Example: hangman solve nash --lengths 8
    """

    game: Annotated[str, Argument(metavar="demon|prior|nash|misses", help="Which game to solve.")]
    words: o.Words = defaults.LIST
    lengths: o.Lengths = None
    lives: o.Lives = str(defaults.LIVES)
    defendant: Annotated[
        str | None,
        Option(help=f"{o.DEFENDANT_HELP} For prior and misses, an honest one. Default: uniform."),
    ] = None
    gap: Annotated[
        float | None,
        Option(help=f"For nash: stop with bounds this close. Default: {defaults.GAP}."),
    ] = None
    effort: o.Effort = "full"
    budget: Annotated[
        float | None,
        Option(help="Units of work for each length, such as 5e9, instead of --effort."),
    ] = None
    seconds: Annotated[float | None, Option(help="Also stop each length after this long.")] = None
    afresh: Annotated[
        bool, Option("--afresh", help="Ignore what is stored, and replace it once finished.")
    ] = False
    workers: o.Workers = None
    scheduler: o.Scheduler = None


class Verify(Printing):
    """Check every stored solution again. Exits with 1 if one fails.

    Example: hangman verify --lengths 8
    """

    words: o.AnyWords = None
    lengths: o.Lengths = None
    lives: Annotated[str | None, Option(metavar="N", help=f"{o.LIVES_HELP} Default: any.")] = None
    workers: o.Workers = None

    def perform(self) -> None:
        rows = self.call()
        self.show(rows)
        if failed := rows.height - rows["verified"].sum():
            fix = "Replace them: `hangman solve --afresh`."
            raise HangmanError(f"{failed} of {rows.height} solutions failed. {fix}")
