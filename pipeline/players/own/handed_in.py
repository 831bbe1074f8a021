"""Finding each student's file in a class's folder, and the function in it, without running it."""

import ast
import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pipeline.errors import InputError
from pipeline.players.own.code import read_code
from pipeline.progress import printable

_HIDDEN = (".", "__MACOSX", "__pycache__")
_DEEPEST = 3  # Folders inside a student's own.
_UNDECODED = r"[\udc80-\udcff]"  # How Python holds such bytes of a file's name.
_ARCHIVE = "It is an archive. Unpack it into a folder, or hand in the .py file."
_WRONG_FORMS = {
    ".ipynb": "It is a notebook. Export it as a .py file, and hand that in.",
    **dict.fromkeys([".zip", ".tar", ".gz", ".tgz", ".7z", ".rar", ".bz2", ".xz"], _ARCHIVE),
}


class Assignment(NamedTuple):
    """What to look for in a student's files."""

    function: str | None  # None where an adapter finds it.
    arguments: tuple[str, ...]


class Submission(NamedTuple):
    student: str
    file: Path
    function: str | None = None
    problem: str | None = None  # Why it cannot be played.
    has_syntax_error: bool = False


def handed_in(
    folder: Path, assignment: Assignment, ignored: list[Path]
) -> tuple[list[Submission], list[Path]]:
    """One submission for each student, and what else the folder holds."""
    if not folder.exists():
        raise InputError(f"There is no '{folder}'. Check the path.")
    left_out = {path.resolve() for path in ignored}
    entries = [entry for entry in _inside(folder) if entry.resolve() not in left_out]
    modules = _helpers([entry for entry in entries if _is_python(entry)], assignment)
    by_student: dict[str, list[Path]] = defaultdict(list)
    others = []
    for entry in entries:
        is_work = entry.is_dir() or _is_python(entry) or entry.suffix.lower() in _WRONG_FORMS
        if is_work and entry not in modules:
            by_student[_student(entry)].append(entry)
        else:
            others.append(entry)
    submissions = [_submission(name, paths, assignment) for name, paths in by_student.items()]
    if not submissions:
        raise InputError(f"There is no .py file in '{folder}' or its folders. Check the path.")
    return submissions, others


def _inside(path: Path) -> list[Path]:
    entries = sorted(path.iterdir()) if path.is_dir() else [path]
    return [entry for entry in entries if not entry.name.startswith(_HIDDEN)]


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and path.is_file()


def _student(entry: Path) -> str:
    return printable(entry.name if entry.is_dir() else entry.stem.removesuffix(".tar"))


def _submission(student: str, paths: list[Path], assignment: Assignment) -> Submission:
    """An archive beside its unpacked folder, or a notebook beside its export, is passed over."""
    level = paths
    seen = []
    for _ in range(_DEEPEST + 2):
        if files := list(filter(_is_python, level)):
            return _choose(student, files, assignment)
        seen += level
        level = [inner for path in level if path.is_dir() for inner in _inside(path)]
    for path in seen:
        if path.is_file() and path.suffix.lower() in _WRONG_FORMS:
            return Submission(student, path, problem=_WRONG_FORMS[path.suffix.lower()])
    return Submission(student, paths[0], problem="It holds no .py file. Hand one in.")


def _choose(student: str, files: list[Path], assignment: Assignment) -> Submission:
    """The file that has the function. Of several, the one that no other of them imports."""
    found = [_look_into(student, file, assignment) for file in files]
    named = [one for one in found if one.function == assignment.function and not one.problem]
    fitting = named or [one for one in found if not one.problem]
    imported = _imported([one.file for one in fitting or found])
    main = [one for one in fitting or found if one.file not in imported] or fitting or found
    broken = [one for one in found if one.has_syntax_error]
    if broken and not named:  # The function may be in the file that cannot be read.
        return broken[0]
    if len(main) > 1 and fitting:
        names = ", ".join(one.file.name for one in main)
        problem = f"Several files could be the one to mark: {names}. Keep one, or use --function."
        return Submission(student, main[0].file, problem=problem)
    return main[0]


def _imported(files: list[Path]) -> set[Path]:
    """The files, and the folders of packages, that some other of these imports."""
    found = set()
    for file in files:
        with suppress(InputError):
            names = read_code(file).local_imports
            found |= {file.parent / name.split("/")[0] for name in names} - {file}
    return found


def _helpers(files: list[Path], assignment: Assignment) -> set[Path]:
    """What lies beside students' files only to be imported by them."""

    def has_the_function(path: Path) -> bool:
        """With an adapter, any file may have it."""
        if not path.is_file():
            return False
        return _look_into("", path, assignment).function == assignment.function

    return {path for path in _imported(files) if not has_the_function(path)}


def _look_into(student: str, file: Path, assignment: Assignment) -> Submission:
    if re.search(_UNDECODED, str(file)):
        return Submission(student, file, problem="Its path is not UTF-8 text. Rename it.")
    try:
        tree = ast.parse(file.read_bytes())
        return Submission(student, file, _function_in(tree, assignment))
    except SyntaxError as error:
        problem = f"SyntaxError at line {error.lineno} on loading: {error.msg}"
        return Submission(student, file, problem=problem, has_syntax_error=True)
    except (OSError, ValueError, RecursionError, MemoryError) as error:
        problem = f"Cannot read it: {error}"
    except InputError as error:
        problem = str(error)
    return Submission(student, file, problem=problem)


def _function_in(tree: ast.Module, assignment: Assignment) -> str | None:
    """The assignment's function, or else the only one that takes its arguments."""
    if assignment.function is None or assignment.function in _defined(tree):
        return assignment.function
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    fitting = [f for f in functions if len(_required(f)) == len(assignment.arguments)]
    used = {name for function in fitting for name in _names_in(function) - {function.name}}
    fitting = [function for function in fitting if function.name not in used]
    fitting = [f for f in fitting if _required(f)[0] == assignment.arguments[0]] or fitting
    if len(fitting) == 1:
        return fitting[0].name
    wanted = f"It has no function {assignment.function}({', '.join(assignment.arguments)})."
    if not fitting:
        raise InputError(wanted)
    names = ", ".join(function.name for function in fitting)
    raise InputError(f"{wanted} Rename one of {names}, or name it with --function.")


def _defined(node: ast.AST) -> set[str]:
    """The names that a module binds, outside its functions and classes."""
    match node:
        case ast.FunctionDef() | ast.ClassDef():
            return {node.name}
        case ast.Name(name, ast.Store()):
            return {name}
        case ast.alias(name, alias):
            return {alias or name}
    return {name for child in ast.iter_child_nodes(node) for name in _defined(child)}


def _required(function: ast.FunctionDef) -> list[str]:
    arguments = function.args.posonlyargs + function.args.args
    without_default = arguments[: len(arguments) - len(function.args.defaults)]
    return [argument.arg for argument in without_default if argument.arg != "lives"]


def _names_in(function: ast.FunctionDef) -> set[str]:
    return {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
