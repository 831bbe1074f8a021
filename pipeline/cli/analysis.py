"""Commands that put the analysis to use: advise, rank, export and grade."""

import re
from pathlib import Path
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
        str | None,
        Option(metavar="LIST", help="The guesser's list. Default: by the answers' language."),
    ] = None,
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


@o.with_list_options
def export(
    to: Annotated[Path, Argument(metavar="FOLDER", help="A new or empty folder.")],
    words: o.Words = defaults.LIST,
    lengths: o.Lengths = None,
    lives: o.Lives = str(defaults.LIVES),
    strategies: Annotated[
        list[str] | None,
        Option("--strategy", help="Export this built-in strategy instead. Repeat it."),
    ] = None,
    form: o.Formatted = o.Format.TABLE,
    folder: o.Folder = defaults.WORKSPACE,
    options: Any = None,
) -> None:
    """Write stored solutions as plain files, with a program that checks them.

    Example: hangman export proofs --lengths 7,8
    """
    call(lambda lab, to, **asked: lab.export(to, **asked), locals())


@o.with_list_options
def grade(
    files: Annotated[Path, Argument(metavar="FOLDER", help="One Python file for each student.")],
    words: o.Words = defaults.LIST,
    lengths: o.Lengths = None,
    lives: o.Lives = str(defaults.LIVES),
    defendants: Annotated[
        list[str] | None,
        Option("--defendant", help="A name, or FILE.py:FUNCTION. Repeat it. Default: uniform."),
    ] = None,
    function: Annotated[
        str | None, Option(help="The strategy's name, for files that have several.")
    ] = None,
    seconds: Annotated[
        float, Option(help="The time that a file may take at each length.")
    ] = defaults.GRADING_SECONDS,
    workers: o.Workers = None,
    form: o.Formatted = o.Format.TABLE,
    output: o.Output = None,
    overwrite: o.Overwrite = False,
    folder: o.Folder = defaults.WORKSPACE,
    options: Any = None,
) -> None:
    """Play and rank every file of a class. Its limits contain accidents, not attacks.

    Example: hangman grade class --lengths 5,8
    """
    call(lambda lab, files, **asked: lab.grade(files, **asked), locals())
