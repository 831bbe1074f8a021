"""From a file, or a frame in memory, to clean and weighted entries. It knows no command.

`loading.py` cuts the input into a table of text, and `reader.py` finds the entries in it.
"""
