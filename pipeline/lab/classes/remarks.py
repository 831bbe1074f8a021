"""What a lecturer is told below the marks."""

from pipeline.lab.classes.grade import Grading
from pipeline.lab.solve import say_how_to_narrow


def explain_marks(grading: Grading) -> None:
    say = grading.workspace.progress.remark
    students = grading.students
    for name, mark in grading.yardsticks.items():
        who = f"{name}: against it, the guesser" if grading.homework.writes_cheat else name
        say(f"Yardstick: {who} {mark}.")
    say_how_to_narrow(grading.workspace, grading.simulation.requests)
    say(f"Played at {grading.rules}. What the files printed is in '{grading.logs}'.")
    if unmarked := [student.name for student in students if student.failure]:
        say(f"No mark for {len(unmarked)} of {len(students)}: {', '.join(unmarked)}.")
    marks = [student.mark for student in students if student.mark]
    if doubt := max((mark.doubt for mark in marks), default=0):
        say(
            f"Sampled marks depend on luck, by up to {100 * doubt:.1f} points either way at a "
            "length. A file is sampled if it plays at random, or if it is too slow to play "
            "every word in --seconds."
        )
    if any(student.status == "timeout" for student in students):
        say("A timeout stands until the file or --seconds changes.")
    _tell_of_other_functions(grading)
    if grading.other_files:
        say(f"Taken as no student's work: {', '.join(grading.other_files)}.")


def _tell_of_other_functions(grading: Grading) -> None:
    wanted = grading.homework.assignment
    others = [
        f"{student.name} ({student.submission.function})"
        for student in grading.students
        if student.spec and student.submission.function != wanted.function
    ]
    if others:
        grading.workspace.progress.remark(
            f"These have no function {wanted.function}, so another was called with "
            f"({', '.join(wanted.arguments)}): {', '.join(others)}. For a course with a convention "
            "of its own, give --adapter."
        )
