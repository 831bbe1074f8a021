"""Commands that compute: run, simulate, solve, verify and report."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from pipeline import defaults
from pipeline.cli import options as o
from pipeline.cli import tables
from pipeline.cli.calling import call
from pipeline.errors import HangmanError

_PLAYERS = "A name, or FILE.py:FUNCTION. Repeat it. Default: all."


@o.with_list_options
def run(
    words: o.Words = defaults.LIST,
    lengths: o.Lengths = None,
    lives: o.Lives = str(defaults.LIVES),
    effort: o.Effort = "standard",
    seed: o.Seed = defaults.SEED,
    workers: o.Workers = None,
    replace: o.Replace = False,
    report: Annotated[bool, Option(help="Render the reports at the end.")] = True,
    form: o.Formatted = o.Format.TABLE,
    folder: o.Folder = defaults.WORKSPACE,
    options: Any = None,
) -> None:
    """Do the whole job: ingest, solvers, tournament, reports. Redoes only what is stale.

    Example: hangman run --effort quick
    """
    call("run", locals(), tables.lengths)


@o.with_list_options
def report(
    words: o.Words = defaults.LIST,
    lives: o.Lives = str(defaults.LIVES),
    seed: Annotated[
        int, Option(help="Of results sampled with several seeds, show this one.")
    ] = defaults.SEED,
    folder: o.Folder = defaults.WORKSPACE,
    options: Any = None,
) -> None:
    """Render the reports from what is stored. Pages say what is not computed yet.

    Example: hangman report --words german --lives 8
    """
    print(call("report", locals()))


@o.with_list_options
def simulate(
    batch: Annotated[Path | None, Argument(help="A TOML file. Options override its keys.")] = None,
    strategies: Annotated[list[str] | None, Option("--strategy", help=_PLAYERS)] = None,
    defendants: Annotated[list[str] | None, Option("--defendant", help=_PLAYERS)] = None,
    words: Annotated[
        list[str] | None,
        Option(metavar="LIST", help=f"{o.WORDS_HELP} Repeat it. Default: {defaults.LIST}."),
    ] = None,
    secrets: Annotated[
        str | None, Option(metavar="LIST", help="The defendant's words, if they are another list.")
    ] = None,
    lengths: o.Lengths = None,
    lives: Annotated[
        str | None,
        Option(metavar="N", help=f"{o.LIVES_HELP} Or several: 4-8. Default: {defaults.LIVES}."),
    ] = None,
    seed: Annotated[
        int | None, Option(help=f"The seed of sampled games. Default: {defaults.SEED}.")
    ] = None,
    samples: Annotated[
        int | None, Option(help=f"Games for each word, when sampled. Default: {defaults.SAMPLES}.")
    ] = None,
    effort: Annotated[
        str | None,
        Option(metavar="LEVEL", help=f"{o.EFFORT_HELP} Default: as stored, else standard."),
    ] = None,
    name: Annotated[str | None, Option(help="The batch's name in the results.")] = None,
    workers: o.Workers = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Show the plan, and play nothing.")] = False,
    form: o.Formatted = o.Format.TABLE,
    folder: o.Folder = defaults.WORKSPACE,
    options: Any = None,
) -> None:
    """Play strategies against defendants, and print rows of matchups.

    Example: hangman simulate --strategy frequency --strategy mine.py:bold --lengths 5-8
    """
    name = name or (None if batch else "command line")
    call("simulate", locals(), tables.matchups)


@o.with_list_options
def solve(
    game: Annotated[str, Argument(metavar="demon|prior|nash", help="Which game to solve.")],
    words: o.Words = defaults.LIST,
    lengths: o.Lengths = None,
    lives: o.Lives = str(defaults.LIVES),
    defendant: Annotated[
        str | None,
        Option(
            help="For prior: uniform (the default), common, hard, equilibrium or FILE.py:FUNCTION."
        ),
    ] = None,
    gap: Annotated[
        float | None,
        Option(help=f"For nash: stop with bounds this close. Default: {defaults.GAP}."),
    ] = None,
    effort: o.Effort = "full",
    budget: Annotated[
        float | None,
        Option(help="Units of work for each length, such as 5e9, instead of --effort."),
    ] = None,
    seconds: Annotated[float | None, Option(help="Also stop each length after this long.")] = None,
    afresh: Annotated[
        bool, Option("--afresh", help="Ignore what is stored, and replace it.")
    ] = False,
    workers: o.Workers = None,
    form: o.Formatted = o.Format.TABLE,
    folder: o.Folder = defaults.WORKSPACE,
    options: Any = None,
) -> None:
    """Prove bounds on a game's value, and print rows of solutions. Ctrl-C keeps the bounds so far.

    Example: hangman solve nash --lengths 8
    """
    call("solve", locals())


@o.with_list_options
def verify(
    words: o.AnyWords = None,
    lengths: o.Lengths = None,
    lives: Annotated[str | None, Option(metavar="N", help=f"{o.LIVES_HELP} Default: any.")] = None,
    workers: o.Workers = None,
    form: o.Formatted = o.Format.TABLE,
    folder: o.Folder = defaults.WORKSPACE,
    options: Any = None,
) -> None:
    """Check every stored solution again. Exits with 1 if one fails.

    Example: hangman verify --lengths 8
    """
    rows = call("verify", locals())
    if failed := rows.height - rows["verified"].sum():
        raise HangmanError(
            f"{failed} of {rows.height} solutions failed. Replace them: `hangman solve --afresh`."
        )
