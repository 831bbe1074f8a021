"""The options that commands share, and that mean the same in all of them."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from pipeline import defaults


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


Folder = Annotated[
    Path,
    Option(
        "--workspace",
        envvar=defaults.WORKSPACE_VARIABLE,
        help="The folder for the database and reports.",
    ),
]
WORDS_HELP = "A stored list's name, or a file to ingest."
Words = Annotated[str, Option(metavar="LIST", help=WORDS_HELP)]
AnyWords = Annotated[str | None, Option(metavar="LIST", help=f"{WORDS_HELP} Default: every list.")]
Lengths = Annotated[
    str | None, Option(metavar="N", help="Word lengths, such as 8, 4-9 or 3,5. Default: all.")
]
LIVES_HELP = "The miss that hangs."
Lives = Annotated[str, Option(metavar="N", help=LIVES_HELP)]
Formatted = Annotated[Format, Option("--format", help="How to print the rows.")]
Output = Annotated[
    Path | None,
    Option("--output", "-o", help="Write a .csv, .json or .parquet file instead of printing."),
]
Overwrite = Annotated[bool, Option("--overwrite", help="Let --output replace an existing file.")]
Seed = Annotated[int, Option(help="The seed of sampled games.")]
Workers = Annotated[int | None, Option(min=1, help="Cores to use. Default: all.")]
EFFORT_HELP = "The solvers' budget: quick, standard or full."
Effort = Annotated[str, Option(metavar="LEVEL", help=EFFORT_HELP)]
Replace = Annotated[
    bool, Option("--replace", help="Replace a list of the same name, and drop its results.")
]
