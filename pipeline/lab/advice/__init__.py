"""A board in, letters and reasons out: for `advise` and `play` alike. Read `adviser.py` first."""
