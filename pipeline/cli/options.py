"""The options that commands share, and that mean the same in all of them."""

from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from inspect import Parameter, Signature, signature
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
    Option("--output", "-o", help="Write a .csv, .xlsx, .json or .parquet file instead."),
]
Overwrite = Annotated[bool, Option("--overwrite", help="Let --output replace an existing file.")]
Seed = Annotated[int, Option(help="The seed of sampled games.")]
Workers = Annotated[int | None, Option(min=1, help="Cores to use. Default: all.")]
EFFORT_HELP = "The solvers' budget: quick, standard or full."
Effort = Annotated[str, Option(metavar="LEVEL", help=EFFORT_HELP)]
# Every command that takes a list takes these too. The first eight say how to read a file.
LIST_OPTIONS = {
    "language": Annotated[str | None, Option(help="Its language, such as de. Default: guessed.")],
    "encoding": Annotated[str | None, Option(help="The text's encoding, such as cp1252.")],
    "word_column": Annotated[str | None, Option(help="A header, a number from 1, or 'all'.")],
    "weight_column": Annotated[str | None, Option(help="A header, a number from 1, or 'none'.")],
    "category_column": Annotated[
        str | None, Option(help="Likewise, or 'header' if each column is one.")
    ],
    "fold_accents": Annotated[bool | None, Option("--fold-accents", help="Read café as cafe.")],
    "phrases": Annotated[bool | None, Option(help="Keep entries with spaces and other marks.")],
    "sheet": Annotated[
        str | None, Option(help="A workbook's sheet, or 'all'. Default: the first.")
    ],
    "reveal": Annotated[str | None, Option(help="Free letters: vowels, first, last, or letters.")],
    "category": Annotated[str | None, Option(help="Only this category of the list.")],
    "exclude": Annotated[Path | None, Option(help="A file of words to leave out.")],
}
Replace = Annotated[
    bool, Option("--replace", help="Replace a list of the same name, and drop its results.")
]


def with_list_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add those options to a command. It gets those that were given as its argument `options`."""

    @wraps(command)
    def taking(**given: object) -> None:
        options = {name: value for name in LIST_OPTIONS if (value := given.pop(name)) is not None}
        command(**given, options=options)

    own = [p for p in signature(command).parameters.values() if p.name != "options"]
    added = [
        Parameter(n, Parameter.KEYWORD_ONLY, default=None, annotation=a)
        for n, a in LIST_OPTIONS.items()
    ]
    vars(taking)["__signature__"] = Signature([*own, *added])
    taking.__annotations__ = {p.name: p.annotation for p in (*own, *added)}
    return taking
