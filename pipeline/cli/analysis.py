"""Commands that put the analysis to use: advise and rank."""

from typing import Annotated

from typer import Argument, Option

from pipeline.cli import options as o
from pipeline.defaults import (
    DEFAULT_LIST,
    DEFAULT_LIVES,
    DEFAULT_SAMPLES,
    DEFAULT_SEED,
    DEFAULT_TARGET,
    DEFAULT_TIERS,
    DEFAULT_WORKSPACE,
)

_LIKELIEST = 8


def advise(
    pattern: Annotated[list[str], Argument(help="The board, with _ . ? or - for each blank.")],
    missed: Annotated[
        list[str] | None, Option(metavar="LETTERS", help="The letters missed.")
    ] = None,
    lives: Annotated[
        str | None, Option(metavar="N", help=f"{o.LIVES_HELP} Adds the chance of winning.")
    ] = None,
    strategy: Annotated[str | None, Option(help="Whose advice ranks the letters.")] = None,
    words: o.Words = DEFAULT_LIST,
    form: o.Formatted = o.Format.TABLE,
    folder: o.Folder = DEFAULT_WORKSPACE,
) -> None:
    """Score every letter on a board, the best first.

    Example: hangman advise _a__ing --missed es --lives 6
    """
    import re

    from pipeline.cli.output import emit
    from pipeline.errors import InputError
    from pipeline.lab.advising import advise
    from pipeline.lab.lists import find_list
    from pipeline.ranges import single_lives

    if len(pattern) > 1 and (stray := [part for part in pattern if re.match(r"--\w\w", part)]):
        raise InputError(f"No such option: {stray[0]}. See --help.")
    count, workspace = None if lives is None else single_lives(lives), o.open_workspace(folder)
    name = find_list(workspace, words).wordlist
    advice = advise(workspace, name, "".join(pattern), "".join(missed or []), count, strategy)
    if fitting := advice.candidates:
        more = ", …" if len(fitting) > _LIKELIEST else ""
        workspace.progress.tell(
            f"{len(fitting):,} candidate{'s' * (len(fitting) > 1)} for {advice.board}. Likeliest: "
            f"{', '.join(fitting[:_LIKELIEST])}{more}. Ranked by {advice.adviser}."
        )
    else:
        workspace.progress.tell(
            f"No word of {name} fits {advice.board}. This is ngram's advice, from spelling alone."
        )
    emit(advice.letters, form)


def rank(
    words: Annotated[
        str, Option(metavar="LIST", help=f"The guesser's vocabulary. {o.WORDS_HELP}")
    ] = DEFAULT_LIST,
    answers: Annotated[
        str | None,
        Option(
            "--answers",
            "--secrets",
            metavar="LIST",
            help="The words to rank. Default: all it knows.",
        ),
    ] = None,
    lengths: o.Lengths = None,
    lives: o.Lives = str(DEFAULT_LIVES),
    target: Annotated[
        float, Option(help="The win rate that lives_needed reaches.")
    ] = DEFAULT_TARGET,
    tiers: Annotated[int, Option(help="Tiers of equal size; 1 is the easiest.")] = DEFAULT_TIERS,
    top: Annotated[int | None, Option(min=1, help="Only so many of the hardest.")] = None,
    seed: o.Seed = DEFAULT_SEED,
    samples: Annotated[int, Option(help="Games for each word.")] = DEFAULT_SAMPLES,
    form: o.Formatted = o.Format.TABLE,
    output: o.Output = None,
    overwrite: o.Overwrite = False,
    folder: o.Folder = DEFAULT_WORKSPACE,
) -> None:
    """Order words by simulated difficulty, the hardest first.

    Example: hangman rank --answers puzzles.txt --output ranked.csv
    """
    from pipeline.cli.output import check_output, emit
    from pipeline.lab.lists import find_list
    from pipeline.lab.ranking import rank
    from pipeline.ranges import single_lives
    from pipeline.tournament.batch import Batch, amend

    check_output(output, overwrite)
    games = amend(Batch(), lengths=lengths, lives=single_lives(lives), seed=seed, samples=samples)
    workspace = o.open_workspace(folder)
    known = find_list(workspace, words).wordlist
    ranked = find_list(workspace, answers).wordlist if answers else known
    ranking = rank(workspace, known, ranked, games, target, tiers)
    emit(ranking.words.head(top) if top else ranking.words, form, output)
    workspace.progress.tell(
        f"Lives needed to win {target * 100:g}% of games on these {ranking.words.height:,} words: "
        f"{ranking.lives_needed}. Sampled from a simulated guesser, not measured on people."
    )
