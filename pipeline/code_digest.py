"""Checksums of source code. Comments, docstrings and layout make no difference to them."""

import ast
import json
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib.util import resolve_name
from typing import NamedTuple

from pipeline import assets
from pipeline.assets import digest
from pipeline.files import write_files


class Module(NamedTuple):
    digest: str
    imports: list[str]


@lru_cache(maxsize=1000)
def read_module(source: bytes, package: str = "") -> Module:
    """Source that cannot be parsed is known by its bytes."""
    try:
        tree = ast.parse(source)
        return Module(digest(_without_docstrings(tree)), list(_imports(tree, package)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Module(digest(source), [])


def _without_docstrings(tree: ast.Module) -> str:
    documented = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
    for node in ast.walk(tree):
        if isinstance(node, documented) and ast.get_docstring(node) is not None:
            del node.body[0]
    return _spelt(tree)


def _spelt(value: object) -> str:
    """A syntax tree as text that is the same in every Python, which `ast.dump`'s is not.

    Empty fields are left out, since newer Pythons add some, and so is an f-string's empty text.
    """
    if isinstance(value, ast.Constant):
        return ascii(value.value)
    if isinstance(value, ast.JoinedStr):
        return "f" + _spelt([part for part in value.values if _spelt(part) != "''"])
    if isinstance(value, ast.AST):
        fields = (f"{name}={_spelt(field)}" for name, field in ast.iter_fields(value) if field)
        return f"{type(value).__name__}({','.join(fields)})"
    if isinstance(value, list):
        return f"[{','.join(map(_spelt, value))}]"
    return ascii(value)


def _imports(tree: ast.Module, package: str) -> Iterator[str]:
    """Every name that an import could mean as a module, and the packages around it."""
    for node in ast.walk(tree):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        prefix = ""
        if isinstance(node, ast.ImportFrom):
            with suppress(ImportError):  # A relative import outside a package names nothing.
                prefix = resolve_name("." * node.level + (node.module or ""), package) + "."
        for alias in node.names:
            parts = (prefix + alias.name).split(".")
            yield from (".".join(parts[:count]) for count in range(1, len(parts) + 1))


@cache
def code_digest(name: str) -> str:
    """A checksum of one of the product's modules, and of all of them that it imports."""
    modules = _product_modules()
    found = set[str]()
    waiting = [name]
    while waiting:
        name = waiting.pop()
        if name in modules and name not in found:
            found.add(name)
            waiting += modules[name].imports
    return digest(*(modules[name].digest for name in sorted(found)))


@cache
def _product_modules() -> dict[str, Module]:
    """Parsing them all takes half a second, so the result is kept in the user's cache."""
    sources = {}
    for path in sorted(assets.PACKAGE.rglob("*.py")):
        parts = path.relative_to(assets.PACKAGE).with_suffix("").parts
        sources[".".join(["pipeline", *parts]).removesuffix(".__init__")] = path.read_bytes()
    del sources["pipeline"]  # It imports `Lab` for users, which no module of ours goes through.
    kept = assets.cache_folder() / "modules" / f"{digest(*sources, *sources.values())}.json"
    with suppress(OSError, ValueError):
        return {name: Module(*entry) for name, entry in json.loads(kept.read_bytes()).items()}
    modules = {name: read_module(source) for name, source in sources.items()}
    with suppress(OSError):
        write_files(kept.parent, {kept.name: json.dumps(modules).encode()})
    return modules
