"""Finding the strategy in a student's file, without running it."""

import ast
from pathlib import Path

from pipeline.errors import InputError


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
