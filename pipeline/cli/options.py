"""The options that commands share, and that mean the same in all of them."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from pipeline import defaults

READING = "How to read a file of words"
RULES = "Rules of the game"
SHARED = "Output and workspace"
GROUPS = (RULES, READING, SHARED)

WORDS_HELP = "A stored list's name, or a file to ingest."
LIVES_HELP = "The miss that hangs."
EFFORT_HELP = "The solvers' budget: quick, standard or full."
STRATEGY_HELP = "The side that guesses: a name such as frequency, or FILE.py:FUNCTION."
DEFENDANT_HELP = "The side that picks the word: a name such as uniform, or FILE.py:FUNCTION."


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    MARKDOWN = "markdown"
    LATEX = "latex"


def _option(group: str, text: str, *names: str, **settings: Any) -> Any:
    return Option(*names, help=text, rich_help_panel=group, **settings)


Words = Annotated[str, Option(metavar="LIST", help=WORDS_HELP)]
AnyWords = Annotated[str | None, Option(metavar="LIST", help=f"{WORDS_HELP} Default: every list.")]
Secrets = Annotated[
    str | None, Option(metavar="LIST", help="The list that the secrets come from, if not --words.")
]
Lengths = Annotated[
    str | None, Option(metavar="N", help="Word lengths, such as 8, 4-9 or 3,5. Default: all.")
]
Lives = Annotated[str, Option(metavar="N", help=LIVES_HELP)]
Seed = Annotated[int, Option(help="The seed of sampled games.")]
Workers = Annotated[int | None, Option(min=1, help="Cores to use. Default: all.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
Effort = Annotated[str, Option(metavar="LEVEL", help=EFFORT_HELP)]
Classes = Annotated[bool, Option("--classes", help="Show graded classes, with students' names.")]
Replace = Annotated[
    bool, Option("--replace", help="Replace a list of the same name, and drop its results.")
]

Folder = Annotated[
    Path,
    _option(
        SHARED,
        "The folder for the database and reports.",
        "--workspace",
        envvar=defaults.WORKSPACE_VARIABLE,
    ),
]
Formatted = Annotated[Format, _option(SHARED, "How to print the rows.", "--format")]
Output = Annotated[
    Path | None,
    _option(SHARED, "Write a .csv, .xlsx, .json, .parquet, .md or .tex file.", "--output", "-o"),
]
Overwrite = Annotated[bool, _option(SHARED, "Let --output replace a file.", "--overwrite")]

Language = Annotated[str | None, _option(READING, "Its language, such as de. Default: guessed.")]
Encoding = Annotated[str | None, _option(READING, "The text's encoding, such as cp1252.")]
Sheet = Annotated[str | None, _option(READING, "A workbook's sheet, or 'all'. Default: the first.")]
WordColumn = Annotated[str | None, _option(READING, "A header, a number from 1, or 'all'.")]
WeightColumn = Annotated[str | None, _option(READING, "A header, a number from 1, or 'none'.")]
CategoryColumn = Annotated[
    str | None, _option(READING, "Likewise, or 'header' if each column is a category.")
]
FillDown = Annotated[bool | None, _option(READING, "Whether a blank category is the one above it.")]
FoldAccents = Annotated[bool, _option(READING, "Read café as cafe.", "--fold-accents")]
Phrases = Annotated[bool | None, _option(READING, "Keep entries with spaces and other marks.")]

Reveal = Annotated[str | None, _option(RULES, "Free letters: vowels, first, last, or r,s,t.")]
Category = Annotated[str | None, _option(RULES, "Only this category of the list.")]
Exclude = Annotated[Path | None, _option(RULES, "A file of words to leave out.")]
