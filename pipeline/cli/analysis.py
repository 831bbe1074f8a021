"""Commands that put the analysis to use: advise and rank."""

import re
from typing import Annotated, Any

from typer import Argument, Option

from pipeline import defaults
from pipeline.cli import options as o
from pipeline.cli import tables
from pipeline.cli.calling import call
from pipeline.errors import InputError

_OPTION = re.compile(r"--\w\w")


@o.with_list_options
def advise(
    pattern: Annotated[list[str], Argument(help="The board, with _ * . ? or - for a blank.")],
    missed: Annotated[
        list[str] | None, Option(metavar="LETTERS", help="The letters missed.")
    ] = None,
    lives: Annotated[
        str | None, Option(metavar="N", help=f"{o.LIVES_HELP} Adds the chance of winning.")
    ] = None,
    strategy: Annotated[str | None, Option(help="Whose advice ranks the letters.")] = None,
    defendant: Annotated[
        str | None, Option(help="How the word was picked. Default: uniform.")
    ] = None,
    effort: o.Effort = "quick",
    words: o.Words = defaults.LIST,
    form: o.Formatted = o.Format.TABLE,
    folder: o.Folder = defaults.WORKSPACE,
    options: Any = None,
) -> None:
    """Score every letter on a board, the best first.

    Example: hangman advise _a__ing --missed es --lives 6
    """
    if len(pattern) > 1 and any(map(_OPTION.match, pattern)):
        raise InputError(f"No such option: {next(filter(_OPTION.match, pattern))}. See --help.")
    call(
        "advise",
        locals() | {"pattern": " ".join(pattern), "missed": "".join(missed or [])},
        tables.advice,
    )


@o.with_list_options
def rank(
    words: Annotated[
        str, Option(metavar="LIST", help=f"The guesser's vocabulary. {o.WORDS_HELP}")
    ] = defaults.LIST,
    answers: Annotated[
        str | None,
        Option("--answers", "--secrets", metavar="LIST", help="The words to rank, if not all."),
    ] = None,
    lengths: o.Lengths = None,
    lives: o.Lives = str(defaults.LIVES),
    target: Annotated[
        float, Option(help="The win rate that lives_needed reaches.")
    ] = defaults.TARGET,
    tiers: Annotated[int, Option(help="Tiers of equal size; 1 is the easiest.")] = defaults.TIERS,
    top: Annotated[int | None, Option(min=1, help="Only so many of the hardest.")] = None,
    strategy: Annotated[str, Option(help="Who guesses.")] = "person",
    workers: o.Workers = None,
    seed: o.Seed = defaults.SEED,
    samples: Annotated[int, Option(help="Games for each word.")] = defaults.SAMPLES,
    form: o.Formatted = o.Format.TABLE,
    output: o.Output = None,
    overwrite: o.Overwrite = False,
    folder: o.Folder = defaults.WORKSPACE,
    options: Any = None,
) -> None:
    """Order words by simulated difficulty, the hardest first.

    Example: hangman rank --answers puzzles.txt --output ranked.csv
    """
    call("rank", locals(), tables.ranking)
