"""Finding students' files, and the strategy in each, without running them."""

import ast
from pathlib import Path

from pipeline.errors import InputError


def handed_in(folder: Path) -> tuple[list[Path], list[Path]]:
    """The Python files in a folder and in the folders just inside it, and what else it holds."""

    def entries(path: Path) -> list[Path]:
        inside = sorted(path.iterdir()) if path.is_dir() else [path]
        return [p for p in inside if not p.name.startswith((".", "__MACOSX", "__pycache__"))]

    found = {
        entry: [p for p in entries(entry) if p.suffix.lower() == ".py" and p.is_file()]
        for entry in entries(folder)
    }
    files = [file for files in found.values() for file in files]
    if not files:
        raise InputError(f"There is no .py file in '{folder}' or its folders. Check the path.")
    return files, [entry for entry in found if not found[entry]]


def strategy_in(path: Path, wanted: str | None) -> str:
    """`wanted` if the file has it. Else its one function of two arguments that is no helper."""
    try:
        tree = ast.parse(path.read_bytes())
    except SyntaxError as error:
        raise InputError(f"SyntaxError at line {error.lineno} on loading: {error.msg}") from None
    except (OSError, ValueError, RecursionError, MemoryError) as error:
        raise InputError(f"Cannot read it: {error}") from None
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    if wanted and wanted in {*functions, *names}:
        return wanted
    needs = {
        name: [a.arg for a in given[: len(given) - len(node.args.defaults)] if a.arg != "lives"]
        for name, node in functions.items()
        for given in [node.args.posonlyargs + node.args.args]
    }
    fitting = [name for name in functions if len(needs[name]) == 2]
    helpers = {
        used.id
        for name in fitting
        for used in ast.walk(functions[name])
        if isinstance(used, ast.Name) and used.id != name
    }
    fitting = [name for name in fitting if name not in helpers]
    fitting = [name for name in fitting if needs[name][0] == "board"] or fitting
    if len(fitting) != 1:
        found = f"several: {', '.join(fitting)}. Name one with --function" if fitting else "none"
        raise InputError(f"A strategy is a function of (board, candidates). It has {found}.")
    return fitting[0]
