"""From a file of any kind to a table of text."""

from pathlib import Path

from pipeline.errors import InputError
from pipeline.reading.cells import Table
from pipeline.reading.decoding import decode, read_bytes
from pipeline.reading.hunspell import affix_rules, hunspell_table, is_hunspell, named_encoding
from pipeline.reading.layouts import text_table
from pipeline.reading.programs import is_program, program_table
from pipeline.reading.read_options import ReadOptions
from pipeline.reading.structured import is_json, parquet_table, parse_json, value_table
from pipeline.reading.workbooks import is_workbook, sheet_table


def load_table(path: Path, options: ReadOptions) -> Table:
    """The table in a file, or in standard input for `-`."""
    data = read_bytes(path)
    if data.startswith(b"PAR1") and b"\0" in data:
        return parquet_table(data)
    if is_workbook(data):
        return sheet_table(data, options)
    rules = affix_rules(path)
    encoding = options.encoding or named_encoding(rules) or "utf-8"
    text = decode(data, encoding)
    del data  # A list may take hundreds of megabytes.
    if not text or text.isspace():
        raise InputError("it is empty. Give a list with at least one word.")
    suffixes = [suffix.lower() for suffix in path.suffixes]
    if is_hunspell(text, suffixes):
        return hunspell_table(text, rules.decode(encoding, "replace"))
    try:
        if is_program(text, suffixes):
            return program_table(text, options)
        if is_json(text, suffixes):
            return value_table(parse_json(text), options)
    except (RecursionError, UnicodeError):
        raise InputError("it is nested too deep or has a broken \\u escape. Fix it.") from None
    return text_table(text, suffixes, options)
