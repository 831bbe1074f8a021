"""The lists in Python, JavaScript and TypeScript files. They are read, and nothing is run."""

import ast
import json
import re
from dataclasses import replace

from pipeline.errors import InputError
from pipeline.reading.cells import Table
from pipeline.reading.structured import json_table

_FORMS = "one word a line, CSV, JSON, .xlsx, Parquet, or a list in Python or JavaScript"
_SUFFIXES = {".py", ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".tsx"}
_OPENING = 20_000  # Characters. Source code shows what it is within them.
_CODE = re.compile(
    r"""
    \A\s*\[\s*['`]                                      # A bare list in single quotes.
    | \A\s*(?:\#!/|<\?php|\#include\s*[<"])
    | ^[ \t]*export\ default\ *[\[{]
    | ^[ \t]*[\w$@][\w$.:<>\[\]&*?|\ ]*                 # A name, perhaps with its type,
      (?:=|:=|<-)\s*                                    # is given
      (?:[\[{]|\(\s*["']|["'`].*["'`](?:;|\.split)      # a literal,
        |"{3}|(?:new\ |&|%)?[\w.:<>\[\]!]+\ ?(?:[\[{]|\(\s*["'\[]))  # or a call on one.
    | ^[ \t]*(?:def|function|func|fn|class)\ \w+\ ?(?:\(.*)?[{:][ \t]*$
    | ^[ \t]*(?:return\ *\[|INSERT\ INTO\ .*\()
    | ^[ \t]*[\]})]+;[ \t]*$
    """,
    re.MULTILINE | re.VERBOSE,
)
_MARKUP = re.compile(r"\s*<(?:\?xml|!DOCTYPE|!--|(\w+)[\s>].*</\w+>)", re.DOTALL | re.IGNORECASE)
_TEXT_OR_COMMENT = re.compile(
    r"""(?P<text>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\$])*`)|//[^\n]*|/\*.*?\*/""",
    re.DOTALL,
)
_DECLARATION = re.compile(
    r"(?:\b(?:const|let|var)\s+(?P<name>[\w$]+)(?:\s*:[^=\n]+)?\s*="
    r"|\bexport\s+default|\bexports(?:\.(?P<member>[\w$]+))?\s*=|\A)"
    r"\s*(?:Object\.freeze\(|new Set\()?(?=[\[{])"
)
# In a literal whose text is blanked out: a name that is no key and no constant.
_VARIABLE = re.compile(r"(?<![\w$])(?!(?:true|false|null)\b)[^\W\d][\w$]*+(?!\s*:)|[(`]|\"\s*\+")


def is_program(text: str, suffixes: list[str]) -> bool:
    return bool(_SUFFIXES.intersection(suffixes) or _CODE.search(text[:_OPENING]))


def refuse_markup(text: str) -> None:
    if _MARKUP.match(text[:_OPENING]):
        raise InputError(f"it is XML or HTML, which is not read. Save the list as {_FORMS}.")


def program_table(text: str) -> Table:
    """The program's list. Several lists are categories, each under its name."""
    language, lists = "Python", _python_lists(text)
    if not lists:
        language, lists = "JavaScript", _javascript_lists(text)
    if not lists:
        raise InputError(
            f"it is a program, and not just a list. Copy the list to a file of its own: {_FORMS}."
        )
    return replace(json_table(json.dumps(lists, default=list)), layout=f"a list in {language}")


def _python_lists(text: str) -> dict[str, object]:
    """Empty unless the file does nothing but give names to literals."""
    try:
        statements = [line for line in ast.parse(text).body if not _is_docstring(line)]
        lists = dict(map(_assigned, statements))
        json.dumps(lists)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return {}
    return lists


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _assigned(statement: ast.stmt) -> tuple[str, object]:
    match statement:
        case ast.Assign([ast.Name(name)], value):
            return name, _python_literal(value)
        case ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
            return name, _python_literal(value)
    raise ValueError


def _python_literal(value: ast.expr) -> object:
    match value:
        case ast.Call(ast.Attribute(ast.Constant(str(words)), "split"), separators):
            return words.split(*map(ast.literal_eval, separators))
    literal = ast.literal_eval(value)
    return sorted(literal) if isinstance(literal, set) else literal


def _javascript_lists(text: str) -> dict[str, object]:
    """The declared literals that hold text, and that are written out in full."""
    import json5

    code = _TEXT_OR_COMMENT.sub(_blanked, text)
    lists = {}
    for declaration in _DECLARATION.finditer(code):
        start = declaration.end()
        stop = _closing_bracket(code, start)
        name = declaration["name"] or declaration["member"] or "default"
        if '"' not in code[start:stop]:
            continue
        if _VARIABLE.search(code[start:stop]):
            raise InputError(
                f"it is a program, which computes part of {name!r}. Write the list out in full, "
                "in a file of its own."
            )
        try:
            lists[name] = json5.loads(_TEXT_OR_COMMENT.sub(_unticked, text[start:stop]))
        except ValueError:
            raise InputError(f"the list {name!r} is not valid JavaScript. Fix it.") from None
    if len(lists) > 1 and re.search(r"\bfunction\b|=>", code):
        raise InputError(
            f"it is a program with several lists ({', '.join(lists)}). "
            "Copy the one with the words to a file of its own."
        )
    return lists


def _blanked(found: re.Match[str]) -> str:
    """As long as it was, so that places stay the same. Of text, only quotation marks remain."""
    if found["text"]:
        return '"' + " " * (len(found[0]) - 2) + '"'
    return " " * len(found[0])


def _unticked(found: re.Match[str]) -> str:
    """JSON5 has every kind of JavaScript's text but that in backticks."""
    return json.dumps(found[0][1:-1]) if found[0].startswith("`") else found[0]


def _closing_bracket(code: str, start: int) -> int:
    """Where the literal that opens at `start` ends."""
    depth = 0
    for bracket in re.compile(r"[\[\]{}]").finditer(code, start):
        depth += 1 if bracket[0] in "[{" else -1
        if depth == 0:
            return bracket.end()
    raise InputError("a list in it is never closed. Get a fresh copy, or add the bracket.")
