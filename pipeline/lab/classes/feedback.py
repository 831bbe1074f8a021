"""One short Markdown file for each student. It shows no other student, and none of `--secrets`."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import polars as pl

from pipeline.errors import InputError, PlayerError
from pipeline.files import write_file
from pipeline.jobs.executors import Machines
from pipeline.jobs.tasks import Task, run_tasks
from pipeline.lab.classes.grade import Grading, Student
from pipeline.lab.classes.handed_in import FEEDBACK_MARK, is_feedback
from pipeline.lab.classes.marks import Mark
from pipeline.markup import markdown_table, markdown_text
from pipeline.masking import Mask
from pipeline.players.base import Cheat
from pipeline.players.own.refereed import FORFEIT
from pipeline.players.registry import DEFENDANTS, STRATEGIES
from pipeline.store.game_rows import Pairing, word_rows
from pipeline.tournament.real_games import real_game
from pipeline.tournament.referee import Referee, Turn, misses_of

_COSTLIEST = 10
_TRIES = 20  # Games, to find a lost one of a player that plays at random.


def check_feedback_folder(folder: Path, students: list[Student]) -> None:
    """Before any work is done. Only earlier feedback is ever replaced."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"'{folder}' is a file. Give --feedback a folder.")
    for student in students:
        path = folder / f"{student.name}.md"
        if path.exists() and not is_feedback(path):
            raise InputError(
                f"'{path}' is no earlier feedback, and would be lost. Choose another folder."
            )


def write_feedback(grading: Grading, folder: Path, machines: Machines) -> None:
    progress = grading.workspace.progress
    calls = [partial(_feedback, grading, student) for student in grading.students]
    tasks = [Task(call, "Writing feedback") for call in calls]
    run_tasks(tasks, machines, progress)
    for student, task in zip(grading.students, tasks, strict=True):
        write_file(folder / f"{student.name}.md", task.result.encode())
    progress.remark(f"Feedback for each student is in '{folder}'.")


def _feedback(grading: Grading, student: Student) -> str:
    parts = [f"# {markdown_text(student.name)}", f"Played at {markdown_text(grading.rules)}."]
    hides_words = grading.simulation.batch.secrets is not None
    reason = grading.reason(student)
    if hides_words and student.failure and student.failure.gist:
        reason = f"Your function {student.failure.gist}."
    if student.mark is None:
        parts.append(f"There is no mark. {markdown_text(reason or '')}")
    else:
        parts += ["## Your mark", _marks({"you": student.mark} | grading.yardsticks)]
        parts += [reason] if reason else []
        parts += [] if hides_words else _how_it_went(grading, student)
    return "\n\n".join([*parts, FEEDBACK_MARK]) + "\n"


def _marks(marks: dict[str, Mark]) -> str:
    rows = []
    for name, mark in marks.items():
        sample = f", ±{mark.margin:.2%} in {mark.games:,} games" if mark.games else ""
        rows.append((name, f"{mark.win_rate:.2%}", f"{mark.mean_misses:.2f}", mark.method + sample))
    return markdown_table(["player", "the guesser wins", "mean misses", "method"], rows)


def _how_it_went(grading: Grading, student: Student) -> Iterator[str]:
    simulation = grading.simulation
    pairings = grading.pairings[str(student.spec)]
    [lives] = simulation.batch.lives
    mask = grading.workspace.mask(pairings[0].secrets)
    word = ""
    if grading.homework.writes_cheat:
        rows = simulation.rows().filter(defendant=str(student.spec))
        worst = rows.sort("win_rate", -pl.col("mean_misses")).row(-1, named=True)
        pairing = Pairing(*(worst[field] for field in Pairing._fields))
    else:
        costliest = _costliest_words(grading, pairings).filter(
            pl.col("word").map_elements(mask.is_clean, pl.Boolean)
        )
        if costliest.is_empty():
            return
        columns = costliest.select("word", pl.col("mean_misses").round(1)).head(_COSTLIEST)
        yield "## The words that cost most"
        yield markdown_table(["word", "misses"], [(w, f"{n:g}") for w, n in columns.rows()])
        word = costliest["word"][0]
        pairing = next(key for key in pairings if key.length == len(word))
    with suppress(PlayerError, InputError):  # A player that rolls dice may fail in a new game.
        turns = _one_game(grading, student, pairing, word)
        is_lost = (misses_of(turns) >= lives) != grading.homework.writes_cheat
        yield "## A game that you lost" if is_lost else "## Your hardest game, which you won"
        yield _turns(turns, lives, word, mask)


def _costliest_words(grading: Grading, pairings: list[Pairing]) -> pl.DataFrame:
    now = grading.simulation.fingerprints
    fingerprints = [now.games(key._replace(defendant="uniform")) for key in pairings]
    rows = word_rows(grading.workspace.database, pairings[0].strategy, fingerprints)
    rows = rows.filter(
        pl.col("length").is_in([key.length for key in pairings]),
        wordlist=pairings[0].wordlist,
        secrets=pairings[0].secrets,
        lives=pairings[0].lives,
    )
    rows = rows.sort(-pl.col("mean_misses"), "word").unique("word", maintain_order=True)
    return rows.head(10 * _COSTLIEST)


def _one_game(grading: Grading, student: Student, pairing: Pairing, word: str) -> list[Turn]:
    """A real game. If dice decide it, the first of a few that the student loses."""
    piece = grading.simulation.piece([pairing])
    piece = piece._replace(limits=grading.homework.limits(grading.log_of(student)))
    [(lives, defendant)] = piece.matchups
    with piece.player(STRATEGIES, piece.strategy, lives) as strategy:
        if not grading.homework.writes_cheat:
            return _lost_game(Referee(strategy), word, hanged=True)
        with piece.player(DEFENDANTS, defendant, lives) as cheat:
            if not isinstance(cheat, Cheat):
                raise InputError("It is no cheat.")
            return _lost_game(Referee(strategy, cheat), word, hanged=False)


def _lost_game(referee: Referee, word: str, hanged: bool) -> list[Turn]:
    for seed in range(_TRIES):
        turns = real_game(referee, seed, word)
        has_chance = referee.rolls or any(len(turn.guess) > 1 for turn in turns)
        if not has_chance or (misses_of(turns) >= referee.strategy.setting.lives) == hanged:
            break
    return turns


def _turns(turns: list[Turn], lives: int, word: str, mask: Mask) -> str:
    rows = []
    for number, turn in enumerate(turns, 1):
        before = turn.before.board
        after = turn.after.board
        result = "hit"
        if after.misses > before.misses:
            result = "repeat" if after.penalties > before.penalties else "miss"
            result += f" {after.misses}, hanged" if after.misses == lives else f" {after.misses}"
        if turn.letter == FORFEIT:
            result = "Your function gave no legal guess."
        rows.append((number, before.pattern, len(turn.before.candidates), turn.letter, result))
    table = markdown_table(["turn", "board", "candidates", "guess", "result"], rows)
    word = word or (turns[-1].after.board.pattern if turns else "")
    return f"The word was {markdown_text(mask(word))}.\n\n{table}" if word else table
