"""The manual says what the product does, and its examples run."""

import ast
import re
import shlex
from pathlib import Path

import pytest
import typer

from pipeline import Lab
from pipeline.assets import PACKAGE, asset
from pipeline.cli.main import app
from pipeline.players.registry import DEFENDANTS, STRATEGIES
from pipeline.solvers.games import EFFORTS, GAMES
from pipeline.store.queries import saved_queries

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.DOTALL | re.MULTILINE)


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def names_under(text, heading):
    """The first cell of each table row in a section."""
    section = text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"^\| `(.+?)` \|", section, re.MULTILINE)


@pytest.mark.parametrize("name", ["commands", "players", "batches", "schema", "puzzles"])
def test_the_examples_run(hangman, name):
    words = asset("data", "american.txt").read_text().split()
    few = [word for word in words[::150] if 4 <= len(word) <= 8]
    hangman.rows("ingest", hangman.file("american.txt", "\n".join([*few, "hanging"])), "--replace")
    blocks = BLOCK.findall(page(name))
    assert blocks
    for language, title, text in blocks:
        if title:
            hangman.file(title, text)
        elif language == "python":
            exec(text, {})
        elif language == "sql":
            assert hangman("sql", text).code == 0, text
        elif language == "sh":
            for program, *arguments in map(shlex.split, text.splitlines()):
                result = hangman(*arguments, *["--no-report"] * (arguments[0] == "run"))
                assert (program, result.code) == ("hangman", 0), result.err


def test_every_command_and_option_is_documented():
    text = page("commands")
    commands = typer.main.get_command(app).commands
    assert re.findall(r"^## `(\w+)`", text, re.MULTILINE) == list(commands)
    for command in commands.values():
        assert "Example: hangman" in command.help
        for option in command.params:
            names = [name for name in option.opts + option.secondary_opts if name.startswith("--")]
            assert not names or any(name in text for name in names), names


def test_every_player_method_and_budget_is_documented():
    assert names_under(page("players"), "Strategies") == list(STRATEGIES.entries)
    assert names_under(page("players"), "Defendants") == list(DEFENDANTS.entries)
    assert all(f"`{name}(" in page("batches") for name in vars(Lab) if not name.startswith("_"))
    for effort in EFFORTS:
        row = re.search(rf"^\| `{effort}` \|(.*)\|$", page("solvers"), re.MULTILINE)[1]
        assert list(map(float, row.split("|"))) == [game.budget(effort) for game in GAMES.values()]


def test_the_documented_schema_is_the_real_one(hangman):
    columns = "table_name, column_name, data_type, comment"
    real = hangman.lab.sql(f"SELECT {columns} FROM duckdb_columns() WHERE NOT internal")
    documented = {
        (section.split("`")[0], *row)
        for section in page("schema").split("\n### `")[1:]
        for row in re.findall(r"^\| `(\w+)` \| (\w+) \| (.*) \|$", section, re.MULTILINE)
    }
    assert documented == set(real.rows())
    assert names_under(page("schema"), "Saved queries") == list(saved_queries())


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")
    ):
        text = (path.parent / (target or path.name)).read_text("utf-8", "replace")
        headings = re.findall(r"^#+ (.*)", text.lower().replace("`", ""), re.MULTILINE)
        assert not anchor or anchor.replace("-", " ") in headings
    assert path.name == "README.md" or f"docs/{path.name}" in PAGES[0].read_text("utf-8")


def test_imports_run_one_way():
    layers = re.findall(r"^\| `(\w+)` \|", page("architecture"), re.MULTILINE)
    assert set(layers) == {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    for place, layer in enumerate(layers):
        for path in (PACKAGE / layer).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    parts = getattr(node, "module", node.names[0].name).split(".")
                    below = set(parts[1:2]) & set(layers[place + 1 :])
                    assert parts[0] != "pipeline" or not below, path
                    assert parts[0] != "duckdb" or layer == "store", path
                    assert parts[0] != "pipeline" or path.name not in ("check.py",)
