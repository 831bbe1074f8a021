"""`grade`: from a folder of students' files to marks, and feedback. Read `grade.py` first."""
