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
    if any(student.mark and student.mark.method == "sampled" for student in students):
        say(
            "A sampled mark is within its margin of the true one, 19 times in 20. A file is "
            "sampled if luck changes its guesses, or if it cannot play every word in --seconds."
        )
    if any(student.status == "timeout" for student in students):
        say("A timeout stands until the file or --seconds changes.")
    if grading.other_files:
        say(f"Taken as no student's work: {', '.join(grading.other_files)}.")
