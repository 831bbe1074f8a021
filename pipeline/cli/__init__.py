"""Commands parse, call `Lab` and print. `Lab` is imported late, so `--help` answers at once."""
