"""Commands that compute: run, simulate, solve, verify and report."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from pipeline.cli import options as o
from pipeline.defaults import (
    DEFAULT_GAP,
    DEFAULT_LIST,
    DEFAULT_LIVES,
    DEFAULT_SAMPLES,
    DEFAULT_SEED,
    DEFAULT_WORKSPACE,
)

_SHOWN_FAULTS = 10


def run(
    words: o.Words = DEFAULT_LIST,
    lengths: o.Lengths = None,
    lives: o.Lives = str(DEFAULT_LIVES),
    effort: o.Effort = "standard",
    seed: o.Seed = DEFAULT_SEED,
    workers: o.Workers = None,
    replace: o.Replace = False,
    report: Annotated[bool, Option(help="Render the reports at the end.")] = True,
    form: o.Formatted = o.Format.TABLE,
    folder: o.Folder = DEFAULT_WORKSPACE,
) -> None:
    """Do the whole job: ingest, solvers, tournament, reports. Redoes only what is stale.

    Example: hangman run --effort quick
    """
    from pipeline.cli.output import emit
    from pipeline.lab.lists import find_list
    from pipeline.lab.solving import how_to_narrow
    from pipeline.lab.whole import compute_all, whole_batch
    from pipeline.reporting.site import prune_reports, render_reports
    from pipeline.store.solutions import solution_rows

    batch, workspace = whole_batch(lengths, lives, effort, seed), o.open_workspace(folder)
    info = find_list(workspace, words, replace)
    if replace:
        prune_reports(workspace.database)
    requests = compute_all(workspace, info, batch, workers)
    emit(solution_rows(workspace.database, list(requests)), form)
    for line in how_to_narrow(workspace, requests):
        workspace.progress.tell(line)
    if report:
        page = render_reports(
            workspace.database, info.wordlist, batch.lives[0], seed, workspace.progress
        )
        workspace.progress.tell(f"Open {page}")


def report(
    words: o.Words = DEFAULT_LIST,
    lives: o.Lives = str(DEFAULT_LIVES),
    seed: Annotated[
        int, Option(help="Of results sampled with several seeds, show this one.")
    ] = DEFAULT_SEED,
    folder: o.Folder = DEFAULT_WORKSPACE,
) -> None:
    """Render the reports from what is stored. Pages say what is not computed yet.

    Example: hangman report --words german --lives 8
    """
    from pipeline.lab.lists import find_list
    from pipeline.lab.status import status
    from pipeline.ranges import single_lives
    from pipeline.reporting.site import render_reports

    count, workspace = single_lives(lives), o.open_workspace(folder)
    name = find_list(workspace, words).wordlist
    if stale := status(workspace.database).filter(wordlist=name, kind="matchups")["stale"].sum():
        workspace.progress.tell(f"{stale} of the matchups shown are stale: see `hangman status`.")
    print(render_reports(workspace.database, name, count, seed, workspace.progress))


def simulate(
    file: Annotated[
        Path | None, Argument(metavar="[BATCH.toml]", help="A batch. Options override its keys.")
    ] = None,
    strategy: Annotated[
        list[str] | None, Option(help="A name, or FILE.py:FUNCTION. Repeat it. Default: all.")
    ] = None,
    defendant: Annotated[list[str] | None, Option(help="Likewise.")] = None,
    words: Annotated[
        list[str] | None,
        Option(metavar="LIST", help=f"{o.WORDS_HELP} Repeat it. Default: {DEFAULT_LIST}."),
    ] = None,
    secrets: Annotated[
        str | None, Option(metavar="LIST", help="The defendant's words, if they are another list.")
    ] = None,
    lengths: o.Lengths = None,
    lives: Annotated[
        str | None,
        Option(metavar="N", help=f"{o.LIVES_HELP} Or several: 4-8. Default: {DEFAULT_LIVES}."),
    ] = None,
    seed: Annotated[
        int | None, Option(help=f"The seed of sampled games. Default: {DEFAULT_SEED}.")
    ] = None,
    samples: Annotated[
        int | None, Option(help=f"Games for each word, when sampled. Default: {DEFAULT_SAMPLES}.")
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
    folder: o.Folder = DEFAULT_WORKSPACE,
) -> None:
    """Play strategies against defendants, and print rows of matchups.

    Example: hangman simulate --strategy frequency --strategy mine.py:bold --lengths 5-8
    """
    from pipeline.cli.output import emit
    from pipeline.lab.simulating import Simulation
    from pipeline.lab.solving import how_to_narrow
    from pipeline.tournament.batch import Batch, amend, read_batch

    batch = amend(
        read_batch(file) if file else Batch(),
        strategies=strategy or None,
        defendants=defendant or None,
        words=words or None,
        secrets=secrets,
        lengths=lengths,
        lives=lives,
        seed=seed,
        samples=samples,
        effort=effort,
        name=name,
    )
    workspace = o.open_workspace(folder)
    simulation = Simulation(workspace, batch)
    if dry_run:
        return emit(simulation.plan(), form)
    rows = simulation.run(workers, scheduler)
    if form is o.Format.TABLE:
        rows = rows.select(*rows.columns[: rows.columns.index("secrets") + bool(batch.secrets)])
    emit(rows, form)
    for line in how_to_narrow(workspace, simulation.requests):
        workspace.progress.tell(line)
    faults = list(dict.fromkeys(simulation.faults))
    for fault in faults[:_SHOWN_FAULTS]:
        workspace.progress.tell(f"Error: {fault}")
    if faults:
        lost = len(simulation.players) - rows.height
        workspace.progress.tell(f"Players' faults left {lost} matchups out. The rest are stored.")
        raise Exit(1)


def solve(
    game: Annotated[str, Argument(metavar="demon|prior|nash", help="Which game to solve.")],
    words: o.Words = DEFAULT_LIST,
    lengths: o.Lengths = None,
    lives: o.Lives = str(DEFAULT_LIVES),
    defendant: Annotated[
        str | None, Option(help="For prior: uniform (the default), common or hard.")
    ] = None,
    gap: Annotated[
        float | None, Option(help=f"For nash: stop with bounds this close. Default: {DEFAULT_GAP}.")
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
    folder: o.Folder = DEFAULT_WORKSPACE,
) -> None:
    """Prove bounds on a game's value, and print rows of solutions. Ctrl-C keeps the bounds so far.

    Example: hangman solve nash --lengths 8
    """
    from pipeline.cli.output import emit
    from pipeline.lab import solving
    from pipeline.lab.lists import find_list
    from pipeline.store.solutions import solution_rows
    from pipeline.tournament.batch import make_solve

    how = make_solve(
        game=game, defendant=defendant, gap=gap, effort=effort, budget=budget, seconds=seconds
    )
    workspace = o.open_workspace(folder)
    requests = solving.plan_solves(
        workspace, how, find_list(workspace, words).wordlist, lengths, lives
    )
    try:
        solving.solve_further(workspace, requests, workers, afresh)
    except KeyboardInterrupt:
        emit(solution_rows(workspace.database, list(requests)), form)
        raise
    emit(solution_rows(workspace.database, list(requests)), form)
    for line in solving.how_to_narrow(workspace, requests):
        workspace.progress.tell(line)


def verify(
    words: o.AnyWords = None,
    lengths: o.Lengths = None,
    lives: Annotated[str | None, Option(metavar="N", help=f"{o.LIVES_HELP} Default: any.")] = None,
    workers: o.Workers = None,
    form: o.Formatted = o.Format.TABLE,
    folder: o.Folder = DEFAULT_WORKSPACE,
) -> None:
    """Check every stored solution again. Exits with 1 if one fails.

    Example: hangman verify --lengths 8
    """
    from pipeline.cli.output import emit
    from pipeline.errors import HangmanError
    from pipeline.lab.lists import find_list
    from pipeline.lab.verifying import stored_problems, verify

    workspace = o.open_workspace(folder)
    name = words and find_list(workspace, words).wordlist
    rows = verify(workspace, stored_problems(workspace, name, lengths, lives), workers)
    emit(rows, form)
    if rows.is_empty():
        workspace.progress.tell("No such solution is stored. Compute one with `hangman solve`.")
    if failed := rows.height - rows["verified"].sum():
        raise HangmanError(
            f"{failed} of {rows.height} solutions failed. Replace them: `hangman solve --afresh`."
        )
